// Package stages_test holds the order in which the stages of the pipeline may import each other.
package stages_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/fathom/fathom/"

// A stage imports only those before it. docs/architecture.md has the same list.
func order() []string {
	return strings.Fields("circuit solver engine tla frontend interp encode result portfolio interop command report suite editor tools cmd specs")
}

// Some stages must not know even those before them.
func forbidden() map[string][]string {
	return map[string][]string{
		"tla": {"solver", "engine"}, "frontend": {"circuit", "solver", "engine"}, "interp": {"solver"},
		"encode": {"solver", "engine"}, "result": {"solver", "frontend", "encode"}, "report": {"command", "portfolio"},
	}
}

func stageOf(path string) string {
	stage, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, module), "internal/"), "/")
	return stage
}

func TestImportsFollowThePipeline(t *testing.T) {
	list, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(list)) {
		paths := strings.Fields(line)
		from := stageOf(paths[0])
		if !slices.Contains(order(), from) {
			t.Errorf("%s belongs to no stage", paths[0])
		}
		for _, path := range paths[1:] {
			to := stageOf(path)
			against := slices.Index(order(), to) > slices.Index(order(), from) || slices.Contains(forbidden()[from], to)
			if strings.HasPrefix(path, module) && against {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
}

func TestTheArchitectureNamesEveryStage(t *testing.T) {
	page, err := os.ReadFile("../../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, stage := range order() {
		if !strings.Contains(string(page), stage) {
			t.Errorf("docs/architecture.md does not mention %s", stage)
		}
	}
}

// Package frontend reads TLA+ modules and a TLC config, and resolves them into a model.
//
// Every error that it returns is a source.Diagnostics.
package frontend

import (
	"path/filepath"
	"strings"

	"github.com/fathom/fathom/frontend/internal/config"
	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/resolve"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Request says what to load.
type Request struct {
	// Spec is the path of the root module. The ending .tla can be left out.
	Spec string
	// Config is the path of the config, likewise. The default is the .cfg file of the same name beside the
	// spec. If there is none, the behaviours are those of Spec, or else of Init and Next.
	Config string
	// Libs are folders to search for modules, after the spec's own.
	Libs []string
	// Constants have the form NAME=EXPR, and win over the config.
	Constants []string
	// Invariants are names or expressions to check besides the config's.
	Invariants []string
	// Extra are expressions to resolve in the root module, for the spec's Extra.
	Extra []string
}

// Load reads and resolves a spec with its config.
func Load(request Request) (*model.Spec, error) {
	modules, fault := library.Load(request.Spec, request.Libs)
	if fault != nil {
		return nil, source.Diagnostics{fault}
	}
	names := value.NewNames()
	setup, fault := readSetup(request, modules.Root.Name.Span.Path(), names)
	if fault != nil {
		fault.Class = source.BadConfig
		return nil, append(resolve.Check(modules), fault)
	}
	modules.Intern(names)
	spec, faults := resolve.Spec(modules, names, setup)
	if faults != nil {
		return nil, faults
	}
	return spec, nil
}

// Parse checks that a module loads: its syntax and, unless syntaxOnly, its imports, names, arities and levels.
func Parse(path string, libs []string, syntaxOnly bool) error {
	if syntaxOnly {
		if _, fault := library.Parse(path); fault != nil {
			return source.Diagnostics{fault}
		}
		return nil
	}
	modules, fault := library.Load(path, libs)
	if fault != nil {
		return source.Diagnostics{fault}
	}
	if faults := resolve.Check(modules); faults != nil {
		return faults
	}
	return nil
}

func readSetup(request Request, specPath string, names *value.Names) (setup resolve.Setup, fault *source.Diagnostic) {
	if setup.Config, fault = readConfig(request.Config, specPath, names); fault != nil {
		return setup, fault
	}
	if setup.Constants, fault = parseEach("--const", request.Constants, syntax.ParseAssignment); fault != nil {
		return setup, fault
	}
	for _, constant := range setup.Constants {
		library.InternValue(names, constant.Value.Span.Text())
	}
	if setup.Invariants, fault = parseEach("--inv", request.Invariants, syntax.ParseExpr); fault != nil {
		return setup, fault
	}
	setup.Extra, fault = parseEach("<command line>", request.Extra, syntax.ParseExpr)
	return setup, fault
}

// readConfig returns nil if no config is named and none lies beside the spec.
func readConfig(path, specPath string, names *value.Names) (*config.Config, *source.Diagnostic) {
	if path == "" {
		path = strings.TrimSuffix(specPath, filepath.Ext(specPath)) + ".cfg"
		if !library.Exists(path) {
			return nil, nil
		}
	}
	file, fault := library.Read(path, ".cfg")
	if fault != nil {
		return nil, fault
	}
	return config.Parse(file, names)
}

func parseEach[T syntax.Expr | syntax.Field](origin string, texts []string, parse func(*source.File) (*T, *source.Diagnostic)) ([]*T, *source.Diagnostic) {
	var trees []*T
	for _, text := range texts {
		tree, fault := parse(source.NewFile(origin, text))
		if fault != nil {
			return nil, fault
		}
		trees = append(trees, tree)
	}
	return trees, nil
}

package manifest

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/fathom/fathom/internal/result/resulttest"
	"github.com/fathom/fathom/internal/tla/source"
)

func mustParse(t *testing.T, text string) *Manifest {
	t.Helper()
	file, err := parse(source.NewFile(Name, text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return file
}

func withoutPlaces(models []Model) []Model {
	for i := range models {
		models[i].Span, models[i].settings = source.Span{}, nil
	}
	return models
}

func TestFormat1HoweverItIsSaved(t *testing.T) {
	want := []Model{
		{Name: "Lock", Spec: "Lock.tla", Command: "check", Depth: 20, Expected: Expectation{Outcome: Pass}},
		{
			Name: "known bug", Spec: "sub/Lock.tla", Config: "sub/Broken.cfg", Libs: []string{"modules"},
			Constants: []string{"N=16", "Fair=TRUE", `Nodes={"a", "b"}`}, Command: "prove", Depth: 7, Timeout: 90 * time.Second,
			Invariants: []string{"Extra"}, Properties: []string{"Safe", "deadlock"}, Tags: []string{"daily", "full"},
			Expected: Expectation{Violation, "Safe", "Take"}, Warnings: []string{"contradictory-update"},
		},
		{
			Name: "Proof", Spec: "Lock.tla", Config: "Proof.cfg", Constants: []string{"N=-1"}, Command: "induct", Depth: 20,
			Invariants: []string{"TypeOK", "Strong"}, Implies: []string{"Safe"}, Expected: Expectation{Outcome: Proof},
		},
	}
	stored, err := os.ReadFile("testdata/format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	text := string(stored)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for form, saved := range map[string]string{"plain": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "BOM": "\ufeff" + text, "UTF-16": utf16} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, Name), []byte(saved), 0o666); err != nil {
			t.Fatal(err)
		}
		if file, err := Load(Locate(folder)); err != nil || !reflect.DeepEqual(withoutPlaces(file.Models), want) {
			t.Errorf("%s: got %+v, %v", form, file, err)
		}
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	const head = "format = 1\n[[model]]\nspec = 'A.tla'\n"
	const whole = head + "expect = 'pass'\n"
	for text, want := range map[string]string{
		"":                              "1:1: fathom.toml does not say which format it has",
		"format = 2\nnew = 1":           "1:1: this fathom reads only format 1",
		"format = 1":                    "1:1: fathom.toml lists no model",
		"format = 1\nmodel = [{}]":      "2:1: unknown key model",
		"format = 1\n[[models]]":        "2:3: unknown table models",
		head:                            "2:3: this model has no recorded result",
		head + "expect = pass":          "4:10: this is not valid TOML",
		head + "expect = 'ok'":          "4:1: expect cannot have this value",
		head + "expect = 'proof'":       "2:3: this model expects a proof from check",
		head + "expect = 'violation'":   "2:3: this model does not say what is violated",
		whole + "  dept = 3":            "5:3: unknown key dept",
		whole + "spec = 'B.tla'":        "5:1: this is not valid TOML",
		whole + "depth = '3'":           "5:1: depth must be a whole number",
		whole + "depth = -1":            "5:1: depth must be a whole number",
		whole + "timeout = 30":          "5:1: timeout must be a time with its unit",
		whole + "tags = 'daily'":        "5:1: tags must be a list of strings",
		whole + "tags = [[1]]":          "5:1: tags must be a list of strings",
		whole + "constants = {N = [1]}": "5:14: constants.N must be an integer, a Boolean or a string",
		whole + "last_action = 'A'":     "2:3: this model has a property or last_action, but expects no violation",
		whole + "command = 'induct'":    "2:3: this model has no candidate",
		whole + whole[11:]:              "5:3: two models are called A",
	} {
		if _, err := parse(source.NewFile(Name, text)); err == nil || !strings.HasPrefix(err.Error(), Name+":"+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnUpdateChangesOnlyTheResult(t *testing.T) {
	const head = "# mine\nformat = 1\n[[model]]\nspec = 'A.tla' # the spec\n"
	bug := Expectation{Violation, "Safe", "Take"}
	for _, row := range []struct {
		before string
		now    Expectation
		after  string
	}{
		{"  expect='pass' # why\n# end\n", bug, "  expect = \"violation\" # why\n  property = \"Safe\"\n  last_action = \"Take\"\n# end\n"},
		{"expect = 'pass'", bug, "expect = \"violation\"\nproperty = \"Safe\"\nlast_action = \"Take\""},
		{"property = 'Old' # bug 7\nexpect = 'violation'\n\tlast_action = 'A'", Expectation{Outcome: Pass}, "# bug 7\nexpect = \"pass\""},
		{"expect = 'violation'\nproperty = 'Old'\nwarnings = [\n 'w',\n]\ntags = []\n", bug,
			"expect = \"violation\"\nproperty = \"Safe\"\nlast_action = \"Take\"\ntags = []\n"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			file := mustParse(t, strings.ReplaceAll(head+row.before, "\n", newline))
			file.Models[0].Expected, file.Models[0].Warnings = row.now, nil
			if got, want := file.Updated(file.Models), strings.ReplaceAll(head+row.after, "\n", newline); got != want {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	m := Model{
		Name: resulttest.Hostile, Spec: "a b/é.tla", Command: "prove", Depth: 0,
		Expected: Expectation{Violation, "Safe", "Take"}, Warnings: []string{"a", "b"},
	}
	if got := withoutPlaces(mustParse(t, Preamble()+m.Table()).Models); !reflect.DeepEqual(got, []Model{m}) {
		t.Errorf("got %+v, want %+v", got, m)
	}
}

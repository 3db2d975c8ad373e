package crosscheck

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// The logs in testdata are what TLC printed for this module, under the configs of the same name.
func load(t *testing.T, config string) *model.Model {
	t.Helper()
	return spectest.Model(t, text(t, "Ring.tla"), text(t, config+".cfg"))
}

func text(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func expect(t *testing.T, r *result.Result, code int, part string) {
	t.Helper()
	said := slices.Clone(r.Notes)
	for _, c := range r.Comparisons {
		said = append(said, c.Subject+": "+c.Detail)
	}
	for _, d := range r.Diagnostics {
		said = append(said, d.Error())
	}
	if all := strings.Join(said, "\n"); r.ExitCode(false) != code || !strings.Contains(all, part) {
		t.Errorf("want exit code %d and %q, got %d:\n%s", code, part, r.ExitCode(false), all)
	}
}

func TestCounts(t *testing.T) {
	for _, c := range []struct {
		options Options
		want    result.States
		said    string
	}{
		{Options{}, result.States{Distinct: 16, Diameter: 6, Complete: true}, "the same 16 states, level by level"},
		{Options{Depth: new(1)}, result.States{Distinct: 4, Diameter: 2}, "the same 4 states within 1 step"},
		{Options{Budget: 2}, result.States{Distinct: 16, Diameter: 6, Complete: true}, "within 1 step, where the interpreter stopped"},
	} {
		r := Run(t.Context(), load(t, "pass"), c.options)
		if expect(t, r, 0, c.said); *r.States != c.want {
			t.Errorf("got %+v, want %+v", *r.States, c.want)
		}
	}
}

func TestWorkersShareAnInitialPredicateWithManyInputs(t *testing.T) {
	m := spectest.Model(t, `EXTENDS Naturals
VARIABLE x
Init == x \in {s \in UNION {[1..n -> 1..4] : n \in 1..7} : \A i, j \in DOMAIN s : i < j => s[i] <= s[j]}
Next == x' = x`, "INIT Init NEXT Next")
	expect(t, Run(t.Context(), m, Options{Search: check.Options{Workers: 3}}), 0, "the same 329 states")
}

func TestADifferenceNamesTheState(t *testing.T) {
	state := func(n value.Int) value.State { return value.State{n, value.NewSet()} }
	for side, circuit := range map[string][]value.State{"circuit": {state(0), state(1), state(2)}, "interpreter": {state(0)}} {
		c := comparer{model: load(t, "pass"), result: &result.Result{}}
		c.result.Fail(c.compareLevel(&listing{levels: [][]value.State{{state(0), state(2)}}}, 0, slices.Values(circuit)))
		expect(t, c.result, result.ExitInternal, "only the "+side+" has the state at = ")
	}
	c := comparer{result: &result.Result{}}
	c.result.Fail(c.compareVerdicts(model.Property{Name: "P"}, []verdict{{2, 3}, {3, 4}}, "they differ"))
	expect(t, c.result, result.ExitInternal, "P: they differ")
}

func TestLogs(t *testing.T) {
	const detour = "State 3: <Visit(a)>\n/\\ seen = {a}\n/\\ at = 2\n\n"
	for _, c := range []struct {
		config, log string
		edit        []string
		code        int
		said        string
	}{
		{"pass", "pass", nil, 0, "TLC's verdict: no violation; every property is proved"},
		{"pass", "pass", []string{"\n", "\r\n", "TLC2 Version", "\ufeffTLC2 Version"}, 0, "TLC's count: 16 distinct states"},
		{"pass", "pass", []string{"16 distinct", "17 distinct"}, 1, "TLC has 17 distinct states, fathom has 16"},
		{"pass", "pass", []string{"search is 6", "search is 4"}, 1, "TLC has 4, fathom has 6"},
		{"pass", "pass", []string{"Finished in", "..."}, 1, "cut off"},
		{"pass", "pass", []string{"module Ring", "module Other"}, 1, "another model"},
		{"pass", "pass-dfid", nil, 0, "distinct states within 2 steps"},
		{"symmetry", "symmetry", nil, 0, "not comparable"},
		{"invariant", "pass", nil, 1, "TLC found no error, but NotAll is violated in 2 steps"},
		{"pass", "invariant", nil, 1, "this config does not check what TLC reports"},
		{"invariant", "invariant", nil, 0, "TLC's trace is a shortest one"},
		{"invariant", "invariant", []string{"seen = {a}", "seen = {c}"}, 1, "step 1 (TLC's state 2) is rejected"},
		{"invariant", "invariant", []string{"seen = {a}", "seen = {a"}, 151, "expected `}`"},
		{"invariant", "invariant", []string{"seen =", "other ="}, 1, "its trace has the variables at, other"},
		{"invariant", "invariant", []string{"State 3:", detour + "State 3:", "at = 2", "at = 3"}, 0, "violated in 2 steps, where TLC's trace has 3"},
		{"invariant", "invariant-tool", nil, 0, "NotAll is violated in 2 steps"},
		{"invariant", "invariant-dfid", nil, 0, "NotAll is violated in 2 steps"},
		{"initial", "initial", nil, 0, "Started is violated in 0 steps"},
		{"lasso", "lasso", nil, 0, "Settles is violated"},
		{"lasso", "lasso", []string{"property Settles was", "properties were"}, 0, "Settles is violated"},
		{"lasso", "lasso-tool", nil, 0, "Settles is violated"},
		{"error", "error", nil, 0, "error is violated in 3 steps"},
	} {
		t.Run(fmt.Sprint(c.config, " ", c.log, " ", c.edit), func(t *testing.T) {
			log := save(t, strings.NewReplacer(c.edit...).Replace(text(t, c.log+".log")))
			expect(t, Run(t.Context(), load(t, c.config), Options{TLCLog: log}), c.code, c.said)
		})
	}
}

func TestTraces(t *testing.T) {
	const start = `{"states": [{"at": 0, "seen": {"#set": []}}, {"at": {"#bigint": "1"}, "seen": {"#set": ["a"]}}`
	for _, c := range []struct {
		trace string
		code  int
		said  string
	}{
		{start + `]}`, 0, "a behaviour of 1 step, and violates no property"},
		{start + `, {"at": 2, "seen": {"#set": ["ModelValue_b", "a"]}}]}`, 0, "violates NotAll"},
		{start + `, {"at": 3, "seen": {"#set": ["a"]}}]}`, 1, "step 2 is rejected"},
		{start + `], "loop": 0}`, 1, "step 2 is rejected"},
		{start + `, {"at": 2}]}`, 151, "state 2: it has no value for seen"},
		{start + `, {"at": 2.5, "seen": null}]}`, 151, "not an integer"},
		{start + `, {"at": 2, "seen": {"#map": [[1]]}}]}`, 151, "not a pair"},
		{start + "\n}", 151, ":2:1: the trace is not JSON"},
		{`[]`, 151, "needs a list"},
	} {
		expect(t, Run(t.Context(), load(t, "invariant"), Options{Trace: save(t, c.trace)}), c.code, c.said)
	}
}

func TestTraceWithAStringNamedLikeAModelValue(t *testing.T) {
	m := spectest.Model(t, "CONSTANT a\nVARIABLE x\nInit == x = \"a\"\nNext == x' = <<a, \"a\">>[1]",
		"INIT Init NEXT Next CONSTANT a = a")
	expect(t, Run(t.Context(), m, Options{Trace: save(t, `{"states": [{"x": "a"}, {"x": "a"}]}`)}), 0, "a behaviour of 1 step")
}

func TestAPassCoversThePostconditions(t *testing.T) {
	module := strings.Replace(text(t, "Ring.tla"), "Swaps ==", "Far == at = 9\nNo == FALSE\nYes == TRUE\nSwaps ==", 1)
	for _, c := range []struct {
		config string
		code   int
		said   string
	}{
		{"_POSSIBLE Far", result.ExitMismatch, "TLC found no error, but Far is violated"},
		{"POSTCONDITION No", result.ExitMismatch, "TLC found no error, but No is violated"},
		{"POSTCONDITION Yes _POSSIBLE Started", result.ExitOK, "every property is proved"},
	} {
		m := spectest.Model(t, module, text(t, "pass.cfg")+c.config)
		for _, budget := range []int64{2, DefaultBudget} {
			expect(t, Run(t.Context(), m, Options{TLCLog: "testdata/pass.log", Budget: budget}), c.code, c.said)
		}
	}
}

func TestPostconditionsAreComparedOrNoted(t *testing.T) {
	module := strings.Replace(text(t, "Ring.tla"), "Swaps ==", "Far == at = 9\nSwaps ==", 1)
	const passed, uncompared = "Model checking completed. No error has been found.", "Far was not compared"
	failing := func(name string) string {
		return save(t, strings.Replace(text(t, "pass.log"), passed, "Error: Postcondition "+name+" at line 7, col 8 to line 7, col 12 of module Ring is false.", 1))
	}
	wholeDepthFirst := save(t, strings.Replace(text(t, "pass.log"), "breadth-first", "depth-first", 1))
	for _, c := range []struct {
		possible string
		options  Options
		code     int
		said     string
	}{
		{"Far", Options{}, result.ExitOK, uncompared},
		{"Far", Options{TLCLog: "testdata/pass.log", Depth: new(2)}, result.ExitOK, uncompared},
		{"Far", Options{TLCLog: "testdata/pass.log", Depth: new(9), Budget: 2}, result.ExitOK, uncompared},
		{"Far", Options{TLCLog: "testdata/pass-dfid.log"}, result.ExitOK, uncompared},
		{"Far", Options{TLCLog: wholeDepthFirst}, result.ExitOK, uncompared},
		{"Far", Options{TLCLog: failing("Far"), Depth: new(2)}, result.ExitOK, uncompared},
		{"Far", Options{TLCLog: failing("Far")}, result.ExitOK, "TLC's verdict: Far is false"},
		{"Started", Options{TLCLog: failing("Started")}, result.ExitMismatch, "TLC found Started false, but it holds"},
		{"Started", Options{TLCLog: failing("Far")}, result.ExitMismatch, "this config does not check what TLC reports"},
	} {
		m := spectest.Model(t, module, text(t, "pass.cfg")+"_POSSIBLE "+c.possible)
		expect(t, Run(t.Context(), m, c.options), c.code, c.said)
	}
}

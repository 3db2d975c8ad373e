package crosscheck

import (
	"testing"

	"github.com/fathom/fathom/internal/tools/spectest"
)

func TestALogWithTerseValuesAndOnlyTheChanges(t *testing.T) {
	m := spectest.Model(t, text(t, "Lazy.tla"), text(t, "Lazy.cfg"))
	expect(t, Run(t.Context(), m, Options{TLCLog: "testdata/lazy-terse-difftrace.log"}), 0, "Short is violated in 11 steps, and each step replays")
}

// The files are from the first release, in which a variable could change its form within a trace.
func TestReleasedTracesStillOpen(t *testing.T) {
	m := spectest.Model(t, text(t, "Stored.tla"), text(t, "Stored.cfg"))
	for _, property := range []string{"Small", "Ends"} {
		expect(t, Run(t.Context(), m, Options{Trace: "testdata/released-" + property + ".itf.json"}), 0, "violates "+property)
	}
}

func TestApalachesLassosAndParams(t *testing.T) {
	m := spectest.Model(t, "EXTENDS Naturals\nCONSTANTS N, S\nVARIABLE n\nNext == n' = IF n = N THEN 1 ELSE n + 1\nSpec == n = 0 /\\ [][Next]_n\nBack == []<>(n = 0)",
		"CONSTANTS N = 2 S = {a} SPECIFICATION Spec PROPERTY Back")
	const start = `{"states": [{"n": 0, "__InLoop": false}, {"n": 1, "__InLoop": false}, {"n": 2, "__InLoop": true}`
	for _, c := range []struct {
		trace string
		code  int
		said  string
	}{
		{start + `, {"n": 1, "__InLoop": true}]}`, 0, "a behaviour of 2 steps, and violates Back"},
		{start + `]}`, 0, "a behaviour of 2 steps, and violates no property"},
		{`{"params": ["N", "S", "Other"], "states": [{"n": 0, "N": 2, "S": {"#set": ["ModelValue_a"]}, "Other": 1}]}`, 0, "a behaviour of 0 steps"},
		{`{"params": ["N"], "states": [{"n": 0, "N": 3}]}`, 1, "for other constants: it has N = 3, and the model has N = 2"},
	} {
		expect(t, Run(t.Context(), m, Options{Trace: save(t, c.trace)}), c.code, c.said)
	}
}

func TestQuintsUnitFitsEachOfItsTranslations(t *testing.T) {
	trace := save(t, `{"states": [{"x": {"tag": "Off", "value": {"#tup": []}}}, {"x": {"tag": "On", "value": {"#tup": []}}}]}`)
	for unit, code := range map[string]int{`[tag |-> "UNIT"]`: 0, "UNIT": 0, "<<>>": 0, "{}": 1} {
		m := spectest.Model(t, "EXTENDS Variants\nVARIABLE x\nInit == x = Variant(\"Off\", "+unit+")\nNext == x' = Variant(\"On\", "+unit+")", "")
		expect(t, Run(t.Context(), m, Options{Trace: trace}), code, "the ITF trace")
	}
}

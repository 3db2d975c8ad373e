package selfcheck_test

import (
	"strings"
	"testing"

	"github.com/fathom/fathom/encode"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/portfolio/selfcheck"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

const module = `EXTENDS Integers
VARIABLE x
Init == x = 0
Up == x < 3 /\ x' = x + 1
Fail == x = 2 /\ x' = 1 \div 0
Next == Up \/ Fail
Spec == Init /\ [][Next]_x /\ WF_x(Up)
Low == x < 2
Within == x < 9
Slow == [][x' # 2]_x
Ends == <>(x = 1)`

func encodeCounter(t *testing.T) (*model.Model, *encoded.Model, []value.State) {
	t.Helper()
	m := spectest.Model(t, module, "SPECIFICATION Spec INVARIANT Low PROPERTY Slow Ends CONSTRAINT Within")
	samples := []value.State{{value.Int(0)}, {value.Int(1)}, {value.Int(2)}, {value.Int(3)}}
	encoding, err := encode.Model(t.Context(), m, encoded.Options{Samples: samples})
	if err != nil {
		t.Fatal(err)
	}
	return m, encoding, samples
}

func TestEachFaultInACircuitIsNoticed(t *testing.T) {
	drop := func(kind model.Kind) func(*model.Model, *encoded.Model) {
		return func(m *model.Model, e *encoded.Model) {
			for i, p := range m.Properties {
				if p.Kind == kind {
					e.Goals[i] = system.Goal{}
				}
			}
		}
	}
	for want, spoil := range map[string]func(*model.Model, *encoded.Model){
		"":                                 func(*model.Model, *encoded.Model) {},
		"among the initial states":         func(_ *model.Model, e *encoded.Model) { e.System.Starts[0].Guard = term.False },
		"only the interpreter has Up":      func(_ *model.Model, e *encoded.Model) { e.System.Actions[0].Name = "Down" },
		"only the circuit has Up":          func(_ *model.Model, e *encoded.Model) { e.System.Actions[0].Guard = term.True },
		"the constraints are true only":    func(_ *model.Model, e *encoded.Model) { e.System.Constraint = term.False },
		"Low is false only":                drop(model.Invariant),
		"deadlock is false only":           drop(model.Deadlock),
		"Up violates Slow":                 drop(model.ActionProperty),
		"fails to evaluate Fail":           drop(model.Error),
		"is true only for the interpreter": func(_ *model.Model, e *encoded.Model) { falsifyAtoms(e.Lassos...) },
	} {
		m, encoding, samples := encodeCounter(t)
		spoil(m, encoding)
		_, err := selfcheck.Compare(t.Context(), m, encoding, samples)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func falsifyAtoms(formulas ...*system.Formula) {
	for _, f := range formulas {
		if f != nil {
			f.Atom = term.False
			falsifyAtoms(f.Args...)
		}
	}
}

func TestAnInvariantMustHoldInTheSamples(t *testing.T) {
	m, encoding, samples := encodeCounter(t)
	states, err := selfcheck.Compare(t.Context(), m, encoding, samples)
	if err != nil {
		t.Fatal(err)
	}
	bit := encoding.System.Vars[0].Now
	if !selfcheck.Refutes(encoding.System, states, []engine.Clause{{bit}}) || selfcheck.Refutes(encoding.System, states, []engine.Clause{{bit, bit.Not()}}) {
		t.Error("a bit that changes is no invariant, and a tautology is one")
	}
}

package assemble

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/fathom/fathom/encode/internal/partial"
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

var seeds = flag.Uint64("seeds", 12, "how many seeds the property tests try")

// A bench evaluates expressions both ways, in random states that satisfy the preamble's Init.
type bench struct {
	*draft
	interpreter *eval.Interpreter
	system      *system.System
	states      []system.State
}

func newBench(t *testing.T, seed uint64, definitions, config string) *bench {
	t.Helper()
	spec := spectest.Load(t, "---- MODULE M ----\n"+preamble+definitions+"====", constants+"INIT Init NEXT Stay\n"+config)
	d, err := guess(t.Context(), &model.Model{Spec: spec, Init: spec.Init, Next: spec.Next}, encoded.Options{})
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{draft: d, interpreter: eval.New(t.Context(), spec), system: d.finish().System}
	random := rand.New(rand.NewPCG(seed, 2))
	for len(b.states) < 25 {
		start := b.system.Starts[random.IntN(len(b.system.Starts))]
		inputs := make([]int64, len(start.Inputs))
		for i := range inputs {
			inputs[i] = random.Int64N(2)
		}
		if state, ok := b.system.Apply(nil, start, inputs); ok {
			b.states = append(b.states, state)
		}
	}
	return b
}

func (b *bench) valuation(state system.State, inputs []term.Term, pattern int) term.Valuation {
	values := make([]int64, len(inputs))
	for i := range values {
		values[i] = int64(pattern >> i & 1)
	}
	return b.system.Valuation(state, system.Action{Inputs: inputs}, values)
}

func isUnsupported(err error) bool {
	var diagnostic *source.Diagnostic
	return errors.As(err, &diagnostic) && diagnostic.Class == source.Unsupported
}

// tally counts outcomes, so that a test cannot pass by giving up or by drawing only errors.
type tally struct{ values, errors, skipped int }

func (n tally) check(t *testing.T) {
	t.Helper()
	if total := n.values + n.errors + n.skipped; n.values < total/3 || n.errors < total/20 || n.skipped > total/50 {
		t.Errorf("the comparison is too weak: %+v", n)
	}
}

func TestExpressionsAgreeWithTheInterpreter(t *testing.T) {
	withMistakes := func(seed uint64) *generator { return newGenerator(seed, int(seed%2)*3) }
	compareExpressions(t, withMistakes, "bool", "bool", "bool", "int", "int", "set", "sets", "seq", "map", "rec", "pool", "text", "pairs", "tests")
}

func compareExpressions(t *testing.T, generatorOf func(seed uint64) *generator, sorts ...string) {
	t.Helper()
	var n tally
	for seed := range *seeds {
		g, definitions, config := generatorOf(seed), "", "INVARIANTS"
		for i := range 120 {
			definitions += fmt.Sprintf("E%d == <<%s, b>>\n", i, g.write(sorts[i%len(sorts)], 1+i%4, nil))
			config += " E" + strconv.Itoa(i)
		}
		b := newBench(t, seed, definitions, config)
		for _, e := range b.model.Spec.Invariants {
			if difference := b.compareValues(e.Expr, &n); difference != "" {
				t.Errorf("seed %d: %s\n%s", seed, e.Expr.Def.Body.Span.Text(), difference)
			}
		}
	}
	n.check(t)
}

func (b *bench) compareValues(e *model.Expr, n *tally) string {
	var symbolic *sym.Value
	faults := b.Capture(func() {
		var own sym.Faults
		symbolic, own = b.Value(e, b.now, nil)
		b.Raise(own)
		b.Force(symbolic)
	})
	for _, state := range b.states {
		valuation, decoded := b.valuation(state, nil, 0), b.vector.Decode(state)
		want, err := b.interpreter.Value(e, decoded, nil)
		switch got, fails := symbolic.Under(valuation), valuation.Holds(faults.Error); {
		case valuation.Holds(faults.Escape) || isUnsupported(err):
			n.skipped++
		case fails && err != nil:
			n.errors++
		case !fails && err == nil && got != nil && value.Equal(got, want):
			n.values++
		default:
			return fmt.Sprintf("in %v\nencoder: %v, error %t\ninterpreter: %v, error %v", decoded, got, fails, want, err)
		}
	}
	return ""
}

// outcomes holds each successor, and "error" if some branch fails.
type outcomes map[string]bool

func TestActionsAgreeWithTheInterpreter(t *testing.T) {
	var n tally
	for seed := range *seeds {
		g, definitions, config := newGenerator(seed, 0), "", "ACTION_CONSTRAINTS"
		for i := range 25 {
			action := g.write("action", 1+i%3, nil)
			definitions += fmt.Sprintf("A%d == %s\n", i, []string{action + ` /\ Rest`, `Rest /\ ` + action}[i%2])
			config += " A" + strconv.Itoa(i)
		}
		b := newBench(t, seed, definitions, config)
		for _, action := range b.model.Spec.ActionConstraints {
			if difference := b.compareSuccessors(action.Expr, &n); difference != "" {
				t.Errorf("seed %d: %s\n%s", seed, action.Expr.Def.Body.Span.Text(), difference)
			}
		}
	}
	n.check(t)
}

func (b *bench) compareSuccessors(action *model.Expr, n *tally) string {
	steps := b.Steps(action, b.now)
	var roots []term.Term
	for _, step := range steps {
		roots = append(roots, step.Faults.Error, step.Faults.Escape)
		for _, branch := range step.Branches {
			roots = append(roots, branch.Guard)
			for variable, v := range branch.State.Values {
				b.Force(v)
				for _, write := range b.vector.Store(variable, v).Writes {
					roots = append(roots, write.Value)
				}
			}
		}
	}
	inputs := b.Graph.Support(b.Inputs()).Of(roots...)
	if len(inputs) > 10 {
		return ""
	}
	for _, state := range b.states[:6] {
		decoded, want := b.vector.Decode(state), outcomes{}
		err := b.interpreter.Successors(action, decoded, func(step eval.Step) bool {
			want[map[bool]string{true: "error", false: fmt.Sprint(step.State)}[step.Error != nil]] = true
			return true
		})
		switch got, exact := b.successors(steps, state, inputs); {
		case err != nil || !exact:
			n.skipped++
		case !maps.Equal(got, want):
			return fmt.Sprintf("from %v\nencoder: %v\ninterpreter: %v", decoded, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
		case want["error"]:
			n.errors++
		default:
			n.values++
		}
	}
	return ""
}

func (b *bench) successors(steps []partial.Step, state system.State, inputs []term.Term) (found outcomes, exact bool) {
	found = outcomes{}
	for pattern := range 1 << len(inputs) {
		valuation := b.valuation(state, inputs, pattern)
		for _, step := range steps {
			if valuation.Holds(step.Faults.Escape) {
				return nil, false
			}
			if valuation.Holds(step.Faults.Error) {
				found["error"] = true
			}
			for _, branch := range step.Branches {
				if valuation.Holds(branch.Guard) {
					found[fmt.Sprint(concrete(branch.State, valuation))] = true
				}
			}
		}
	}
	return found, true
}

package compact_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

var seeds = flag.Uint64("seeds", 60, "the number of random specs")

// compile takes the config's invariants for formulas of any sort.
func compile(t testing.TB, module, config string, without ...string) (*model.Model, *compact.Program) {
	t.Helper()
	spec := spectest.Load(t, module, config)
	m, pool, options := &model.Model{Spec: spec, Init: spec.Init, Next: spec.Next}, &arena.Pool{}, compact.Options{Without: without}
	t.Cleanup(pool.Close)
	for _, invariant := range spec.Invariants {
		options.Formulas = append(options.Formulas, invariant.Expr)
	}
	p, err := compact.New(t.Context(), m, pool, options)
	if err != nil {
		t.Fatal(err)
	}
	return m, p
}

func describe(action string, state value.State, err error) string {
	return fmt.Sprint(action, ": ", value.Join(state), err)
}

func distinct(steps []string) []string {
	slices.Sort(steps)
	return slices.Compact(steps)
}

// compare goes through the first states of a model. It returns how many evaluations it has compared.
func compare(t *testing.T, m *model.Model, p *compact.Program) (evaluations int64) {
	machine, reference := p.Machines[0], eval.New(t.Context(), m.Spec)
	var states []value.State
	var want, got []string
	expect := func(step eval.Step) bool {
		if step.Error == nil && len(states) < 40 && !slices.ContainsFunc(states, step.State.Equal) {
			states = append(states, slices.Clone(step.State))
		}
		want = append(want, describe(step.Name(), step.State, nil))
		return true
	}
	collect := func(step compact.Step) bool {
		got = append(got, describe(step.Action, machine.ExportAll(step.State), nil))
		return true
	}
	_ = reference.Initial(m.Init, expect)
	for i := 0; i < len(states); i++ { //nolint:intrange // The list grows meanwhile.
		ids := machine.ImportState(nil, states[i])
		want, got = nil, nil
		if wantErr, err := reference.Successors(m.Next, states[i], expect), machine.Successors(ids, collect); wantErr != nil {
			continue
		} else if err != nil || !slices.Equal(distinct(got), distinct(slices.Clone(want))) {
			t.Fatalf("from %v: steps %q, %v; want %q", states[i], got, err, want)
		}
		got = nil
		others := slices.DeleteFunc(slices.Clone(want), func(step string) bool { return !strings.HasPrefix(step, "Other:") })
		if err := machine.SuccessorsOf(ids, "Other", collect); err != nil || !slices.Equal(distinct(got), distinct(others)) {
			t.Fatalf("from %v: steps of Other %q, %v; want those among %q", states[i], got, err, want)
		}
		got = nil
		if err := machine.First(ids, func(step compact.Step) { collect(step) }); err != nil ||
			len(got) != min(1, len(want)) || len(got) == 1 && !slices.Contains(want, got[0]) {
			t.Fatalf("from %v: first step %q, %v; want one of %q", states[i], got, err, want)
		}
		for k, formula := range m.Spec.Invariants {
			wanted, wantErr := reference.Value(formula.Expr, states[i], nil)
			id, err := machine.Value(p.Formulas[k], ids, nil)
			if (err == nil) != (wantErr == nil) || err == nil && !value.Equal(machine.Export(id), wanted) {
				t.Fatalf("in %v: %s is not %v, %v", states[i], formula.Name, wanted, wantErr)
			}
		}
		evaluations += int64(3 + len(m.Spec.Invariants))
	}
	return evaluations
}

func TestAgreesWithTheInterpreter(t *testing.T) {
	var evaluations, interpreted int64
	for seed := range *seeds {
		g, module, config := newGenerator(seed), prelude, "CONSTANTS A = A B = B Nil = Nil INIT Init NEXT Next INVARIANTS"
		for i, sort := range strings.Fields("bool bool bool bool bool bool int int int set set seq seq map bag rec") {
			module, config = fmt.Sprintf("%sF%d == %s\n", module, i, g.write(sort, 1+i%3, nil)), fmt.Sprint(config, " F", i)
		}
		module += fmt.Sprintf("One == %s\nOther(a) == %s\nTick == n' = (n + 1) %% 3 /\\ f' = [f EXCEPT ![B] = n] /\\ UNCHANGED <<s, q, bag>>\n",
			g.write("action", 3, nil), g.write("action", 2, []string{"a:name"})) + `Next == One \/ Tick \/ \E a \in Names : Other(a)`
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Log(module[len(prelude):])
			m, p := compile(t, module, config, [][]string{nil, nil, {compact.GuardCache}, {compact.ValueCache}}[seed%4]...)
			evaluations, interpreted = evaluations+compare(t, m, p), interpreted+p.Machines[0].Interpreted
		})
	}
	if interpreted > evaluations/2 {
		t.Errorf("the interpreter took over in %d of %d evaluations", interpreted, evaluations)
	}
}

func TestARecursionDependsOnAllThatItsCallsSelect(t *testing.T) {
	m, p := compile(t, `EXTENDS Integers
VARIABLE x
Init == x = [i \in 0..2 |-> 0]
Next == \E i \in 0..2 : x' = [x EXCEPT ![i] = (@ + 1) % 3]
sum[i \in 0..2] == x[i] + IF i = 0 THEN 0 ELSE sum[i - 1]
RECURSIVE Sum(_), Rest(_)
Sum(i) == x[i] + Rest(i)
Rest(i) == IF i = 0 THEN 0 ELSE Sum(i - 1)
OfFunction == sum[2]
OfOperators == Sum(2)
`, "INIT Init NEXT Next INVARIANTS OfFunction OfOperators")
	compare(t, m, p)
}

// The first action is never tried, but its guard is asked about each message, and fails halfway through ENABLED.
func TestAGuardThatIsAskedEarlyLeavesNoTrace(t *testing.T) {
	m, p := compile(t, `EXTENDS Integers
VARIABLES x, pool
Init == x = 0 /\ pool = {0}
Next == \/ x = 5 /\ \E m \in pool : (ENABLED (x' = 7 /\ 1 \div m = 1)) /\ UNCHANGED <<x, pool>>
        \/ \E m \in pool : m = 0 /\ x' = 1 /\ pool' = pool`, "INIT Init NEXT Next")
	compare(t, m, p)
}

const relay = `EXTENDS Integers, Sequences, TLC
CONSTANT Node
VARIABLES term, log, pool
Init == term = [a \in Node |-> 0] /\ log = [a \in Node |-> <<>>] /\ pool = {}
Propose(a) == term[a] < 2 /\ term' = [term EXCEPT ![a] = @ + 1] /\ log' = log
  /\ pool' = pool \cup {[from |-> a, to |-> b, term |-> term[a] + 1] : b \in Node \ {a}}
Accept(m) == m.term >= term[m.to] /\ term' = [term EXCEPT ![m.to] = m.term] /\ pool' = pool \ {m}
  /\ log' = [log EXCEPT ![m.to] = Append(@, m.from)]
Next == (\E a \in Node : Propose(a)) \/ \E m \in pool : Accept(m)
`

func BenchmarkWalk(b *testing.B) {
	_, p := compile(b, relay, "CONSTANT Node = {a, b, c, d} INIT Init NEXT Next")
	machine, random := p.Machines[0], rand.New(rand.NewPCG(1, 1))
	var start, state compact.State
	_ = machine.Initial(func(step compact.Step) bool {
		start = slices.Clone(step.State)
		return false
	})
	for b.Loop() {
		if state == nil {
			state = start
		}
		var next compact.State
		steps := 0
		_ = machine.Successors(state, func(step compact.Step) bool {
			if steps++; random.IntN(steps) == 0 {
				next = machine.KeepState(next[:0], step.State)
			}
			return true
		})
		state = next
	}
}

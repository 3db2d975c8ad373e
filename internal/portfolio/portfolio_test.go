package portfolio

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/sweep"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// The atom fails in one of two symmetric states. Which of them a search keeps is its own choice, so both are tried.
func TestAnOrderDependentErrorInATemporalFormulaIsFoundUnderSymmetry(t *testing.T) {
	for _, divisor := range []string{"Chosen", "(1 - Chosen)"} {
		m := spectest.Model(t, fmt.Sprintf(`EXTENDS Integers
CONSTANT S
VARIABLES s, f
Init == s = {} /\ f = [x \in S |-> 0]
Next == s = {} /\ \E a, b \in S : a # b /\ s' = {a, b} /\ f' = [f EXCEPT ![a] = 1]
Spec == Init /\ [][Next]_<<s, f>>
Chosen == f[CHOOSE x \in s : TRUE]
P == []<>(s = {} \/ 1 \div %s = 1)`, divisor), "SPECIFICATION Spec CONSTANT S = {a, b} PROPERTY P CHECK_DEADLOCK FALSE")
		r, _ := Run(t.Context(), m, Options{SafetyDepth: engine.Unlimited, LivenessDepth: 5, Engine: sweep.Name, Workers: 1})
		if code := r.ExitCode(false); code != result.ExitEvaluation {
			t.Errorf("dividing by %s: exit code %d, with %s", divisor, code, statuses(r.Properties))
		}
	}
}

// The engine posts its lasso and returns while the round is busy, so that the round learns of both at once.
func TestALassoBeyondTheRequiredDepthOutlivesItsEngine(t *testing.T) {
	m := spectest.Model(t, `EXTENDS Integers
VARIABLE x
Spec == x = 0 /\ [][x' = (x + 1) % 6]_x /\ WF_x(x' = (x + 1) % 6)
P == <>[](x = 0)`, "SPECIFICATION Spec PROPERTY P")
	live := slices.IndexFunc(m.Properties, func(p model.Property) bool { return p.Kind == model.Liveness })
	options := Options{SafetyDepth: engine.Unlimited, LivenessDepth: engine.Unlimited, Effort: &engine.Effort{Depth: 2, States: EffortStates}, Workers: 1}
	for range 20 {
		p := newPortfolio(m, options.withDefaults(), processTime)
		p.stop = func(err error) { t.Error(err) }
		p.effort.expect(circuitSide)
		g := p.newGuess(t.Context())
		if err := g.encode(t.Context()); err != nil {
			t.Fatal(err)
		}
		busy, posted := make(chan struct{}), make(chan struct{})
		postOnlyTheLasso := func(ctx context.Context, task engine.Task, board *engine.Board) error {
			defer close(posted)
			<-busy
			own := engine.NewBoard(slices.Repeat([]int{engine.Unlimited}, len(task.Goals)), false)
			err := sweep.Cycles(ctx, task, own)
			board.Reach(live, *own.Entry(live).Trace, sweep.CyclesName)
			return err
		}
		r := p.newRound(g, []row{{name: sweep.CyclesName, traits: liveness, share: cyclesShare, onCircuit: postOnlyTheLasso}})
		block := sync.OnceFunc(func() {
			close(busy)
			<-posted
			time.Sleep(time.Millisecond)
		})
		r.relay = func(ctx context.Context, entries []engine.Entry) {
			block()
			r.relayAll(ctx, entries)
		}
		if r.runEngines(t.Context()); p.ledger.Entry(live).Trace == nil {
			t.Fatal("the lasso was lost")
		}
	}
}

// Only the order in which x comes last overflows, and which x a search keeps is its own choice.
func TestAnOverflowInOneOrderOfASumIsFoundUnderSymmetry(t *testing.T) {
	m := spectest.Model(t, `EXTENDS Integers, FiniteSetsExt
CONSTANT N
VARIABLES x, s, k
Init == x \in N /\ s = N /\ k = 0
Next == k < 50 /\ k' = k + 1 /\ UNCHANGED <<x, s>>
Inv == k = 50 => FoldSet(LAMBDA a, sum : sum + (IF a = x THEN -2000000000 ELSE 2000000000), 0, s) > 0`,
		"INIT Init NEXT Next CONSTANT N = {a, b, c} INVARIANT Inv CHECK_DEADLOCK FALSE")
	r, _ := Run(t.Context(), m, Options{SafetyDepth: engine.Unlimited, Engine: sweep.Name, Workers: 1})
	if code := r.ExitCode(false); code != result.ExitEvaluation {
		t.Errorf("exit code %d, with %s", code, statuses(r.Properties))
	}
}

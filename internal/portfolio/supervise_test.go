package portfolio

import (
	"fmt"
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
)

// The properties of the model that supervised makes.
const (
	invariant = iota
	live
	deadlock
	failure
)

func supervised(options Options) (*supervisor, *clock) {
	m, c := &model.Model{Spec: &model.Spec{}}, &clock{}
	for _, kind := range []model.Kind{model.Invariant, model.Liveness, model.Deadlock, model.Error} {
		m.Properties = append(m.Properties, model.Property{Name: string(kind), Kind: kind})
	}
	options.SafetyDepth, options.LivenessDepth = engine.Unlimited, engine.Unlimited
	return newSupervisor(newPortfolio(m, options, c.read)), c
}

func (s *supervisor) violate(property, steps int) {
	s.ledger.Reach(property, behaviour.Trace{Actions: make([]behaviour.Action, steps)}, "test")
	s.review(s.ledger.Entries())
}

func (s *supervisor) open() (open []int) {
	s.review(s.ledger.Entries())
	for i, r := range s.ledger.Entries() {
		if r.Open() {
			open = append(open, i)
		}
	}
	return open
}

func statuses(properties []result.Property) (text string) {
	for _, p := range properties {
		text += fmt.Sprintf("%s %d, ", p.Status, p.Depth)
	}
	return text
}

func TestAShorterTraceIsSoughtForAWhile(t *testing.T) {
	for _, shortest := range []bool{false, true} {
		s, c := supervised(Options{Shortest: shortest})
		s.violate(invariant, 9)
		c.now += traceShortening / 2
		s.violate(invariant, 7)
		if c.now += traceShortening; !slices.Contains(s.open(), invariant) {
			t.Error("a shorter trace must renew the time for shortening")
		}
		if c.now += traceShortening; slices.Contains(s.open(), invariant) != shortest {
			t.Errorf("with Shortest %v, open are %v", shortest, s.open())
		}
	}
}

func TestFailFastShowsADeadlockAndWaitsForWhatOutranksIt(t *testing.T) {
	var shown []string
	s, c := supervised(Options{FailFast: true, Found: func(r *result.Result) { shown = append(shown, r.Properties[0].Name) }})
	s.violate(deadlock, 3)
	c.now += 2 * traceShortening
	if open := s.open(); !slices.Equal(open, []int{invariant, live}) || !slices.Equal(shown, []string{"deadlock"}) {
		t.Errorf("open are %v, and %v was shown", open, shown)
	}
	s.violate(invariant, 30)
	c.now += 2 * traceShortening
	if open := s.open(); len(open) > 0 || s.conclude(nil).ExitCode(false) != result.ExitInvariant || len(shown) > 1 {
		t.Errorf("open are %v, with %s", open, statuses(s.results()))
	}
}

func TestNoPassGoesBeyondAnEvaluationError(t *testing.T) {
	s, _ := supervised(Options{})
	for property := range failure {
		s.ledger.MarkSafe(property, engine.Unlimited, "test")
	}
	s.ledger.MarkSafe(failure, 4, "test")
	if got := statuses(s.results()); got != "unknown 4, unknown 4, unknown 4, unknown 4, " {
		t.Errorf("while errors are open: %s", got)
	}
	s.violate(failure, 8)
	if got := statuses(s.results()); got != "unknown 4, unknown 4, unknown 4, violated 4, " {
		t.Errorf("after an error: %s", got)
	}
}

func TestLivenessIsBoundedOnlyWhenBothSidesHaveSpentTheirEffort(t *testing.T) {
	s, _ := supervised(Options{Effort: &engine.Effort{Depth: 20}})
	s.effort.expect(modelSide | circuitSide)
	for property := range failure + 1 {
		if property != live {
			s.ledger.MarkSafe(property, engine.Unlimited, "test")
		}
	}
	s.ledger.MarkSafe(live, 25, "test")
	if s.spendAllEffort(modelSide); !slices.Equal(s.open(), []int{live}) {
		t.Errorf("after one side, open are %v", s.open())
	}
	s.spendAllEffort(circuitSide)
	if got := statuses(s.results()); len(s.open()) > 0 || got != "proved 0, bounded 20, proved 0, proved 0, " {
		t.Errorf("after both, open are %v, with %s", s.open(), got)
	}
}

func TestATraceWinsOverAPassOnlyIfThatAssumedSomething(t *testing.T) {
	s, _ := supervised(Options{})
	s.ledger.MarkSafe(invariant, 10, "test")
	trace := &behaviour.Trace{Actions: make([]behaviour.Action, 5)}
	if !s.contradicts(invariant, trace) {
		t.Error("two engines disagree")
	}
	if s.assume(result.AssumesSymmetry); s.contradicts(invariant, trace) {
		t.Error("the config's symmetry was wrong")
	}
}

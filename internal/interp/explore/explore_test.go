package explore_test

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func load(t testing.TB, module, config string, imports ...string) *model.Model {
	t.Helper()
	return spectest.Model(t, "EXTENDS Integers, FiniteSets, TLC\n"+module, config, imports...)
}

// A ledger wants shortest traces, and replays each.
type ledger struct {
	t                    testing.TB
	model                *model.Model
	horizon, safe, steps []int
}

func newLedger(t testing.TB, m *model.Model, depth int) *ledger {
	fill := func(v int) []int { return slices.Repeat([]int{v}, len(m.Properties)) }
	return &ledger{t, m, fill(depth), fill(-1), fill(-1)}
}

func (l *ledger) Horizon(p int) int { return l.horizon[p] }

func (l *ledger) MarkSafe(p, depth int) { l.safe[p] = max(l.safe[p], depth) }

func (l *ledger) Reach(p int, claim replay.Claim) {
	trace, err := replay.Confirm(l.t.Context(), l.model, claim)
	if err != nil {
		l.t.Fatal(err)
	}
	if steps := len(trace.Actions); steps <= l.horizon[p] {
		l.steps[p], l.horizon[p] = steps, steps-1
	}
}

// outcome is "proved", "safe" to the horizon, or the length of the shortest trace.
func (l *ledger) outcome(p int) string {
	switch {
	case l.safe[p] < l.horizon[p], l.steps[p] >= 0 && l.safe[p] >= l.steps[p]:
		return fmt.Sprintf("open(safe %d, steps %d)", l.safe[p], l.steps[p])
	case l.steps[p] >= 0:
		return fmt.Sprint(l.steps[p])
	case l.safe[p] == engine.Unlimited:
		return "proved"
	}
	return "safe"
}

func search(t *testing.T, m *model.Model, depth int) string {
	t.Helper()
	l := newLedger(t, m, depth)
	if err := explore.Search(t.Context(), m, explore.Options{Workers: 2}, l); err != nil {
		t.Fatal(err)
	}
	var outcomes []string
	for i, p := range m.Properties {
		outcomes = append(outcomes, p.Name+"="+l.outcome(i))
	}
	return strings.Join(outcomes, " ")
}

const counter = `VARIABLE x
Init == x = 0
One == x < 6 /\ x' = x + 1
Two == x < 5 /\ x' = x + 2
Next == One \/ Two
Failing == Next \/ (x = 3 /\ x' = 1 \div 0)
Low == x < 4
NotThree == x # 3
Partial == 1 \div (x - 2) < 5
Gentle == x' = x + 1
Slow == [][Gentle]_x
Starts == x = 1
`

func TestSafety(t *testing.T) {
	for _, c := range []struct {
		config string
		depth  int
		want   string
	}{
		{"NEXT Next INVARIANT Low", 9, "Low=2 deadlock=3 error=proved"},
		{"NEXT Next INVARIANT Low", 3, "Low=2 deadlock=3 error=safe"},
		{"NEXT Next INVARIANT Low", 2, "Low=2 deadlock=safe error=safe"},
		{"NEXT Next INVARIANT Low", 1, "Low=safe deadlock=safe error=safe"},
		{"NEXT Next PROPERTY Slow Starts", 0, "Slow=safe Starts=0 deadlock=safe error=safe"},
		{"NEXT Next INVARIANT Low CONSTRAINT Low", 9, "Low=2 deadlock=proved error=proved"},
		{"NEXT Next INVARIANT Low PROPERTY Slow ACTION_CONSTRAINT Gentle", 9, "Low=3 Slow=1 deadlock=6 error=proved"},
		{"NEXT Failing INVARIANT Low", 9, "Low=2 deadlock=3 error=3"},
		{"NEXT Failing", 2, "deadlock=safe error=safe"},
		{"NEXT Next INVARIANT Partial", 9, "Partial=proved deadlock=3 error=1"},
	} {
		if got := search(t, load(t, counter, "INIT Init "+c.config), c.depth); got != c.want {
			t.Errorf("%s to depth %d: %s, want %s", c.config, c.depth, got, c.want)
		}
	}
}

func TestLastActionCountsOnlyTheFirstViolation(t *testing.T) {
	m := load(t, counter, "INIT Init NEXT Next INVARIANT Low")
	low, deadlock, fires := m.Properties[0], m.Properties[1], model.Property{Name: "fires", Kind: model.ActionProperty}
	m.Properties = nil
	for _, p := range []model.Property{low, deadlock, fires} {
		for _, p.LastAction = range []string{"One", "Two", "Failing"} {
			m.Properties = append(m.Properties, p)
		}
	}
	want := "Low=3 Low=2 Low=proved deadlock=4 deadlock=3 deadlock=proved fires=1 fires=1 fires=proved"
	if got := search(t, m, 20); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	m = load(t, counter+`Late == x >= 4 /\ x < 6 /\ x' = x + 1`+"\nBoth == Two \\/ Late", "INIT Init NEXT Both INVARIANT Low CHECK_DEADLOCK FALSE")
	m.Properties[0].LastAction = "Late"
	if got := search(t, m, 20); got != "Low=proved error=proved" {
		t.Errorf("an action that only follows a violation: %s", got)
	}
}

const grid = `VARIABLES x, y
Init == x \in 0..1500 /\ y = 0
Next == y < 3 /\ y' = y + 1 /\ x' \in {x, x + 1}`

func TestLevelsDoNotDependOnTheWorkers(t *testing.T) {
	m := load(t, grid, "INIT Init NEXT Next")
	var first []value.State
	for _, workers := range []int{1, 3} {
		var sizes []int
		var all []value.State
		visit := func(_ int, states iter.Seq[value.State]) bool {
			level := slices.Collect(states)
			sizes, all = append(sizes, len(level)), append(all, level...)
			return true
		}
		if err := explore.Search(t.Context(), m, explore.Options{Workers: workers, Visit: visit}, newLedger(t, m, -1)); err != nil {
			t.Fatal(err)
		}
		if first == nil {
			first = all
		}
		if !slices.Equal(sizes, []int{1501, 1502, 1503, 1504, 0}) || !slices.EqualFunc(first, all, value.State.Equal) {
			t.Errorf("%d workers: levels of %v, or another order", workers, sizes)
		}
	}
}

func TestGivesUp(t *testing.T) {
	for _, module := range []string{
		"Init == x \\in 1..5000000\nNext == x' = x",
		"Init == x = 0\nNext == x' \\in 1..5000000",
		"Init == x = 0\nNext == x' = x + 1",
		"Init == x = 0\nNext == x' \\in Nat",
	} {
		m := load(t, "VARIABLE x\n"+module, "INIT Init NEXT Next")
		l := newLedger(t, m, engine.Unlimited)
		err := explore.Search(t.Context(), m, explore.Options{MaxMemory: 1 << 20}, l)
		if !errors.Is(err, engine.ErrGaveUp) || slices.Contains(l.safe, engine.Unlimited) {
			t.Errorf("%s: %v, safe to %v", module, err, l.safe)
		}
	}
}

func TestSample(t *testing.T) {
	m := load(t, counter, "INIT Init NEXT Failing CONSTRAINT Low")
	var got []int
	for _, state := range explore.Sample(t.Context(), m, nil, 1) {
		got = append(got, int(state[0].(value.Int)))
	}
	if slices.Sort(got); !slices.Equal(got, []int{0, 1, 2, 3, 4, 5}) {
		t.Errorf("got %v", got)
	}
}

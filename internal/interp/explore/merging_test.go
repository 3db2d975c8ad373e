package explore_test

import (
	"errors"
	"flag"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/randomspec"
	"github.com/fathom/fathom/internal/tools/spectest"
)

var seeds = flag.Uint64("seeds", 25, "the number of random specs") //nolint:gochecknoglobals // a test's flag

// count returns the outcomes, and the number of states that were stored.
func count(t testing.TB, m *model.Model, depth int, options explore.Options) (outcomes string, states int64) {
	t.Helper()
	l := newLedger(t, m, depth)
	options.Listed = func(listing engine.Listing) { states = listing.States }
	if err := explore.Search(t.Context(), m, options, l); err != nil {
		t.Fatal(err)
	}
	for i, p := range m.Properties {
		outcomes += p.Name + "=" + l.outcome(i) + " "
	}
	return strings.TrimSpace(outcomes), states
}

func names(m *model.Model, texts ...string) (values []value.Value) {
	for _, text := range texts {
		values = append(values, m.Spec.Names.Model(text))
	}
	return values
}

// The numbers of graphs and maps up to isomorphism are those of the OEIS. Many of them have ties that are no symmetries.
func TestSymmetryCountsTheOrbits(t *testing.T) {
	for _, c := range []struct {
		init, next string
		want       int64
	}{
		{`{}`, `\E p, q \in N : p # q /\ x' = x \cup {{p, q}}`, 34},
		{`[p \in N |-> p]`, `\E p, q \in N : x' = [x EXCEPT ![p] = q]`, 47},
		{`{}`, `\E p, q \in N : Cardinality(x) < 3 /\ p # q /\ x' = x \cup {[from |-> p, to |-> <<q>>]}`, 1 + 1 + 5 + 16},
	} {
		m := load(t, "CONSTANT N\nVARIABLE x\nInit == x = "+c.init+"\nNext == "+c.next, "CONSTANT N = {a, b, c, d, e} INIT Init NEXT Next CHECK_DEADLOCK FALSE")
		plan := reduce.Plan{Symmetric: [][]value.Value{names(m, "a", "b", "c", "d", "e")}}
		if _, got := count(t, m, engine.Unlimited, explore.Options{Workers: 2, Plan: plan}); got != c.want {
			t.Errorf("%s: %d states, want %d", c.next, got, c.want)
		}
	}
}

func TestAListedGroupCountsNecklaces(t *testing.T) {
	m := load(t, "CONSTANT N\nVARIABLE x\nInit == x = {}\nNext == \\E p \\in N : x' = x \\cup {p}", "CONSTANT N = {a, b, c, d, e, f} INIT Init NEXT Next")
	var plan reduce.Plan
	beads := names(m, "a", "b", "c", "d", "e", "f")
	for turn := range beads {
		plan.Permutations = append(plan.Permutations, value.NewFunc(value.SortedSet(beads), slices.Concat(beads[turn:], beads[:turn])))
	}
	if _, got := count(t, m, engine.Unlimited, explore.Options{Plan: plan}); got != 14 {
		t.Errorf("%d states, want 14", got)
	}
}

const clocks = `CONSTANT N
VARIABLES clock, last, steps
Init == clock = [p \in N |-> 0] /\ last \in N /\ steps = 0
Tick(p) == clock[p] < 3 /\ clock' = [clock EXCEPT ![p] = @ + 1] /\ last' = p /\ steps' = steps + 1
Next == \E p \in N : Tick(p)
Apart == ~\E p, q \in N : clock[p] = 3 /\ clock[q] = 2 /\ last = q
Shown == <<clock, last>>
Hashed == [p \in N |-> <<clock[p], last = p>>]
Turns == Permutations(N)
`

func TestTracesOfMergedStatesReplay(t *testing.T) {
	for _, view := range []string{"", "VIEW Shown", "VIEW Hashed"} {
		m := load(t, clocks, "CONSTANT N = {a, b, c} INIT Init NEXT Next INVARIANT Apart SYMMETRY Turns "+view)
		plan := reduce.Analyse(t.Context(), m, reduce.Options{TrustConfig: true})
		plan.View = m.Spec.View
		// There are 20 multisets of clocks. Last is any of the different clocks that have ticked, or free at the start.
		if got, states := count(t, m, engine.Unlimited, explore.Options{Workers: 2, Plan: plan}); got != "Apart=5 deadlock=9 error=proved" || states != 31 {
			t.Errorf("%s: %s in %d states", view, got, states)
		}
	}
}

func TestOptimisationsChangeNothing(t *testing.T) {
	for seed := range *seeds {
		spec := randomspec.New(seed)
		m := spectest.Model(t, spec.Root, spec.Config, spec.Imports...)
		want, wantStates := count(t, m, 8, explore.Options{Without: []string{compact.Compilation, explore.LastLevel}})
		for _, off := range []string{"", compact.ValueCache, compact.GuardCache} {
			if got, states := count(t, m, 8, explore.Options{Workers: 2, Without: []string{off, explore.LastLevel}}); got != want || states != wantStates {
				t.Errorf("seed %d without %q: %s in %d states, want %s in %d", seed, off, got, states, want, wantStates)
			}
		}
	}
}

func TestTheLastLevelIsCheckedThoughNotStored(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 12 {
		at := func() string { return fmt.Sprintf("(x = %d /\\ y = %d)", random.IntN(300), 1+random.IntN(3)) }
		m := load(t, fmt.Sprintf("VARIABLES x, y\nInit == x \\in 0..300 /\\ y = 0\nNext == ~%s /\\ ~%s /\\ y' = y + 1 /\\ x' \\in {x, x + 1}\n"+
			"Inv == ~%s /\\ (%s => 1 \\div 0 = 1)", at(), at(), at(), at()), "INIT Init NEXT Next INVARIANT Inv")
		want, all := count(t, m, 2, explore.Options{Without: []string{explore.LastLevel}})
		if got, stored := count(t, m, 2, explore.Options{Workers: 3}); got != want || stored >= all {
			t.Errorf("%s with %d states stored, want %s with fewer than %d", got, stored, want, all)
		}
	}
}

// wide has 2^10 * 40 states, whose variables mostly compress.
const wide = `VARIABLES a, b, c, d, e, n, seen
Init == a = 0 /\ b = 0 /\ c = 0 /\ d = 0 /\ e = 0 /\ n = 0 /\ seen = <<0>>
Count(v, rest) == v < 3 /\ v' = v + 1 /\ UNCHANGED <<rest, n, seen>>
Next == \/ Count(a, <<b, c, d, e>>) \/ Count(b, <<a, c, d, e>>) \/ Count(c, <<a, b, d, e>>) \/ Count(d, <<a, b, c, e>>) \/ Count(e, <<a, b, c, d>>)
        \/ n < Limit /\ n' = n + 1 /\ seen' = <<n>> /\ UNCHANGED <<a, b, c, d, e>>
Shown == <<a, b, c, d, e, n>>
`

func TestCompressionKeepsTheStatesAndTheirOrder(t *testing.T) {
	m := load(t, "Limit == 39\n"+wide, "INIT Init NEXT Next VIEW Shown")
	var first uint64
	for i, options := range []explore.Options{{Without: []string{explore.StateCompression}}, {Workers: 3}, {Workers: 2, Plan: reduce.Plan{View: m.Spec.View}}} {
		var hash uint64
		options.Visit = func(_ int, states iter.Seq[value.State]) bool {
			for state := range states {
				hash = hash*31 + state.Hash()
			}
			return true
		}
		got, states := count(t, m, engine.Unlimited, options)
		if i == 0 {
			first = hash
		}
		if got != "deadlock=54 error=proved" || states != 40<<10 || hash != first {
			t.Errorf("run %d: %s in %d states, or others than at first", i, got, states)
		}
	}
}

func TestSpill(t *testing.T) {
	m, folder := load(t, "Limit == 79\n"+wide, "INIT Init NEXT Next"), t.TempDir()
	options := explore.Options{Workers: 2, MaxMemory: 3 << 20, Without: []string{explore.StateCompression}}
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, options.Spill = range []string{"", file} {
		l := newLedger(t, m, engine.Unlimited)
		if err := explore.Search(t.Context(), m, options, l); !errors.Is(err, engine.ErrMemory) || l.safe[0] < 10 || l.safe[0] > 93 {
			t.Errorf("spilling to %q: %v, and no violation within %v steps", options.Spill, err, l.safe)
		}
	}
	options.Spill = filepath.Join(folder, "not", "yet")
	if got, states := count(t, m, engine.Unlimited, options); got != "deadlock=94 error=proved" || states != 80<<10 {
		t.Errorf("%s in %d states", got, states)
	}
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("the folder holds %v, %v", left, err)
	}
}

func BenchmarkSearch(b *testing.B) {
	m := load(b, "Limit == 199\n"+wide, "INIT Init NEXT Next")
	for b.Loop() {
		count(b, m, engine.Unlimited, explore.Options{})
	}
}

func BenchmarkSymmetry(b *testing.B) {
	m := load(b, "CONSTANT N\nVARIABLE x\nInit == x = {}\nNext == \\E p, q \\in N : p # q /\\ x' = x \\cup {<<p, q>>}", "CONSTANT N = {a, b, c, d, e} INIT Init NEXT Next")
	for b.Loop() {
		count(b, m, engine.Unlimited, explore.Options{Plan: reduce.Plan{Symmetric: [][]value.Value{names(m, "a", "b", "c", "d", "e")}}})
	}
}

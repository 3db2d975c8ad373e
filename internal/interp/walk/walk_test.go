package walk_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/interp/walk"
	"github.com/fathom/fathom/internal/tla/model"
)

// search lists, for each property, the steps of the shortest violation that one episode reports.
func search(t testing.TB, m *model.Model, horizon int, options walk.Options) (string, error) {
	t.Helper()
	horizons := slices.Repeat([]int{horizon}, len(m.Properties))
	options.MaxMemory = 1 << 30
	options.Horizon = func(property int) int { return horizons[property] }
	options.Walked = func(func() replay.Claim) bool { return true }
	options.Reach = func(property int, claim replay.Claim) {
		trace, err := replay.Confirm(t.Context(), m, claim)
		if err != nil || trace.Length() > horizons[property] {
			t.Fatalf("%s: %v", claim.Property.Name, err)
		}
		horizons[property] = trace.Length() - 1
	}
	err := walk.Run(t.Context(), m, options)
	var found []string
	for i, p := range m.Properties {
		if horizons[i] < horizon {
			found = append(found, fmt.Sprint(p.Name, "=", horizons[i]+1))
		}
	}
	return strings.Join(found, " "), err
}

const noisy = `VARIABLES x, noise
Init == x = 0 /\ noise = 0
Up == x < 5 /\ x' = x + 1 /\ UNCHANGED noise
Stir == x < 5 /\ noise' = (noise + 1) % 7 /\ UNCHANGED x
Next == Up \/ Stir
Failing == Next \/ (x = 2 /\ x' = 1 \div 0 /\ UNCHANGED noise)
Low == x < 4
Partial == 1 \div (x - 3) < 5
Slow == [][x' # 2]_x
Gentle == x' # 3
Starts == x = 1
`

func TestEachKindOfViolationIsFoundAndShortened(t *testing.T) {
	for config, want := range map[string]string{
		"NEXT Next INVARIANT Low":                                        "Low=4 deadlock=5",
		"NEXT Next PROPERTY Slow Starts":                                 "Slow=2 Starts=0 deadlock=5",
		"NEXT Next INVARIANT Low CONSTRAINT Low":                         "Low=4",
		"NEXT Next INVARIANT Low PROPERTY Slow ACTION_CONSTRAINT Gentle": "Slow=2",
		"NEXT Failing":                "deadlock=5 error=3",
		"NEXT Next INVARIANT Partial": "error=3",
	} {
		for _, without := range []string{"", walk.Archive} {
			got, err := search(t, load(t, noisy, "INIT Init "+config), 5, walk.Options{Walks: 200, Length: 60, Without: []string{without}})
			if got != want || err != nil {
				t.Errorf("%s, without %q: got %q and %v, want %q", config, without, got, err, want)
			}
		}
	}
}

func TestNoViolationBeyondTheHorizonIsReported(t *testing.T) {
	got, err := search(t, load(t, noisy, "INIT Init NEXT Next INVARIANT Low"), 3, walk.Options{Walks: 10_000, Length: 20, UntilExhausted: true})
	if got != "" || !errors.Is(err, walk.ErrExhausted) {
		t.Errorf("got %q and %v", got, err)
	}
}

// The lock opens after 16 right digits in a row, out of four each time.
const lock = `VARIABLE right
Init == right = 0
Next == \E digit \in 0..3 : right' = IF digit = right % 4 THEN right + 1 ELSE -1 - digit
Shut == right < 16
Stuck == right >= 0 /\ Next`

func TestTheArchiveOpensALockThatChanceDoesNot(t *testing.T) {
	m := load(t, lock, "INIT Init NEXT Stuck INVARIANT Shut CHECK_DEADLOCK FALSE")
	for without, want := range map[string]string{"": "Shut=16", walk.Archive: ""} {
		if got, err := search(t, m, 20, walk.Options{Walks: 3000, Length: 20, Without: []string{without}}); got != want || err != nil {
			t.Errorf("without %q: got %q and %v", without, got, err)
		}
	}
}

func BenchmarkWalks(b *testing.B) {
	m := load(b, `VARIABLES f, pool
Init == f = [i \in 1..4 |-> 0] /\ pool = {}
Send(i, j) == pool' = pool \cup {[to |-> j, n |-> f[i] + 1]} /\ UNCHANGED f
Take(m) == pool' = pool \ {m} /\ f' = [f EXCEPT ![m.to] = m.n]
Next == (\E i, j \in 1..4 : Send(i, j)) \/ \E m \in pool : Take(m)
Natural == \A i \in 1..4 : f[i] >= 0`, "INIT Init NEXT Next INVARIANT Natural")
	for b.Loop() {
		if got, err := search(b, m, 40, walk.Options{Walks: 1000, Length: 40}); got != "" || err != nil {
			b.Fatal(got, err)
		}
	}
}

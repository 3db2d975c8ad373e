package explore_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	points     = 4
	lassoDepth = 4
)

// A drawing is a random graph on the values of one variable, with formulas about it.
type drawing struct {
	*rand.Rand
	edges [points][points]bool
}

func (d *drawing) action() string {
	pairs := make([]string, 3)
	for i := range pairs {
		from := d.IntN(points)
		to := (from + 1 + d.IntN(3)/2*d.IntN(points)) % points
		d.edges[from][to], pairs[i] = true, fmt.Sprintf(`(x = %d /\ x' = %d)`, from, to)
	}
	return strings.Join(pairs, ` \/ `)
}

func (d *drawing) pick(forms ...string) string { return forms[d.IntN(len(forms))] }

func (d *drawing) fairness() string {
	return fmt.Sprintf(d.pick("WF_x(%s)", "SF_x(%s)"), d.pick("A", "B", "C", "Next"))
}

func (d *drawing) formula(depth int) string {
	if depth == 0 {
		return fmt.Sprintf(d.pick("(x = %d)", "(x # %d)", "(x > %d)"), d.IntN(points))
	}
	a, b := d.formula(depth-1), d.formula(d.IntN(depth))
	return d.pick("[]("+a+")", "<>("+a+")", "<>("+a+")", "[]<>("+b+")", "<>[]("+b+")", "~("+a+")", "("+a+" ~> "+b+")",
		"("+a+` /\ `+b+")", "("+a+` \/ `+b+")", d.pick(d.fairness(), "[]<><<A>>_x", "<>[][B]_x"))
}

// shortest tries every lasso, and has replay judge it.
func (d *drawing) shortest(t *testing.T, m *model.Model) string {
	paths := [][]value.State{{{value.Int(0)}}}
	joined := func(from, to value.State) bool {
		return from[0] == to[0] || d.edges[from[0].(value.Int)][to[0].(value.Int)]
	}
	for steps := range lassoDepth + 1 {
		var longer [][]value.State
		for _, path := range paths {
			for loop, state := range path {
				if !joined(path[steps], state) {
					continue
				}
				if _, err := replay.Confirm(t.Context(), m, replay.Claim{Property: m.Properties[0], States: path, Loop: loop}); err == nil {
					return fmt.Sprint(steps)
				}
			}
			for to := range value.Int(points) {
				if next := (value.State{to}); joined(path[steps], next) {
					longer = append(longer, append(path[:steps+1:steps+1], next))
				}
			}
		}
		paths = longer
	}
	return "none"
}

func TestLassosAgreeWithBruteForce(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(500) {
		d := drawing{Rand: rand.New(rand.NewPCG(seed, 3))}
		module := fmt.Sprintf("VARIABLE x\nA == %s\nB == %s\nC == %s\nNext == A \\/ B \\/ C\nP == FALSE \\/ %s\nSpec == x = 0 /\\ [][Next]_x",
			d.action(), d.action(), d.action(), d.formula(1+d.IntN(2)))
		for range d.IntN(4) {
			module += ` /\ ` + d.fairness()
		}
		m := load(t, module, "SPECIFICATION Spec PROPERTY P CHECK_DEADLOCK FALSE")
		if m.Properties[0].Kind != model.Liveness {
			continue
		}
		want := d.shortest(t, m)
		got, _, _ := strings.Cut(strings.TrimPrefix(search(t, m, lassoDepth), "P="), " error")
		if got != want && (want != "none" || got != "safe" && got != "proved") {
			t.Fatalf("got %s, want %s for\n%s", got, want, module)
		}
		seen[got]++
	}
	if seen["proved"] == 0 || seen["0"] == 0 || seen["3"] == 0 {
		t.Errorf("the drawings are too alike: %v", seen)
	}
}

func TestLassoBeyondTheDepthIsNoViolation(t *testing.T) {
	m := load(t, `VARIABLE x
Next == x' \in {(x + 1) % 8} \cup (IF x = 0 THEN 1..7 ELSE {})
Spec == x = 0 /\ [][Next]_x /\ \A k \in 0..7 : []<>(x = k)
P == <>(x = 9)`, "SPECIFICATION Spec PROPERTY P CHECK_DEADLOCK FALSE")
	for depth, want := range map[int]string{6: "P=safe error=proved", 7: "P=7 error=proved"} {
		if got := search(t, m, depth); got != want {
			t.Errorf("depth %d: %s, want %s", depth, got, want)
		}
	}
}

func TestFairnessOfARefinementUsesTheAbstractVariables(t *testing.T) {
	const abstract = `---- MODULE Abstract ----
VARIABLE done
Spec == done = FALSE /\ [][done' = TRUE]_done /\ WF_done(done' = TRUE)
====`
	for fairness, want := range map[string]string{"WF_x(Next)": "Refines=proved Refines=proved", "TRUE": "Refines=proved Refines=0"} {
		m := load(t, `VARIABLE x
Next == x < 2 /\ x' = x + 1
A == INSTANCE Abstract WITH done <- (x = 2)
Refines == A!Spec
Spec == x = 0 /\ [][Next]_x /\ `+fairness, "SPECIFICATION Spec PROPERTY Refines CHECK_DEADLOCK FALSE", abstract)
		if got := search(t, m, 9); got != want+" error=proved" {
			t.Errorf("with %s: %s, want %s", fairness, got, want)
		}
	}
}

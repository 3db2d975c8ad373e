package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A toy is a random spec whose meaning is known without fathom. Its states are the numbers below
// toyStates, which the spec keeps in two variables.
type toy struct {
	*rand.Rand
	initial, inside, safe predicate
	actions               []relation
	fairness              []formula
	step                  relation
	live                  formula
}

const toyStates = 6

type predicate struct {
	text  string
	holds [toyStates]bool
}

type relation struct {
	text  string
	holds [toyStates][toyStates]bool
}

// A formula is evaluated at a position of a lasso.
type formula struct {
	text  string
	holds func(l lasso, at int) bool
}

type lasso struct {
	states []int
	loop   int
}

func (l lasso) after(at int) int {
	if at+1 < len(l.states) {
		return l.states[at+1]
	}
	return l.states[l.loop]
}

func newToy(seed uint64) *toy {
	t := &toy{Rand: rand.New(rand.NewPCG(seed, 3))}
	t.initial, t.inside, t.safe = t.predicate(25), t.predicate(90), t.predicate(85)
	t.initial.holds[0], t.initial.text = true, "("+t.initial.text+` \/ S = 0)`
	for range 3 {
		t.actions = append(t.actions, t.relation(12))
	}
	for range t.IntN(4) {
		t.fairness = append(t.fairness, t.fair())
	}
	t.step, t.live = t.relation(92), eventually(t.formula(2))
	if t.IntN(3) > 0 {
		t.live = t.combine(t.live, t.formula(2))
	}
	return t
}

func (t *toy) predicate(percent int) (p predicate) {
	var members []string
	for s := range toyStates {
		if p.holds[s] = t.IntN(100) < percent; p.holds[s] {
			members = append(members, fmt.Sprint(s))
		}
	}
	p.text = `(S \in {` + strings.Join(members, ", ") + "})"
	return p
}

func (t *toy) relation(percent int) (r relation) {
	var pairs []string
	for i := range toyStates * toyStates {
		if from, to := i/toyStates, i%toyStates; t.IntN(100) < percent {
			r.holds[from][to], pairs = true, append(pairs, fmt.Sprintf("<<%d, %d>>", from, to))
		}
	}
	r.text = `(\E e \in {` + strings.Join(pairs, ", ") + `} : S = e[1] /\ x' = e[2] % 3 /\ y' = e[2] \div 3)`
	return r
}

func (t *toy) text() (module, config string) {
	module = "EXTENDS Integers\nVARIABLES x, y\nvars == <<x, y>>\nS == x + 3 * y\n"
	for i, action := range t.actions {
		module += fmt.Sprintf("A%d == %s\n", i, action.text)
	}
	module += `Spec == x \in 0..2 /\ y \in 0..1 /\ ` + t.initial.text + ` /\ [][A0 \/ A1 \/ A2]_vars`
	for _, condition := range t.fairness {
		module += ` /\ ` + condition.text
	}
	module += fmt.Sprintf("\nInside == %s\nSafe == %s\nSteps == [][%s]_vars\nLive == %s", t.inside.text, t.safe.text, t.step.text, t.live.text)
	return module, "SPECIFICATION Spec CONSTRAINT Inside INVARIANT Safe PROPERTIES Steps Live"
}

// angle returns <<A>>_v and ENABLED of it, for one or two of the actions and either all variables or x.
func (t *toy) angle() (action, subscript string, taken, enabled formula) {
	first, second, modulus := t.IntN(3), t.IntN(3), toyStates
	if action, subscript = fmt.Sprintf(`A%d \/ A%d`, first, second), "vars"; t.IntN(4) == 0 {
		subscript, modulus = "x", 3
	}
	takes := func(from, to int) bool {
		return (t.actions[first].holds[from][to] || t.actions[second].holds[from][to]) && from%modulus != to%modulus
	}
	taken = formula{fmt.Sprintf("<<%s>>_%s", action, subscript), func(l lasso, at int) bool { return takes(l.states[at], l.after(at)) }}
	enabled = formula{"(ENABLED " + taken.text + ")", func(l lasso, at int) bool {
		return slices.ContainsFunc([]int{0, 1, 2, 3, 4, 5}, func(to int) bool { return takes(l.states[at], to) })
	}}
	return action, subscript, taken, enabled
}

func (t *toy) fair() formula {
	action, subscript, taken, enabled := t.angle()
	if t.IntN(2) == 0 {
		return formula{"WF_" + subscript + "(" + action + ")", or(not(eventually(always(enabled))), always(eventually(taken))).holds}
	}
	return formula{"SF_" + subscript + "(" + action + ")", or(not(always(eventually(enabled))), always(eventually(taken))).holds}
}

func (t *toy) formula(depth int) formula {
	_, _, taken, enabled := t.angle()
	switch choice := t.IntN(3 + 7*min(depth, 1)); choice {
	case 0, 1:
		p := t.predicate(50)
		return formula{p.text, func(l lasso, at int) bool { return p.holds[l.states[at]] }}
	case 2:
		return enabled
	case 3:
		return always(eventually(taken))
	case 4:
		return t.fair()
	case 5:
		return always(t.formula(depth - 1))
	case 6:
		return eventually(t.formula(depth - 1))
	case 7:
		return not(t.formula(depth - 1))
	}
	return t.combine(t.formula(depth-1), t.formula(depth-1))
}

// combine never puts a conjunction at the root, whose parts could be safety properties.
func (t *toy) combine(a, b formula) formula {
	switch t.IntN(4) {
	case 0:
		return formula{"(" + a.text + " ~> " + b.text + ")", always(or(not(a), eventually(b))).holds}
	case 1:
		return formula{"(" + a.text + " => " + b.text + ")", or(not(a), b).holds}
	case 2:
		return formula{"(~(" + a.text + ` /\ ` + b.text + "))", or(not(a), not(b)).holds}
	}
	return formula{fmt.Sprintf(`(\E b%d \in BOOLEAN : IF b%[1]d THEN %s ELSE %s)`, t.Uint32(), a.text, b.text), or(a, b).holds}
}

func not(f formula) formula {
	return formula{"(~" + f.text + ")", func(l lasso, at int) bool { return !f.holds(l, at) }}
}

func or(a, b formula) formula {
	return formula{"(" + a.text + ` \/ ` + b.text + ")", func(l lasso, at int) bool { return a.holds(l, at) || b.holds(l, at) }}
}

func eventually(f formula) formula {
	return formula{"(<>" + f.text + ")", func(l lasso, at int) bool {
		for later := min(at, l.loop); later < len(l.states); later++ {
			if f.holds(l, later) {
				return true
			}
		}
		return false
	}}
}

func always(f formula) formula { return formula{"([]" + f.text + ")", not(eventually(not(f))).holds} }

func (t *toy) moves(from, to int) bool {
	return slices.ContainsFunc(t.actions, func(a relation) bool { return a.holds[from][to] })
}

// shortest gives the fewest steps, up to the depth, that violate each property. It tries every path.
func (t *toy) shortest(depth int) map[string]int {
	found := map[string]int{}
	var walk func(path []int)
	walk = func(path []int) {
		for _, name := range t.violated(path) {
			if steps, ok := found[name]; !ok || len(path)-1 < steps {
				found[name] = len(path) - 1
			}
		}
		for from, to := path[len(path)-1], 0; to < toyStates && len(path) <= depth && t.inside.holds[from]; to++ {
			if from == to || t.moves(from, to) {
				walk(append(slices.Clip(path), to))
			}
		}
	}
	for state, initial := range t.initial.holds {
		if initial {
			walk([]int{state})
		}
	}
	return found
}

func (t *toy) violated(path []int) (names []string) {
	last, before := path[len(path)-1], path[max(0, len(path)-2)]
	if !t.safe.holds[last] {
		names = append(names, "Safe")
	}
	if before != last && !t.step.holds[before][last] {
		names = append(names, "Steps")
	}
	if !t.inside.holds[last] {
		return names
	}
	if !slices.ContainsFunc([]int{0, 1, 2, 3, 4, 5}, func(to int) bool { return t.moves(last, to) }) {
		names = append(names, "deadlock")
	}
	for loop, state := range path {
		l := lasso{path, loop}
		unfair := slices.ContainsFunc(t.fairness, func(f formula) bool { return !f.holds(l, 0) })
		if (state == last || t.moves(last, state)) && !unfair && !t.live.holds(l, 0) {
			return append(names, "Live")
		}
	}
	return names
}

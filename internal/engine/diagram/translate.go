package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A translator turns terms into functions. It remembers them, so it must not outlive a collection of
// a region in which it was used.
type translator struct {
	*space
	// fixed holds the nodes of the circuit that read only the state, and local the others.
	fixed []bdd.Node
	local map[term.Term]bdd.Node
}

const untranslated = ^bdd.Node(0)

// translator reads the state from the diagram's variables or, if there is one, from a concrete state.
func (s *space) translator(state system.State) *translator {
	t := &translator{space: s, fixed: slices.Repeat([]bdd.Node{untranslated}, s.system.Graph.Len())}
	t.fixed[0] = bdd.False
	for v, value := range state {
		t.fixed[s.system.Vars[v].Now.Index()] = bdd.Node(value)
	}
	for f := 0; state == nil && f < len(s.fields); f++ {
		for i, member := range s.members(f, s.Var) {
			t.fixed[s.system.Vars[s.fields[f].vars[i]].Now.Index()] = member
		}
	}
	return t
}

func (t *translator) of(x term.Term) bdd.Node {
	sign, varies := bdd.Node(x&1), t.varies[x.Index()]
	if !varies && t.fixed[x.Index()] != untranslated {
		return t.fixed[x.Index()] ^ sign
	}
	if known, ok := t.local[x.Plain()]; ok {
		return known ^ sign
	}
	n := t.system.Graph.Node(x)
	if n.Op != term.OpAnd {
		panic("a term reads a variable that is neither in the state nor an input of its action")
	}
	t.Step()
	f := t.of(n.A)
	if f != bdd.False {
		f = t.And(f, t.of(n.B))
	}
	if varies {
		t.local[x.Plain()] = f
	} else {
		t.fixed[x.Index()] = f
	}
	return f ^ sign
}

// conjuncts splits a term at its top.
func (t *translator) conjuncts(x term.Term) []term.Term {
	var found []term.Term
	seen := map[term.Term]bool{}
	var split func(term.Term)
	split = func(x term.Term) {
		if seen[x] {
			return
		}
		seen[x] = true
		t.Step()
		if n := t.system.Graph.Node(x); n.Op == term.OpAnd && !x.Negated() {
			split(n.A)
			split(n.B)
		} else {
			found = append(found, x)
		}
	}
	split(x)
	return found
}

// within is the conjunction of a function and a term. It narrows the function part by part, and so
// never builds the whole term, which may be far larger.
func (t *translator) within(care bdd.Node, x term.Term, depth int) bdd.Node {
	switch {
	case care == bdd.False:
		return care
	case depth == 0 || t.system.Graph.Node(x).Op != term.OpAnd:
		return t.And(care, t.of(x))
	case x.Negated():
		return t.And(care, t.within(care, x.Not(), depth).Not())
	}
	for _, conjunct := range t.conjuncts(x) {
		care = t.within(care, conjunct, depth-1)
	}
	return care
}

// enter prepares for the terms of an action, and returns the levels of its inputs. Each lies just
// above the written bit from which it is fewest gates away.
func (t *translator) enter(action system.Action) []bdd.Level {
	t.local = map[term.Term]bdd.Node{}
	if len(action.Inputs) == 0 {
		return nil
	}
	runs := t.nearestWrites(action)
	levels, used := make([]bdd.Level, len(action.Inputs)), map[bdd.Level]bool{}
	for i, input := range action.Inputs {
		level := max(runs[input.Plain()], levelsPerBit)
		for used[level] || level%levelsPerBit == levelsPerBit-2 {
			level += 2
		}
		levels[i], used[level], t.local[input.Plain()] = level, true, t.Var(level)^bdd.Node(input&1)
	}
	return levels
}

// nearestWrites searches the circuit breadth first from the written values, and gives each term the
// first level in the run of the write that reaches it first.
func (t *translator) nearestWrites(action system.Action) map[term.Term]bdd.Level {
	runs := map[term.Term]bdd.Level{}
	var queue []term.Term
	visit := func(x term.Term, run bdd.Level) {
		if _, seen := runs[x.Plain()]; !seen && t.varies[x.Index()] {
			runs[x.Plain()], queue = run, append(queue, x.Plain())
		}
	}
	runOf := func(w system.Write) bdd.Level {
		if levels := t.levels[t.fieldOf[w.Var]]; len(levels) > 0 {
			return levels[0] &^ (levelsPerBit - 1)
		}
		return levelsPerBit
	}
	for _, write := range slices.SortedStableFunc(slices.Values(action.Writes), func(a, b system.Write) int { return int(runOf(a)) - int(runOf(b)) }) {
		visit(write.Value, runOf(write))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		t.Step()
		if n := t.system.Graph.Node(queue[0]); n.Op == term.OpAnd {
			visit(n.A, runs[queue[0]])
			visit(n.B, runs[queue[0]])
		}
	}
	return runs
}

package diagram

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// Each bit of the state ends a run of levels. The others in the run are for the inputs that decide
// the bit. The runs before the first are for the promises of a tableau.
const (
	levelsPerBit = 1 << 10
	maxBits      = 1 << 20
)

// A space is the states of a system as the variables of a Manager, in one order.
type space struct {
	*bdd.Manager
	*coding
	system *system.System
	// levels holds each field's bits, the most significant first, and stateLevels all of them, ascending.
	levels      [][]bdd.Level
	stateLevels []bdd.Level
	// varies says of each node of the circuit whether it reads an input or the next state.
	varies []bool
}

func newSpace(sys *system.System, c *coding, order []block, limits bdd.Limits) *space {
	s := &space{Manager: bdd.NewManager(limits), coding: c, system: sys, levels: make([][]bdd.Level, len(c.fields))}
	for _, f := range slices.Concat(order...) {
		for range c.fields[f].width {
			level := bdd.Level(len(s.stateLevels)+2)*levelsPerBit - 2
			s.levels[f], s.stateLevels = append(s.levels[f], level), append(s.stateLevels, level)
		}
	}
	isNow := make([]bool, sys.Graph.Len())
	for _, v := range sys.Vars {
		isNow[v.Now.Index()] = true
	}
	s.varies = make([]bool, sys.Graph.Len())
	for i := range s.varies {
		n := sys.Graph.Node(term.At(i))
		s.varies[i] = n.Op == term.OpVar && !isNow[i] || n.Op == term.OpAnd && (s.varies[n.A.Index()] || s.varies[n.B.Index()])
	}
	return s
}

func (s *space) levelsOf(b block) []bdd.Level {
	var levels []bdd.Level
	for _, f := range b {
		levels = append(levels, s.levels[f]...)
	}
	return levels
}

// members gives the variables of a field from its bits. The codes that no member has count as the last.
func (s *space) members(f int, bit func(bdd.Level) bdd.Node) []bdd.Node {
	if !s.fields[f].isGroup() {
		return []bdd.Node{bit(s.levels[f][0])}
	}
	codes := []bdd.Node{bdd.True}
	for _, level := range slices.Backward(s.levels[f]) {
		set := bit(level)
		for i, code := range codes {
			codes = append(codes, s.And(set, code))
			codes[i] = s.And(set.Not(), code)
		}
	}
	last := len(s.fields[f].vars) - 1
	for _, unused := range codes[last+1:] {
		codes[last] = s.Or(codes[last], unused)
	}
	return codes[:last+1]
}

// decode reads the state in an assignment.
func (s *space) decode(values bdd.Assignment) system.State {
	state := make(system.State, len(s.system.Vars))
	for f, field := range s.fields {
		code := 0
		for _, level := range s.levels[f] {
			if code *= 2; values[level] {
				code++
			}
		}
		if field.isGroup() {
			state[field.vars[code]] = 1
		} else {
			state[field.vars[0]] = int64(code)
		}
	}
	return state
}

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

// splitDepth is how many alternations of /\ and \/ within follows. Parts that are shared below them
// would be followed again and again.
const splitDepth = 3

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

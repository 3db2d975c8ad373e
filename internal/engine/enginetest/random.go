// Package enginetest tests engines on small random systems, against a brute-force search.
package enginetest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
)

// Shape says what a random task has besides Boolean state and safety goals.
type Shape struct {
	// Lassos makes the goals liveness goals, and the system smaller.
	Lassos bool
	// Integer adds a counter, which only the system's constraint keeps finite.
	Integer bool
}

// A builder draws one system.
type builder struct {
	random  *rand.Rand
	graph   *term.Graph
	system  *system.System
	bits    []int // the Booleans outside one-hot groups
	counter int   // the integer, or -1
	inputs  []term.Term
}

// Random returns the same task for the same seed. It has at most a few thousand states.
func Random(seed uint64, shape Shape) engine.Task {
	graph := term.NewGraph()
	b := &builder{
		random: rand.New(rand.NewPCG(seed, 0)), graph: graph, counter: -1,
		system: &system.System{Graph: graph, Constraint: term.True}, inputs: []term.Term{graph.Var(), graph.Var()},
	}
	size := 6
	if shape.Lassos {
		size = 3
	}
	b.declare(size, shape.Integer)
	for range 1 + b.random.IntN(5)/4 {
		b.system.Starts = append(b.system.Starts, b.start())
	}
	for i := range size + b.random.IntN(2*size) {
		b.system.Actions = append(b.system.Actions, b.action(i))
	}
	b.constrain()

	task := engine.Task{System: b.system, Workers: 2, MaxMemory: 1 << 30}
	for range 4 {
		if shape.Lassos {
			task.Goals = append(task.Goals, engine.Goal{Lasso: b.liveness()})
		} else {
			task.Goals = append(task.Goals, engine.Goal{Safety: b.goal()})
		}
	}
	return task
}

func (b *builder) oneIn(n int) bool { return b.random.IntN(n) == 0 }

func pick[T ~int | ~uint32](b *builder, from []T) T { return from[b.random.IntN(len(from))] }

func (b *builder) declare(size int, integer bool) {
	add := func(now, next term.Term) int {
		index := len(b.system.Vars)
		b.system.Vars = append(b.system.Vars, system.Var{Now: now, Next: next, Name: fmt.Sprint("v", index)})
		return index
	}
	for range 1 + b.random.IntN(size) {
		b.bits = append(b.bits, add(b.graph.Var(), b.graph.Var()))
	}
	for range size/6 + b.random.IntN(2) {
		width := 3 + b.random.IntN(2)
		now, next := b.graph.OneHot(width), b.graph.OneHot(width)
		var group []int
		for i := range width {
			group = append(group, add(now[i], next[i]))
		}
		b.system.OneHot = append(b.system.OneHot, group)
	}
	if integer {
		b.counter = add(b.graph.IntVar(), b.graph.IntVar())
	}
}

func (b *builder) constrain() {
	if b.oneIn(3) {
		b.system.Constraint = b.cube(3, b.literal).Not()
	}
	if b.counter >= 0 {
		now := b.system.Vars[b.counter].Now
		b.system.Constraint = b.graph.All(b.system.Constraint,
			b.graph.Arithmetic(term.OpLessEqual, now, b.graph.Number(4)),
			b.graph.Arithmetic(term.OpLessEqual, b.graph.Number(-1), now))
	}
}

func (b *builder) signed(t term.Term) term.Term {
	if b.oneIn(3) {
		return t.Not()
	}
	return t
}

func (b *builder) test(variable term.Term) term.Term {
	if b.graph.IsInteger(variable) {
		op := []term.Op{term.OpEqual, term.OpLessEqual}[b.random.IntN(2)]
		variable = b.graph.Arithmetic(op, variable, b.graph.Number(b.random.Int64N(7)-1))
	}
	return b.signed(variable)
}

func (b *builder) variable() system.Var { return b.system.Vars[b.random.IntN(len(b.system.Vars))] }

func (b *builder) literal() term.Term { return b.test(b.variable().Now) }

func (b *builder) input() term.Term { return b.signed(pick(b, b.inputs)) }

func (b *builder) literalOrInput() term.Term {
	if b.oneIn(4) {
		return b.input()
	}
	return b.literal()
}

func (b *builder) cube(size int, leaf func() term.Term) term.Term {
	cube := term.True
	for range size {
		cube = b.graph.And(cube, leaf())
	}
	return cube
}

func (b *builder) expression(leaf func() term.Term) term.Term {
	switch b.random.IntN(6) {
	case 0:
		return b.graph.If(leaf(), leaf(), leaf())
	case 1:
		return b.graph.Xor(leaf(), leaf())
	case 2:
		return b.graph.Or(leaf(), b.cube(2, leaf))
	}
	return leaf()
}

// branch writes a group: its member yes becomes true if the condition holds, and else its member no.
func (b *builder) branch(writes map[int]term.Term, group []int, condition term.Term, yes, no int) {
	for _, member := range group {
		writes[member] = b.graph.If(condition, term.Bool(member == yes), term.Bool(member == no))
	}
}

func (b *builder) finish(name string, guard term.Term, writes map[int]term.Term) system.Action {
	action := system.Action{Name: name, Inputs: b.inputs, Guard: guard}
	for _, variable := range slices.Sorted(maps.Keys(writes)) {
		action.Writes = append(action.Writes, system.Write{Var: variable, Value: writes[variable]})
	}
	return action
}

func (b *builder) start() system.Action {
	rarely := func(otherwise term.Term) term.Term {
		if b.oneIn(6) {
			return b.expression(b.input)
		}
		return otherwise
	}
	writes := map[int]term.Term{}
	for _, bit := range b.bits {
		writes[bit] = rarely(term.Bool(b.oneIn(4)))
	}
	for _, group := range b.system.OneHot {
		b.branch(writes, group, rarely(term.True), group[0], pick(b, group))
	}
	if b.counter >= 0 {
		writes[b.counter] = b.graph.If(rarely(term.True), b.graph.Number(0), b.graph.Number(1))
	}
	return b.finish("Init", rarely(term.True), writes)
}

// action tends to move a group on by one member, which makes for deep systems.
func (b *builder) action(index int) system.Action {
	guard, writes := term.True, map[int]term.Term{}
	if b.oneIn(2) {
		guard = b.expression(b.literalOrInput)
	}
	for _, group := range b.system.OneHot {
		if from := b.random.IntN(len(group)); !b.oneIn(3) && len(writes) == 0 {
			guard = b.graph.And(guard, b.system.Vars[group[from]].Now)
			condition := b.graph.Or(term.Bool(!b.oneIn(4)), b.literalOrInput())
			b.branch(writes, group, condition, group[(from+1)%len(group)], pick(b, group))
		}
	}
	for range b.random.IntN(3) {
		value := term.Bool(!b.oneIn(3))
		if b.oneIn(2) {
			value = b.expression(b.literalOrInput)
		}
		writes[pick(b, b.bits)] = value
	}
	if b.counter >= 0 && b.oneIn(3) {
		writes[b.counter] = b.graph.Arithmetic(term.OpAdd, b.system.Vars[b.counter].Now, b.graph.Number(b.random.Int64N(4)-1))
	}
	return b.finish(fmt.Sprint("Act", index), guard, writes)
}

func (b *builder) goal() system.Goal {
	var goal system.Goal
	if !b.oneIn(4) {
		goal.State = b.graph.And(b.expression(b.literal), b.cube(1+b.random.IntN(3), b.literal))
	}
	for b.oneIn(3) {
		when := b.cube(2+b.random.IntN(3), b.literalOrInput)
		goal.Steps = append(goal.Steps, system.Trigger{Action: b.random.IntN(len(b.system.Actions)), When: when})
	}
	if b.oneIn(12) {
		goal.Starts = []system.Trigger{{Action: b.random.IntN(len(b.system.Starts)), When: b.cube(2, b.input)}}
	}
	return goal
}

package sweep

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
)

// A wire is a term of the compiler's own graph, which holds only what the search reads.
type wire = term.Term

// A flip says when a step changes one bit of the packed state.
type flip struct {
	when wire
	word int
	mask uint64
}

// A rule is an action, or one part of a goal.
type rule struct {
	action int
	// inputs has a wire for each of the action's: a variable, or a constant in a cofactor of the action.
	inputs []wire
	test   wire
	flips  []flip
	routine
}

type goalRules struct {
	state         wire
	starts, steps []*rule
}

// A circuit is a system compiled to gates over the bits of a packed state.
type circuit struct {
	*packing
	*kernel
	// words is the size of a lane's entry in a batch: the packed state, then any label.
	words           int
	constraint      wire
	starts, actions []*rule
	goals           []goalRules
	program
}

type compiler struct {
	*circuit
	system *system.System
	graph  *term.Graph
	packed []wire
	// wires has the wire of each node of the system, plus one.
	wires    []wire
	rules    []*rule
	integers bool
	// varies says of the first nodes whether they read an input.
	varies []bool
	// groupAt finds a one-hot group by the wire of its first member.
	groupAt map[wire]*field
	// budget is the work that may still go into cofactors.
	budget int
	fixed  []fixedWire // by node
	stamp  uint32
	// proceed, if set, is asked now and then whether to go on.
	proceed func() bool
	work    int
	stopped bool
}

// compile spends at most that much work on replacing rules with inputs by rules without. It returns no
// circuit if proceed says to stop.
func compile(task engine.Task, goals []system.Goal, budget int, proceed func() bool) (*circuit, error) {
	c := newCompiler(task.System, chooseKernel(task.Without))
	c.proceed = proceed
	c.addMoves()
	for _, goal := range goals {
		c.goals = append(c.goals, goalRules{c.wire(goal.State), c.triggers(task.System.Starts, goal.Starts), c.triggers(task.System.Actions, goal.Steps)})
	}
	if c.budget = budget; budget > 0 && !c.integers && !c.stopped {
		c.actions = c.cofactors(c.actions)
		c.rules = slices.Concat(c.starts, c.actions)
		for i, goal := range c.goals {
			c.goals[i].steps = c.cofactors(goal.steps)
			c.rules = slices.Concat(c.rules, goal.starts, c.goals[i].steps)
		}
	}
	if c.stopped {
		return nil, nil
	}
	return c.finish()
}

// newCompiler returns a compiler with no rules.
func newCompiler(sys *system.System, k *kernel) *compiler {
	c := &compiler{circuit: &circuit{packing: newPacking(sys), kernel: k}, system: sys, graph: term.NewGraph(), wires: make([]wire, sys.Graph.Len())}
	for range c.bits {
		c.packed = append(c.packed, c.graph.Var())
	}
	c.words, c.wires[0], c.varies = c.stateWords, term.False+1, make([]bool, 1+c.bits)
	for variable, w := range c.decoding(c.graph, sys, c.packed) {
		c.wires[variable.Index()] = w + 1
	}
	return c
}

func (c *compiler) addMoves() {
	c.constraint = c.wire(c.system.Constraint)
	c.starts, c.actions = c.moves(c.system.Starts), c.moves(c.system.Actions)
}

// countGate counts one gate of work. Once it has been told to stop, the wires that the compiler makes mean nothing.
func (c *compiler) countGate() {
	if c.work++; c.work%gatesBetweenPauses == 0 && c.proceed != nil && !c.proceed() {
		c.stopped, c.budget = true, -1
	}
}

func (c *compiler) finish() (*circuit, error) {
	if c.integers || slices.ContainsFunc(c.system.Vars, func(v system.Var) bool { return c.system.Graph.IsInteger(v.Now) }) {
		return nil, fmt.Errorf("%w: sweep cannot list the values of unbounded integers", engine.ErrGaveUp)
	}
	outputs := []wire{c.constraint}
	for _, goal := range c.goals {
		outputs = append(outputs, goal.state)
	}
	c.program = c.schedule(outputs, c.rules)
	return c.circuit, nil
}

func (c *compiler) wire(t term.Term) wire {
	if c.wires[t.Index()] == 0 {
		var w wire
		if c.countGate(); c.stopped {
			return term.False
		}
		if n := c.system.Graph.Node(t); n.Op == term.OpAnd {
			w = c.graph.And(c.wire(n.A), c.wire(n.B))
		} else {
			w, c.integers = c.graph.Var(), c.integers || n.Op != term.OpVar
		}
		c.wires[t.Index()] = w + 1
	}
	return (c.wires[t.Index()] - 1).NotIf(t.Negated())
}

// readsInput reports whether a wire depends on more than the state.
func (c *compiler) readsInput(w wire) bool {
	for i := len(c.varies); i <= w.Index(); i++ {
		n := c.graph.Node(term.At(i))
		c.varies = append(c.varies, n.Op == term.OpVar || c.varies[n.A.Index()] || c.varies[n.B.Index()])
	}
	return c.varies[w.Index()]
}

func (c *compiler) rule(actions []system.Action, action int, test term.Term) *rule {
	r := &rule{action: action, test: c.wire(test)}
	for _, input := range actions[action].Inputs {
		r.inputs = append(r.inputs, c.wire(input))
	}
	c.rules = append(c.rules, r)
	return r
}

func (c *compiler) triggers(actions []system.Action, triggers []system.Trigger) []*rule {
	rules := make([]*rule, len(triggers))
	for i, trigger := range triggers {
		rules[i] = c.rule(actions, trigger.Action, trigger.When)
	}
	return rules
}

func (c *compiler) moves(actions []system.Action) []*rule {
	rules := make([]*rule, len(actions))
	for i, action := range actions {
		rules[i] = c.rule(actions, i, action.Guard)
		c.eachWritten(action.Writes, func(bit int, next wire) {
			if when := c.graph.Xor(c.packed[bit], next); when != term.False {
				rules[i].flips = append(rules[i].flips, flip{when, bit / 64, 1 << (bit % 64)})
			}
		})
	}
	return rules
}

// eachWritten visits the bits of the fields that the writes touch, in order, with their values afterwards.
func (c *compiler) eachWritten(writes []system.Write, visit func(bit int, next wire)) {
	written := map[int]term.Term{}
	var fields []int
	for _, write := range writes {
		written[write.Var], fields = write.Value, append(fields, c.fieldOf[write.Var])
	}
	after := func(v int) wire {
		if t, ok := written[v]; ok {
			return c.wire(t)
		}
		return c.wire(c.system.Vars[v].Now)
	}
	slices.Sort(fields)
	for _, i := range slices.Compact(fields) {
		f := c.fields[i]
		source := c.copiedField(f, after)
		if source != nil {
			for j := range f.width {
				visit(f.offset+j, c.packed[source.offset+j])
			}
			continue
		}
		for j, next := range f.encoding(c.graph, after) {
			visit(f.offset+j, next)
		}
	}
}

// copiedField is the group whose value another group gets, member for member, or nil.
func (c *compiler) copiedField(f field, after func(v int) wire) *field {
	if len(f.vars) < 2 {
		return nil
	}
	if c.groupAt == nil {
		c.groupAt = map[wire]*field{}
		for i, group := range c.fields[:len(c.system.OneHot)] {
			c.groupAt[c.wire(c.system.Vars[group.vars[0]].Now)] = &c.fields[i]
		}
	}
	source := c.groupAt[after(f.vars[0])]
	if source == nil || !slices.EqualFunc(f.vars, source.vars, func(to, from int) bool { return after(to) == c.wire(c.system.Vars[from].Now) }) {
		return nil
	}
	return source
}

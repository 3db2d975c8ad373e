package sweep

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
)

// A wire is a term of the circuit's own graph, which holds only what the search reads.
type wire = term.Term

type gate struct{ out, a, b wire }

// A flip says when a step changes one bit of the packed state.
type flip struct {
	when wire
	word int
	mask uint64
}

// A rule is an action, or one part of a goal.
type rule struct {
	action int
	inputs []wire
	test   wire
	flips  []flip
	// decide holds the gates of test that read inputs, and compute the further gates that only flips need.
	decide, compute []gate
}

type goalRules struct {
	state         wire
	starts, steps []*rule
}

// A circuit is a system compiled to gates over the bits of a packed state.
type circuit struct {
	*packing
	graph  *term.Graph
	packed []wire
	// words is the size of a lane's entry in a batch: the packed state, then any label.
	words int
	// prelude holds the gates that read no input, but for those in some rule's compute.
	prelude         []gate
	constraint      wire
	starts, actions []*rule
	goals           []goalRules
}

type compiler struct {
	*circuit
	system   *system.System
	wires    map[term.Term]wire // by plain term of the system
	rules    []*rule
	integers bool
}

func compile(sys *system.System, goals []engine.Goal) (*circuit, error) {
	c := newCompiler(sys)
	for _, goal := range goals {
		c.goals = append(c.goals, goalRules{
			c.wire(goal.Safety.State), c.triggers(sys.Starts, goal.Safety.Starts), c.triggers(sys.Actions, goal.Safety.Steps),
		})
	}
	return c.finish()
}

func newCompiler(sys *system.System) *compiler {
	c := &compiler{circuit: &circuit{packing: newPacking(sys), graph: term.NewGraph()}, system: sys}
	for range c.bits {
		c.packed = append(c.packed, c.graph.Var())
	}
	c.words, c.wires = c.stateWords, c.decoding(c.graph, sys, c.packed)
	c.wires[term.False] = term.False
	c.constraint = c.wire(sys.Constraint)
	c.starts, c.actions = c.moves(sys.Starts), c.moves(sys.Actions)
	return c
}

func (c *compiler) finish() (*circuit, error) {
	if c.integers || slices.ContainsFunc(c.system.Vars, func(v system.Var) bool { return c.system.Graph.IsInteger(v.Now) }) {
		return nil, fmt.Errorf("%w: sweep cannot list the values of unbounded integers", engine.ErrGaveUp)
	}
	c.schedule()
	return c.circuit, nil
}

func (c *compiler) wire(t term.Term) wire {
	w, ok := c.wires[t.Plain()]
	if !ok {
		if n := c.system.Graph.Node(t); n.Op == term.OpAnd {
			w = c.graph.And(c.wire(n.A), c.wire(n.B))
		} else {
			w, c.integers = c.graph.Var(), c.integers || n.Op != term.OpVar
		}
		c.wires[t.Plain()] = w
	}
	return signed(w, t)
}

// signed gives the wire of a plain term the sign of t.
func signed(w wire, t term.Term) wire {
	if t.Negated() {
		return w.Not()
	}
	return w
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
		rules[i].flips = c.flips(action.Writes)
	}
	return rules
}

func (c *compiler) flips(writes []system.Write) []flip {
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
	var flips []flip
	for _, i := range slices.Compact(fields) {
		for j, next := range c.fields[i].encoding(c.graph, after) {
			bit := c.fields[i].offset + j
			flips = append(flips, flip{c.graph.Xor(c.packed[bit], next), bit / 64, 1 << (bit % 64)})
		}
	}
	return flips
}

// Who needs a gate, besides the flips of the one rule with that number, counted from 1.
const (
	nobody    = 0
	everybody = -1
)

// schedule places each gate, so that what only one action's effect needs is skipped while it is disabled.
func (c *compiler) schedule() {
	varies, users := c.varying(), c.users()
	early := func(i int) bool { return !varies[i] && users[i] == everybody }
	for i := range c.graph.Len() {
		if n := c.graph.Node(term.At(i)); n.Op == term.OpAnd && early(i) {
			c.prelude = append(c.prelude, gate{term.At(i), n.A, n.B})
		}
	}
	placedIn := make([]*rule, c.graph.Len())
	var place func(r *rule, gates []gate, w wire) []gate
	place = func(r *rule, gates []gate, w wire) []gate {
		n := c.graph.Node(w)
		if n.Op != term.OpAnd || early(w.Index()) || placedIn[w.Index()] == r {
			return gates
		}
		placedIn[w.Index()] = r
		return append(place(r, place(r, gates, n.A), n.B), gate{w.Plain(), n.A, n.B})
	}
	for _, r := range c.rules {
		r.decide = place(r, nil, r.test)
		for _, f := range r.flips {
			r.compute = place(r, r.compute, f.when)
		}
	}
}

// varying says of each node whether it reads an input.
func (c *compiler) varying() []bool {
	varies := make([]bool, c.graph.Len())
	for i := 1 + c.bits; i < len(varies); i++ {
		n := c.graph.Node(term.At(i))
		varies[i] = n.Op == term.OpVar || varies[n.A.Index()] || varies[n.B.Index()]
	}
	return varies
}

func (c *compiler) users() []int {
	users := make([]int, c.graph.Len())
	use := func(w wire, user int) {
		if earlier := users[w.Index()]; earlier != nobody && earlier != user {
			user = everybody
		}
		users[w.Index()] = user
	}
	use(c.constraint, everybody)
	for _, goal := range c.goals {
		use(goal.state, everybody)
	}
	for i, r := range c.rules {
		use(r.test, everybody)
		for _, f := range r.flips {
			use(f.when, i+1)
		}
	}
	for i, user := range slices.Backward(users) {
		if n := c.graph.Node(term.At(i)); n.Op == term.OpAnd && user != nobody {
			use(n.A, user)
			use(n.B, user)
		}
	}
	return users
}

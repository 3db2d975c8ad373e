package sweep

import (
	"fmt"

	"github.com/fathom/fathom/internal/circuit/bitset"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
)

// compileLabelled returns a circuit whose states have further words, for a label: one bit for each
// atom. The rule that it returns writes the label of a stuttering step, and each action turns that
// into its own. It returns no circuit if proceed says to stop.
func compileLabelled(task engine.Task, atoms []term.Term, proceed func() bool) (*circuit, *rule, error) {
	sys := task.System
	c := newCompiler(sys, chooseKernel(task.Without))
	c.addMoves()
	c.words += max(1, bitset.Words(len(atoms)))
	bit := func(atom int, when wire) flip { return flip{when, c.stateWords + atom/64, 1 << (atom % 64)} }
	next := sys.NextSupport()
	stutter, unchanged := &rule{test: term.True}, c.across(system.Action{}, next)
	for i, atom := range atoms {
		stutter.flips = append(stutter.flips, bit(i, unchanged(atom)))
	}
	c.rules = append(c.rules, stutter)
	for _, r := range c.actions {
		if !proceed() {
			return nil, nil, nil
		}
		if c.graph.Len() > maxLabelledGates {
			return nil, nil, fmt.Errorf("%w: the temporal formulas are too large for sweep", engine.ErrGaveUp)
		}
		taken := c.across(sys.Actions[r.action], next)
		for i, atom := range atoms {
			if differs := c.graph.Xor(taken(atom), unchanged(atom)); differs != term.False {
				r.flips = append(r.flips, bit(i, differs))
			}
		}
	}
	compiled, err := c.finish()
	return compiled, stutter, err
}

// across wires terms over two states to what they say of a step by the action.
func (c *compiler) across(action system.Action, next term.Support) func(term.Term) wire {
	wires := map[term.Term]wire{}
	for _, v := range c.system.Vars {
		wires[v.Next] = c.wire(v.Now)
	}
	for _, write := range action.Writes {
		wires[c.system.Vars[write.Var].Next] = c.wire(write.Value)
	}
	var of func(term.Term) wire
	of = func(t term.Term) wire {
		if !next.Reads(t) {
			return c.wire(t)
		}
		w, ok := wires[t.Plain()]
		if !ok {
			n := c.system.Graph.Node(t)
			if w = of(n.A); w != term.False {
				w = c.graph.And(w, of(n.B))
			}
			wires[t.Plain()] = w
		}
		return w.NotIf(t.Negated())
	}
	return of
}

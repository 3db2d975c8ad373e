package unroll

import (
	"context"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
)

// The optimisations that Task.Without can name.
const (
	// GuardedWrites works out what each write can do while its action's guard holds.
	GuardedWrites = "guarded-writes"
	// OneHotSteps repeats in every state that one member of each one-hot group is true.
	OneHotSteps = "one-hot-steps"
)

// Circuit is a task with what all its unrollings need to know.
type Circuit struct {
	Task   engine.Task
	System *system.System
	// Effects are the writes of each action that can change something.
	Effects [][]Effect

	slots    map[term.Term]slot
	integers bool
	// ctx ends the work of all unrollings.
	ctx context.Context
}

// A slot is the place of a state variable.
type slot struct {
	index int
	next  bool
}

// Effect is a write, with the directions in which it can change its variable. An integer has both.
type Effect struct {
	system.Write
	Rises, Falls bool
}

// NewCircuit analyses the task's system. Its only error is that of ctx.
func NewCircuit(ctx context.Context, task engine.Task) (*Circuit, error) {
	sys := task.System
	c := &Circuit{Task: task, System: sys, slots: make(map[term.Term]slot, 2*len(sys.Vars)), integers: sys.HasIntegers(), ctx: ctx}
	for i, v := range sys.Vars {
		c.slots[v.Now], c.slots[v.Next] = slot{i, false}, slot{i, true}
	}
	prober := sys.Graph.Prober()
	for _, action := range sys.Actions {
		if err := task.Poll(ctx); err != nil {
			return nil, err
		}
		prober.Assuming(action.Guard, func() { c.Effects = append(c.Effects, c.effects(prober, action.Writes)) })
	}
	return c, nil
}

func (c *Circuit) effects(prober *term.Prober, writes []system.Write) []Effect {
	var effects []Effect
	for _, write := range writes {
		effect, now := Effect{write, true, true}, c.System.Vars[write.Var].Now
		if c.Task.Uses(GuardedWrites) && !c.System.Graph.IsInteger(now) {
			effect.Value = prober.Fixed(write.Value)
			prober.Assuming(now.Not(), func() { effect.Rises = prober.Possible(effect.Value) })
			prober.Assuming(now, func() { effect.Falls = prober.Possible(effect.Value.Not()) })
		}
		if effect.Rises || effect.Falls {
			effects = append(effects, effect)
		}
	}
	return effects
}

// Variable is the index of the state variable that a term of the system is, if it is one.
func (c *Circuit) Variable(t term.Term) (int, bool) {
	place, ok := c.slots[t]
	return place.index, ok
}

// Reads lists the state variables, by index, on which the terms of the system depend.
func (c *Circuit) Reads(terms ...term.Term) []int {
	var variables []int
	for _, t := range c.System.Graph.Cone(terms...) {
		if variable, ok := c.Variable(t); ok {
			variables = append(variables, variable)
		}
	}
	return variables
}

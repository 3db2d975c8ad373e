package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// building is the state that an action of this mode assigns to.
func (in *Interpreter) building(m mode) value.State {
	if m&initial != 0 {
		return in.now
	}
	return in.next
}

func (in *Interpreter) blankState() value.State {
	last := len(in.blankStates) - 1
	if last < 0 {
		return make(value.State, len(in.variables))
	}
	state := in.blankStates[last]
	in.blankStates = in.blankStates[:last]
	return state
}

// target is the value that a variable must get, or nil if any will do.
func (in *Interpreter) target(index int) value.Value {
	if in.search == nil || in.search.target == nil || in.intermediate {
		return nil
	}
	return in.search.target[index]
}

// set gives a variable a value, unless that misses the target.
func (in *Interpreter) set(state value.State, index int, v value.Value) bool {
	if target := in.target(index); target != nil && !value.Equal(target, v) {
		return false
	}
	state[index] = v
	in.trail = append(in.trail, index)
	in.unassigned--
	return true
}

// undo takes back the assignments since the trail had the given length.
func (in *Interpreter) undo(m mode, mark int) {
	state := in.building(m)
	for _, index := range in.trail[mark:] {
		state[index] = nil
	}
	in.unassigned += len(in.trail) - mark
	in.trail = in.trail[:mark]
	in.invalidate(m)
}

// invalidate makes stale what was cached from the state under construction.
func (in *Interpreter) invalidate(m mode) {
	in.version = in.newStamp()
	if m&initial != 0 {
		in.view = in.newStamp()
	}
}

func (in *Interpreter) assign(m mode, index int, v value.Value, then test, env *cell) bool {
	mark := len(in.trail)
	if !in.set(in.building(m), index, v) {
		return false
	}
	stop := then(env)
	in.undo(m, mark)
	return stop
}

// assignment compiles `x' = e`, `x' \in S` and `x' \subseteq S`, which are tests if x' has a value or is no variable.
func (in *Interpreter) assignment(e *model.Expr, sc *scope, m mode, then test) test {
	s, variable := in.at(e), in.locate(e.Args[0], sc, m&initial == 0)
	right, whole := in.expression(e.Args[1], sc), in.newClosure(e, sc)
	return func(env *cell) bool {
		index, ok := variable(env).(value.Int)
		switch {
		case !ok || in.building(m)[index] != nil:
			return whole.test(shortCircuit)(env) && then(env)
		case e.Op == model.Equal:
			return in.assign(m, int(index), s.plain(right(env)), then, env)
		case e.Op == model.Subseteq:
			return s.assignEach(m, int(index), s.powerSet(right(env)), then, env)
		}
		return s.assignEach(m, int(index), right(env), then, env)
	}
}

func (s *site) assignEach(m mode, index int, set value.Value, then test, env *cell) bool {
	if target := s.target(index); target != nil {
		return s.has(set, target) && s.assign(m, index, target, then, env)
	}
	assign := func(v value.Value) bool {
		s.tick()
		if s.catching {
			return s.attempt(func(env *cell) bool { return s.assign(m, index, v, then, env) }, env)
		}
		return s.assign(m, index, v, then, env)
	}
	return s.witnessed(set, assign) || s.find(set, assign)
}

// locate compiles the question which variable e stands for, with a prime if that is still wanted.
// The answer is its index as a value, or nil.
func (in *Interpreter) locate(e *model.Expr, sc *scope, wantPrime bool) code {
	switch {
	case e.Op == model.Var && !wantPrime:
		index := value.Value(value.Int(e.Var.Index))
		return func(*cell) value.Value { return index }
	case e.Op == model.Prime && wantPrime:
		return in.locate(e.Args[0], sc, false)
	case !isCall(e, sc):
		return func(*cell) value.Value { return nil }
	}
	c, form := in.newCall(e, sc), 0
	if wantPrime {
		form = 1
	}
	return func(env *cell) value.Value {
		if index := in.mappedIndex(e, in.next); index >= 0 && !wantPrime {
			return value.Int(index)
		}
		a := c.enter(env)
		if a.callee == nil {
			return nil
		}
		if a.callee.asVariable[form] == nil {
			a.callee.asVariable[form] = in.locate(a.callee.body, a.callee.scope, wantPrime)
		}
		index := a.callee.asVariable[form](a.env)
		in.leave(a)
		return index
	}
}

// keep compiles UNCHANGED e in action position.
func (in *Interpreter) keep(e *model.Expr, sc *scope, then test) test {
	indexes, ok := e.Variables(isMapped)
	switch {
	case ok:
		return in.at(e).keepVariables(indexes, then)
	case e.Op == model.Tuple:
		return in.inTurn(e.Args, sc, unchanged, then)
	case isMapped(e):
		return in.keepMapped(e, sc, then)
	case isCall(e, sc):
		return in.callAction(e, sc, unchanged, then)
	}
	return conjunction([]test{in.same(e, sc), then})
}

func (s *site) keepVariables(indexes []int, then test) test {
	differs := func(index int) bool {
		switch {
		case index >= len(s.next) || s.now[index] == nil:
			panic(s.unset(s.variables[index].Name))
		case s.next[index] == nil:
			return !s.set(s.next, index, s.now[index])
		}
		return !s.equal(s.now[index], s.next[index])
	}
	return func(env *cell) bool {
		mark := len(s.trail)
		stop := !slices.ContainsFunc(indexes, differs) && then(env)
		s.undo(0, mark)
		return stop
	}
}

package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// composition compiles A \cdot B. It lists the states that A leads to, and runs B from each.
// A may leave out the variables that B does not read.
func (in *Interpreter) composition(e *model.Expr, sc *scope, then test) test {
	s := in.at(e)
	first, right := in.action(e.Args[0], sc, 0, in.resume), in.action(e.Args[1], sc, 0, in.resume)
	// B catches its own faults, since a branch of A takes back only the assignments to the middle state.
	second := func(env *cell) bool { return in.branch(right, env) }
	// shifted runs an action, and then more, with other states.
	shifted := func(to moment, action, more test, env *cell) bool {
		present, outer := in.moment, in.pending
		in.moment = to
		in.view, in.version = in.newStamp(), in.newStamp()
		in.postpone(more, env)
		stop := action(env)
		in.release(in.pending, outer)
		in.moment, in.pending = present, outer
		in.version = in.newStamp()
		return stop
	}
	return func(env *cell) bool {
		if len(in.next) != len(in.variables) {
			panic(s.fault(source.Unsupported, `\cdot is not supported here: only in a step, and not under an instance's ENABLED`, ""))
		}
		in.nextReads++
		whole, unassigned, middle := in.moment, in.unassigned, in.blankState()
		finish := func(env *cell) bool { return shifted(whole, in.resume, then, env) }
		proceed := func(env *cell) bool {
			rest, unset := whole, in.unassigned
			rest.now, in.unassigned = middle, unassigned
			stop := shifted(rest, second, finish, env)
			in.unassigned = unset
			return stop
		}
		in.unassigned = len(middle)
		stop := shifted(moment{now: whole.now, next: middle, intermediate: true}, first, proceed, env)
		in.unassigned, in.blankStates = unassigned, append(in.blankStates, middle)
		return stop
	}
}

// composes compiles A \cdot B as a test of a step.
func (in *Interpreter) composes(e *model.Expr, sc *scope) test {
	action := in.composition(e, sc, func(*cell) bool { return true })
	return func(env *cell) bool {
		if in.next == nil || slices.Contains(in.next, nil) {
			panic(in.at(e).unset(`the state after \cdot`))
		}
		unassigned, search, catching := in.unassigned, in.search, in.catching
		in.unassigned, in.search, in.catching = 0, nil, false
		holds := action(env)
		in.unassigned, in.search, in.catching = unassigned, search, catching
		return holds
	}
}

package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

func (in *Interpreter) enabled(e *model.Expr, sc *scope) test {
	action, mapped := in.action(e.Args[0], sc, 0, func(*cell) bool { return true }), e.Mapped
	return func(env *cell) bool {
		outer, reads, unassigned, search, catching := in.moment, in.nextReads, in.unassigned, in.search, in.catching
		in.next, in.mapped = append(in.blankState(), make(value.State, len(mapped))...), mapped
		in.version, in.unassigned, in.search, in.catching = in.newStamp(), len(in.next), nil, false
		holds := action(env)
		in.blankStates = append(in.blankStates, in.next[:len(in.variables)])
		in.moment, in.nextReads, in.unassigned, in.search, in.catching = outer, reads, unassigned, search, catching
		return holds
	}
}

// isMapped reports whether some ENABLED may take e for a variable.
func isMapped(e *model.Expr) bool { return e.Op == model.Call && e.Def.Substitution }

// mappedIndex is the place of e in a state, if the innermost ENABLED takes it for a variable there; or -1.
func (in *Interpreter) mappedIndex(e *model.Expr, state value.State) int {
	if len(state) > len(in.variables) {
		if i := slices.Index(in.mapped, e.Def); i >= 0 {
			return len(in.variables) + i
		}
	}
	return -1
}

// orMapped reads a name as a variable where ENABLED makes it one, and as substituted elsewhere.
func (in *Interpreter) orMapped(e *model.Expr, substituted code) code {
	if !isMapped(e) {
		return substituted
	}
	return func(env *cell) value.Value {
		index := in.mappedIndex(e, in.now)
		if index < 0 {
			return substituted(env)
		}
		if in.now[index] == nil {
			panic(in.at(e).unset(e.Def.Name))
		}
		return in.now[index]
	}
}

func (in *Interpreter) keepMapped(e *model.Expr, sc *scope, then test) test {
	s, present, same := in.at(e), in.expression(e, sc), in.same(e, sc)
	substituted := in.callAction(e, sc, unchanged, then)
	return func(env *cell) bool {
		switch index := in.mappedIndex(e, in.next); {
		case index < 0:
			return substituted(env)
		case in.next[index] == nil:
			return in.assign(0, index, s.plain(present(env)), then, env)
		}
		return same(env) && then(env)
	}
}

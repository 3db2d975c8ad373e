package partial

import (
	"fmt"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// recursion measures the recursive calls that are under way.
type recursion struct {
	depth int
	// uncertain counts the calls that were reached under a new condition on the state.
	uncertain int
	path      *sym.Path
}

// A recursion may go deeper than the unfolding while it has made only this many times as many calls
// in all, so that one that does not branch goes far at once.
const narrowRecursion = 8

// recurse runs one level of a recursion, unless no state gets there or the unfolding ends there.
func (v *Evaluator) recurse(body func()) {
	outer := v.recursion
	inner := recursion{outer.depth + 1, outer.uncertain, v.Path()}
	if outer.depth == 0 {
		v.uncertainCalls = 0
	} else if inner.path != outer.path {
		inner.uncertain++
		v.uncertainCalls++
		if !v.PathIsPossible() {
			v.uses |= usesPath
			return
		}
	}
	switch {
	case inner.depth > maxDepth:
		v.giveUp(fmt.Sprintf("this recursion goes deeper than the limit of %d calls", maxDepth))
	case inner.uncertain > v.Unfolding && v.uncertainCalls > narrowRecursion*v.Unfolding:
		v.uses, v.CutShort = v.uses|usesPath, true
		v.Refuse(term.True, "how deep this recursion goes depends on the state, and it may go deeper than it can be unfolded")
	default:
		v.recursion = inner
		body()
		v.recursion = outer
	}
}

func (v *Evaluator) expansionValue(x expansion) *sym.Value {
	if !x.isRecursive() {
		return v.value(x.expr, x.scope)
	}
	result := v.Undefined()
	v.recurse(func() { result = v.value(x.expr, x.scope) })
	return result
}

func (v *Evaluator) reference(e *model.Expr, s scope) *sym.Value {
	b := s.lookup(e.Local)
	switch {
	case b.value != nil:
		return b.value
	case len(e.Args) == 0:
		return v.remembered(&b.memos, s, func() *sym.Value { return v.expansionValue(expansion{b.expr, s.in(b.env), b.def}) })
	}
	return v.call(b.def, b.env, e.Args, s)
}

// call applies a definition, and remembers the result if the arguments are values at hand.
func (v *Evaluator) call(def *model.Def, env *binding, args []*model.Expr, s scope) *sym.Value {
	x := expansion{def.Body, v.enter(def, env, args, s), def}
	key := memoKey{expr: def.Body, env: env}
	if len(args) > len(key.args) || def.Body.Closed && def.Body.Level == model.ConstantLevel {
		return v.expansionValue(x)
	}
	for i, b := 0, x.scope.env; i < len(args); i, b = i+1, b.outer {
		if key.args[i] = b.value; b.value == nil {
			return v.expansionValue(x)
		}
	}
	return v.remembered(v.memosOf(key), s, func() *sym.Value { return v.expansionValue(x) })
}

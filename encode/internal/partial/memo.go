package partial

import (
	"math/bits"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/tla/model"
)

// uses says what an evaluation has depended on. Levels cannot tell, since they count parameters as constants.
type uses uint8

const (
	usesNow  uses = 1 << iota
	usesNext      // the state after
	usesPath      // a recursion was cut off, which holds only on the path where that happened
	usesUnassigned
)

// reads has a bit for each variable that an evaluation has read, in either state.
type reads uint64

// readsAll stands for the variables beyond the bits, and for a use of a state as a whole.
const readsAll reads = 1 << 63

func readOf(variable int) reads { return 1 << min(variable, 63) }

// agree reports whether the variables that were read have the same values in both states.
func (r reads) agree(x, y *State) bool {
	if x == y || r&readsAll != 0 || len(x.mapped)+len(y.mapped) > 0 {
		return x == y
	}
	for ; r != 0; r &= r - 1 {
		if variable := bits.TrailingZeros64(uint64(r)); variable >= len(x.Values) || x.Values[variable] != y.Values[variable] {
			return false
		}
	}
	return true
}

// A memoKey is an expression in an environment, with the values of up to three further names.
type memoKey struct {
	expr *model.Expr
	env  *binding
	args [3]*sym.Value
}

type memo struct {
	value     *sym.Value
	faults    sym.Faults
	uses      uses
	reads     reads
	now, next *State
	path      *sym.Path
}

// memos holds the first result of an expression, which is most often for the current state, and the latest.
type memos struct{ first, latest *memo }

func (v *Evaluator) applies(m *memo, s scope) bool {
	if m == nil {
		return false
	}
	depends := m.uses
	if len(s.now.mapped)+len(s.next.mapped) > 0 {
		// What was a constant elsewhere may be a variable here.
		depends |= usesNow | usesNext
	}
	return (depends&usesNow == 0 || m.reads.agree(m.now, s.now)) && (depends&usesNext == 0 || m.reads.agree(m.next, s.next)) &&
		(depends&usesPath == 0 || v.Path().Extends(m.path))
}

func (v *Evaluator) memosOf(key memoKey) *memos {
	known := v.memos[key]
	if known == nil {
		known = &memos{}
		v.memos[key] = known
	}
	return known
}

// remembered returns what compute does, and raises the same faults.
func (v *Evaluator) remembered(known *memos, s scope, compute func() *sym.Value) *sym.Value {
	m := known.latest
	if v.applies(known.first, s) {
		m = known.first
	} else if !v.applies(m, s) {
		m = &memo{now: s.now, next: s.next, path: v.Path()}
		outer := v.reads
		v.reads = 0
		m.uses = v.tracking(func() { m.faults = v.Capture(func() { m.value = compute() }) })
		m.reads, v.reads = v.reads, outer
		if known.latest = m; known.first == nil {
			known.first = m
		}
	}
	v.uses, v.reads = v.uses|m.uses, v.reads|m.reads
	v.Raise(m.faults)
	return m.value
}

// tracking returns what body uses, without adding it to what the caller does.
func (v *Evaluator) tracking(body func()) uses {
	outer := v.uses
	v.uses = 0
	body()
	inner := v.uses
	v.uses = outer
	return inner
}

// constant evaluates a closed constant expression once.
func (v *Evaluator) constant(e *model.Expr, s scope) *sym.Value {
	return v.remembered(v.memosOf(memoKey{expr: e}), s, func() (result *sym.Value) {
		if known, ok := v.constants[e]; ok {
			return v.Of(known)
		}
		faults := v.Capture(func() { result = v.compute(e, s) })
		// Constants has no room for the path, or anything else, on which a value may depend.
		if v.Raise(faults); faults == (sym.Faults{}) && result.Const != nil && v.uses == 0 {
			v.constants[e] = result.Const
		}
		return result
	})
}

func (v *Evaluator) literal(e *model.Expr) *sym.Value { return v.Of(e.Value) }

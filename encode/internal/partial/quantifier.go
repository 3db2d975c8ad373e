package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// A quantifier over fewer members than this is simply evaluated for each.
const manyMembers = 24

// A quantifier is one whose members are being tried.
type quantifier struct {
	*Evaluator
	expr    *model.Expr
	scope   scope
	inOrder bool
	// undecided is the condition that no member so far has settled the result.
	undecided term.Term
}

func (v *Evaluator) quantifier(e *model.Expr, s scope) term.Term {
	q := quantifier{Evaluator: v, expr: e, scope: s, inOrder: true, undecided: term.True}
	ranges := v.ranges(e.Bounds, s)
	if !v.watches(e) && countCombinations(ranges) >= manyMembers {
		q.narrow(ranges)
	}
	for _, members := range ranges {
		q.inOrder = q.inOrder && (members.IsOrdered() || len(members) == 1)
	}
	if q.inOrder && v.watches(e) {
		return v.guardedQuantifier(e, s, ranges)
	}
	faults := v.Capture(func() {
		if last := len(ranges) - 1; len(ranges[last]) >= manyMembers {
			v.combinations(ranges[:last], func(when term.Term, members []*sym.Value) bool { return q.tryRow(when, members, ranges[last]) })
			return
		}
		v.combinations(ranges, func(when term.Term, members []*sym.Value) bool {
			q.try(when, members)
			return !q.isOver()
		})
	})
	if !q.inOrder {
		v.At = e.Span
		v.Refuse(v.Graph.And(faults.Error, q.undecided.Not()), "the result depends on the order of this set's members, which have too many possible values to sort")
	}
	v.Raise(faults)
	return negatedIf(e.Op == model.Exists, q.undecided)
}

func countCombinations(ranges []sym.Table) float64 {
	n := 1.0
	for _, members := range ranges {
		n *= float64(len(members))
	}
	return n
}

func (q *quantifier) isOver() bool { return q.inOrder && q.undecided == term.False }

// try reports whether the members were tried, and were found never to settle the result, in any state.
func (q *quantifier) try(when term.Term, members []*sym.Value) (irrelevant bool) {
	g, reached := q.Graph, when
	if q.inOrder {
		reached = g.And(q.undecided, when)
	}
	q.Under(reached, func() {
		passes := term.False
		used := q.tracking(func() {
			passes = negatedIf(q.expr.Op == model.Exists, q.truth(q.expr.Args[0], q.bindAll(q.expr.Bounds, members, q.scope)))
		})
		q.uses |= used
		q.undecided, irrelevant = g.And(q.undecided, g.Implies(when, passes)), passes == term.True && used == 0 && !q.HasFaults()
	})
	return irrelevant
}

// A sieve lists the members of a quantifier's last set that can matter, given the values of all other names.
// Of the pairs of messages that an invariant compares, few have anything to do with each other.
type sieve struct {
	members  sym.Table
	relevant []int32
}

// tryRow tries each member of the last set, together with these of the others.
func (q *quantifier) tryRow(when term.Term, others []*sym.Value, last sym.Table) bool {
	members := append(slices.Clip(others), nil)
	tryAt := func(i int32) (irrelevant bool) {
		members[len(others)] = last[i].Key
		return !q.isOver() && q.try(q.Graph.And(when, last[i].When), members)
	}
	key, cacheable := q.sieveKey(others)
	if known, ok := q.sieves[key]; cacheable && ok && known.members.HasKeysOf(last) {
		for _, i := range known.relevant {
			tryAt(i)
		}
		return !q.isOver()
	}
	found := sieve{members: last}
	for i := range int32(len(last)) {
		if !tryAt(i) {
			found.relevant = append(found.relevant, i)
		}
	}
	if cacheable {
		q.sieves[key] = found
	}
	return !q.isOver()
}

// sieveKey holds the value of each name in the body but the last bound one, if there is room for them.
func (q *quantifier) sieveKey(others []*sym.Value) (key memoKey, ok bool) {
	values := slices.Clone(others)
	for _, local := range q.freeLocals(q.expr) {
		values = append(values, q.scope.lookup(local).value)
	}
	key.expr = q.expr
	return key, copy(key.args[:], values) == len(values) && !slices.Contains(values, nil) && len(q.scope.now.mapped)+len(q.scope.next.mapped) == 0
}

// freeLocals lists the names that an expression uses and does not bind.
func (v *Evaluator) freeLocals(e *model.Expr) []*model.Local {
	free, known := v.free[e]
	if known || e.Closed {
		return free
	}
	if e.Op == model.Ref {
		free = append(free, e.Local)
	}
	binds := e.Binds()
	for _, child := range e.Children() {
		for _, local := range v.freeLocals(child) {
			if !slices.Contains(binds, local) && !slices.Contains(free, local) {
				free = append(free, local)
			}
		}
	}
	v.free[e] = free
	return free
}

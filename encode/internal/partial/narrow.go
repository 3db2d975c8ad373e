package partial

import (
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/model"
)

// A narrowing is \A m \in S : m \in pool /\ P => Q, or \E m \in S : m \in pool /\ P, with the guards taken out of its body.
type narrowing struct {
	// pools has the set of the guard for each bound name, or nil.
	pools []*model.Expr
	// passed are the sets of the inner quantifiers through which a guard was moved.
	passed []*model.Expr
	expr   *model.Expr
}

// narrow makes a guarded quantifier range over the members of its pools, unless that could hide a fault.
func (q *quantifier) narrow(ranges []sym.Table) {
	n := q.narrowingOf(q.expr)
	if n == nil {
		return
	}
	narrowed := slices.Clone(ranges)
	faults := q.Capture(func() {
		for _, set := range n.passed {
			q.List(q.set(set, q.scope))
		}
		for i, pool := range n.pools {
			if pool == nil {
				continue
			}
			all, members := q.set(q.expr.Bounds[i].Set, q.scope), q.set(pool, q.scope)
			if members.IsLazy() {
				q.Fail(term.True) // it may be larger than the set itself
				return
			}
			narrowed[i] = q.List(q.Filter(members, func(member *sym.Value) term.Term { return q.Has(all, member) }).Set)
		}
	})
	if faults == (sym.Faults{}) {
		copy(ranges, narrowed)
		q.expr = n.expr
	}
}

// narrowingOf is nil for a quantifier that has no guard.
func (v *Evaluator) narrowingOf(e *model.Expr) *narrowing {
	n, known := v.narrowings[e]
	if known {
		return n
	}
	unguarded := *e
	n = &narrowing{pools: make([]*model.Expr, len(e.Bounds)), expr: &unguarded}
	unguarded.Args = []*model.Expr{n.strip(v, e.Args[0], e.Binds())}
	if !slices.ContainsFunc(n.pools, func(pool *model.Expr) bool { return pool != nil }) {
		n = nil
	}
	v.narrowings[e] = n
	return n
}

// strip takes the guards out of a body, which stands where these names are bound.
func (n *narrowing) strip(v *Evaluator, body *model.Expr, bound []*model.Local) *model.Expr {
	isFixed := func(set *model.Expr) bool {
		return set != nil && !slices.ContainsFunc(v.freeLocals(set), func(local *model.Local) bool { return slices.Contains(bound, local) })
	}
	stripped := *body
	stripped.Args = slices.Clone(body.Args)
	switch op := n.expr.Op; {
	case body.Op == op && !v.watches(body) && !slices.ContainsFunc(body.Bounds, func(b model.Bound) bool { return b.Tuple || !isFixed(b.Set) }):
		for _, inner := range body.Bounds {
			n.passed = append(n.passed, inner.Set)
		}
		stripped.Args[0] = n.strip(v, body.Args[0], slices.Concat(bound, body.Binds()))
	case op == model.Forall && body.Op == model.Implies:
		stripped.Args[0] = n.stripConjuncts(body.Args[0], isFixed)
	case op == model.Exists:
		return n.stripConjuncts(body, isFixed)
	default:
		return body
	}
	return &stripped
}

// stripConjuncts looks only at the leading tests of membership, since a conjunct before a guard may fail.
func (n *narrowing) stripConjuncts(e *model.Expr, isFixed func(*model.Expr) bool) *model.Expr {
	rest := e.Conjuncts()
	for ; len(rest) > 0 && rest[0].Op == model.In && rest[0].Args[0].Op == model.Ref && isFixed(rest[0].Args[1]); rest = rest[1:] {
		at := slices.IndexFunc(n.expr.Bounds, func(b model.Bound) bool { return !b.Tuple && b.Locals[0] == rest[0].Args[0].Local })
		if at < 0 || n.pools[at] != nil {
			break
		}
		n.pools[at] = rest[0].Args[1]
	}
	return model.Build(model.And, e.Span, rest...)
}

package sym

import (
	"fmt"

	"github.com/fathom/fathom/encode/internal/number"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Builder makes the Values of one graph, and collects the faults of the operators that it applies.
type Builder struct {
	Graph   *term.Graph
	Numbers number.Calculator
	Prober  *term.Prober
	Names   *value.Names

	// At is the expression being evaluated, for messages.
	At source.Span
	// Refusals are the constructs that could not be encoded, one for each place.
	Refusals source.Diagnostics
	// Watch is called during long operations. It may panic to end them.
	Watch func()

	faults Faults
	path   *Path

	// paths assumes nothing, unlike Prober: what is cut off on a path is cached with that path alone.
	paths        *term.Prober
	keepsRecords bool

	made               int
	constants          map[uint64][]*Value
	equalities         map[[2]*Value]term.Term
	applications       map[application]*Value
	undefined, no, yes *Value
}

// Faults are the conditions under which an evaluation has no value.
type Faults struct {
	// Error is where TLC would stop with an error.
	Error term.Term
	// Escape is where the encoding cannot tell the value.
	Escape term.Term
	// Order is no fault of the value: it is where a permutation of symmetric values may change the outcome.
	Order term.Term
}

// Map changes each of the conditions.
func (f Faults) Map(change func(term.Term) term.Term) Faults {
	return Faults{change(f.Error), change(f.Escape), change(f.Order)}
}

// Path is the conjunction of the conditions under which evaluation has got here. Nil is True.
type Path struct {
	condition term.Term
	outer     *Path
}

// Extends reports whether p has all of the conditions of outer.
func (p *Path) Extends(outer *Path) bool {
	for ; p != outer; p = p.outer {
		if p == nil {
			return false
		}
	}
	return true
}

// NewBuilder returns a builder with a new graph.
func NewBuilder(names *value.Names, watch func()) *Builder {
	graph := term.NewGraph()
	b := &Builder{
		Graph: graph, Numbers: number.Calculator{Graph: graph}, Prober: graph.Prober(), paths: graph.Prober(), Names: names, Watch: watch,
		constants: map[uint64][]*Value{}, equalities: map[[2]*Value]term.Term{}, applications: map[application]*Value{},
	}
	b.undefined, b.no, b.yes = b.fresh(Parts{}), b.Of(value.Bool(false)), b.Of(value.Bool(true))
	return b
}

// Fail raises an evaluation error where the condition holds.
func (b *Builder) Fail(condition term.Term) { b.Raise(Faults{Error: condition}) }

// Raise adds faults. Where one has been raised already, the earlier one stands.
func (b *Builder) Raise(f Faults) {
	if f == (Faults{}) {
		return
	}
	g, old := b.Graph, b.faults
	b.faults.Error = g.Or(old.Error, g.And(f.Error, old.Escape.Not()))
	b.faults.Escape = g.Or(old.Escape, g.And(f.Escape, old.Error.Not()))
	b.faults.Order = g.Or(old.Order, f.Order)
	if b.Sound(b.faults) == term.False {
		// Nothing after this matters, and a recursion on undefined values would never end.
		b.path = &Path{term.False, b.path}
	}
}

// HasFaults reports whether any fault has been raised since the innermost Capture or Under began.
func (b *Builder) HasFaults() bool { return b.faults != (Faults{}) }

// Refuse records that the current expression cannot be encoded where the condition holds.
func (b *Builder) Refuse(condition term.Term, reason string) {
	if condition == term.False {
		return
	}
	b.Raise(Faults{Escape: condition})
	for _, known := range b.Refusals {
		if known.Span == b.At {
			return
		}
	}
	b.Refusals = append(b.Refusals, &source.Diagnostic{Class: source.Unsupported, Span: b.At, Message: reason})
}

func (b *Builder) refuseTooMany(what string, limit int) {
	b.Refuse(term.True, fmt.Sprintf("%s has more than %d possible values, too many to list", what, limit))
}

// Capture runs body and returns its faults instead of raising them.
func (b *Builder) Capture(body func()) Faults {
	outer, path := b.faults, b.path
	b.faults = Faults{}
	body()
	inner := b.faults
	b.faults, b.path = outer, path
	return inner
}

// Under runs body as if only where the condition holds, and not at all if it is False.
func (b *Builder) Under(condition term.Term, body func()) {
	switch condition {
	case term.False:
	case term.True:
		body()
	default:
		b.path = &Path{condition, b.path}
		faults := b.Capture(body)
		b.path = b.path.outer
		b.Raise(b.Restrict(faults, condition))
	}
}

// Restrict keeps the faults where the condition holds.
func (b *Builder) Restrict(f Faults, condition term.Term) Faults {
	return Faults{b.Graph.And(condition, f.Error), b.Graph.And(condition, f.Escape), b.Graph.And(condition, f.Order)}
}

// Either joins the faults of evaluations of which neither stops the other.
func (b *Builder) Either(x, y Faults) Faults {
	return Faults{b.Graph.Or(x.Error, y.Error), b.Graph.Or(x.Escape, y.Escape), b.Graph.Or(x.Order, y.Order)}
}

// Sound is the condition that neither fault occurs.
func (b *Builder) Sound(f Faults) term.Term { return b.Graph.Or(f.Error, f.Escape).Not() }

// Path is the current path.
func (b *Builder) Path() *Path { return b.path }

// PathIsPossible reports whether the conditions of the current path may hold together.
func (b *Builder) PathIsPossible() bool {
	all := term.True
	for p := b.path; p != nil; p = p.outer {
		all = b.Graph.And(p.condition, all)
	}
	return b.paths.Possible(all)
}

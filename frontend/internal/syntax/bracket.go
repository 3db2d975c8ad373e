package syntax

import (
	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

// The forms that share an opening bracket are told apart after their first expression, so that
// nothing is parsed twice.

func (p *parser) braces() *Expr {
	opening := p.take().Span
	e := &Expr{Kind: Set}
	if !p.at("}") {
		e.Args = list(p, p.expr)
	}
	if len(e.Args) == 1 && p.accept(":") {
		if bound, ok := asBound(e.Args[0]); ok {
			e.Kind, e.Bounds, e.Args[0] = Filter, []Bound{bound}, p.expr()
		} else {
			e.Kind, e.Bounds = Image, list(p, p.bound)
		}
	}
	p.close("}", opening)
	e.Span = p.since(opening)
	return e
}

// asBound reads `x \in S` or `<<x, y>> \in S` as a Bound.
func asBound(e *Expr) (Bound, bool) {
	sides, ok := e.Operands(`\in`)
	if !ok || len(sides) != 2 {
		return Bound{}, false
	}
	bound, members := Bound{Tuple: sides[0].Kind == Tuple, Set: sides[1]}, sides[:1]
	if bound.Tuple {
		members = sides[0].Args
	}
	for _, member := range members {
		name, ok := member.Bare()
		if !ok {
			return Bound{}, false
		}
		bound.Names = append(bound.Names, name)
	}
	return bound, len(members) > 0
}

func (p *parser) angles() *Expr {
	opening := p.take().Span
	var args []*Expr
	if !p.at(">>") {
		args = list(p, p.expr)
	}
	if len(args) == 1 && p.accept(">>_") {
		return p.subscripted(AngleAction, opening, args[0])
	}
	p.close(">>", opening)
	return p.node(Tuple, opening, args...)
}

func (p *parser) subscripted(kind Kind, opening source.Span, action *Expr) *Expr {
	defer p.restoreDepth(p.depth)
	p.descend()
	return p.node(kind, opening, action, p.primary())
}

func (p *parser) brackets() *Expr {
	opening := p.take().Span
	var e *Expr
	switch named := p.token().Kind == scan.Identifier; {
	case named && p.peek(1).Is("|->"):
		e = &Expr{Kind: Record, Fields: p.fields("|->")}
	case named && p.peek(1).Is(":"):
		e = &Expr{Kind: RecordSet, Fields: p.fields(":")}
	case named && p.peek(1).Is(","):
		e = p.mapping(list(p, p.bound))
	default:
		first := p.expr()
		if p.accept("]_") {
			return p.subscripted(BoxAction, opening, first)
		}
		e = p.functionForm(first)
	}
	p.close("]", opening)
	e.Span = p.since(opening)
	return e
}

func (p *parser) functionForm(first *Expr) *Expr {
	if p.accept("->") {
		return &Expr{Kind: FunctionSet, Args: []*Expr{first, p.expr()}}
	}
	if p.accept("EXCEPT") {
		return &Expr{Kind: Except, Args: []*Expr{first}, Updates: list(p, p.update)}
	}
	bound, ok := asBound(first)
	if !ok {
		p.unexpected("`->`, `EXCEPT` or `]_`")
	}
	return p.mapping(p.moreBounds(bound))
}

func (p *parser) mapping(bounds []Bound) *Expr {
	p.expect("|->")
	return &Expr{Kind: Mapping, Bounds: bounds, Args: []*Expr{p.expr()}}
}

func (p *parser) fields(separator string) []Field {
	return list(p, func() Field {
		name := p.identifier()
		p.expect(separator)
		return Field{name, p.expr()}
	})
}

func (p *parser) update() Update {
	p.expect("!")
	path := []*Expr{p.key()}
	for p.at("[") || p.at(".") {
		path = append(path, p.key())
	}
	p.expect("=")
	return Update{path, p.expr()}
}

package syntax

import (
	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

// node builds an expression that runs from start to the last token taken.
func (p *parser) node(kind Kind, start source.Span, args ...*Expr) *Expr {
	return &Expr{Kind: kind, Span: p.since(start), Args: args}
}

func (p *parser) call(name Name, args ...*Expr) *Expr {
	return &Expr{Kind: Call, Span: p.since(name.Span), Path: []Selector{{name, args}}}
}

func (p *parser) primary() *Expr {
	switch p.token().Kind {
	case scan.Identifier:
		return p.path(p.take())
	case scan.Step:
		if p.peek(1).Is("!") {
			return p.path(p.take())
		}
		return p.call(p.take())
	case scan.Number:
		return p.literal(Number)
	case scan.Decimal:
		return p.literal(Decimal)
	case scan.String:
		return p.literal(String)
	case scan.Keyword, scan.Symbol:
		return p.compound()
	default:
		p.unexpected("an expression")
		return nil
	}
}

func (p *parser) literal(kind Kind) *Expr {
	token := p.take()
	return &Expr{Kind: kind, Span: token.Span, Text: token.Text}
}

func (p *parser) compound() *Expr {
	switch p.token().Text {
	case "@":
		return p.literal(At)
	case "(":
		return p.parenthesis()
	case "{":
		return p.braces()
	case "[":
		return p.brackets()
	case "<<":
		return p.angles()
	case "IF":
		return p.conditional()
	case "CASE":
		return p.cases()
	case "LET":
		return p.let()
	case "LAMBDA":
		return p.lambda()
	case `\A`, `\E`, `\AA`, `\EE`, "CHOOSE":
		return p.quantifier()
	case "WF_":
		return p.fairness(WeakFair)
	case "SF_":
		return p.fairness(StrongFair)
	}
	p.unexpected("an expression")
	return nil
}

func (p *parser) parenthesis() *Expr {
	afterMinus := p.next > 0 && p.tokens[p.next-1].Is("-")
	opening := p.take().Span
	args := []*Expr{p.expr()}
	if afterMinus && p.accept(",") {
		args = append(args, p.expr())
	}
	p.close(")", opening)
	return p.node(Parenthesis, opening, args...)
}

func (p *parser) conditional() *Expr {
	start, condition := p.take().Span, p.expr()
	p.expect("THEN")
	then := p.expr()
	p.expect("ELSE")
	return p.node(If, start, condition, then, p.expr())
}

func (p *parser) cases() *Expr {
	start := p.take().Span
	var args []*Expr
	for more := true; more; more = len(args)%2 == 0 && p.accept("[]") {
		if len(args) == 0 || !p.accept("OTHER") {
			args = append(args, p.expr())
		}
		p.expect("->")
		args = append(args, p.expr())
	}
	return p.node(Case, start, args...)
}

func (p *parser) let() *Expr {
	start := p.take().Span
	var units []*Unit
	for len(units) == 0 || !p.accept("IN") {
		switch {
		case p.accept("RECURSIVE"):
			units = append(units, p.declarations(Recursive, p.param)...)
		case len(units) > 0 && p.token().Kind != scan.Identifier && !operatorOf(p.token()).isPrefix():
			p.unexpected("`IN` or another definition")
		default:
			units = append(units, p.definition())
		}
	}
	e := p.node(Let, start, p.expr())
	e.Units = units
	return e
}

func (p *parser) lambda() *Expr {
	start, params := p.take().Span, list(p, p.plainParam)
	p.expect(":")
	e := p.node(Lambda, start, p.expr())
	e.Params = params
	return e
}

func (p *parser) quantifier() *Expr {
	keyword, bounds := p.take(), p.binders()
	if keyword.Text == "CHOOSE" && (len(bounds) > 1 || len(bounds[0].Names) > 1 && !bounds[0].Tuple) {
		p.fail(p.since(keyword.Span), "CHOOSE binds one name or one tuple", `Write CHOOSE <<x, y>> \in S \X T : ...`)
	}
	p.expect(":")
	e := p.node(Quantifier, keyword.Span, p.expr())
	e.Text, e.Bounds = keyword.Text, bounds
	return e
}

// binders parses bounds, or names that range over everything.
func (p *parser) binders() []Bound {
	first := p.pattern()
	if !p.accept(`\in`) {
		return []Bound{first}
	}
	first.Set = p.expr()
	return p.moreBounds(first)
}

func (p *parser) moreBounds(first Bound) []Bound {
	if !p.accept(",") {
		return []Bound{first}
	}
	return append([]Bound{first}, list(p, p.bound)...)
}

func (p *parser) bound() Bound {
	bound := p.pattern()
	p.expect(`\in`)
	bound.Set = p.expr()
	return bound
}

func (p *parser) pattern() Bound {
	opening := p.here()
	tuple := p.accept("<<")
	names := list(p, p.identifier)
	if tuple {
		p.close(">>", opening)
	}
	return Bound{Names: names, Tuple: tuple}
}

func (p *parser) fairness(kind Kind) *Expr {
	defer p.restoreDepth(p.depth)
	p.descend()
	start, subscript := p.take().Span, p.primary()
	if subscript.Kind != Call || p.at("(") {
		opening := p.here()
		p.expect("(")
		action := p.expr()
		p.close(")", opening)
		return p.node(kind, start, action, subscript)
	}
	// In WF_vars(A), the action has been read as an argument of vars.
	last := &subscript.Path[len(subscript.Path)-1]
	if len(last.Args) != 1 {
		p.fail(p.since(start), "a fairness condition takes one action", "Write WF_vars(Action).")
	}
	action := last.Args[0]
	last.Args, subscript.Span.End = nil, last.Name.Span.End
	return p.node(kind, start, action, subscript)
}

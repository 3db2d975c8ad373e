package syntax

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/scan"
)

func (p *parser) expr() *Expr { return p.operand(nil) }

// operand parses as much as belongs to the operator on its left, if there is one.
func (p *parser) operand(left *operator) *Expr {
	defer p.restoreDepth(p.depth)
	p.descend()
	e := p.unary(left)
	for {
		op := operatorOf(p.token())
		if p.at("[") || p.at(".") {
			op = selection
		}
		if op == nil || op.isPrefix() || left != nil && left.outranks(op) {
			return e
		}
		if left != nil && left.high >= op.low {
			p.fail(p.here(), fmt.Sprintf("`%s` after `%s` is ambiguous, as neither binds tighter", op.name, left.name), "Add parentheses.")
		}
		p.descend()
		e = p.continuation(e, op)
	}
}

// continuation applies the next token, an infix or postfix operator, to e.
func (p *parser) continuation(e *Expr, op *operator) *Expr {
	if op == selection {
		key := p.key()
		return p.node(Index, e.Span, e, key)
	}
	name, args := p.take(), []*Expr{e}
	if op.isInfix() {
		args = append(args, p.operand(op))
	}
	if op.name != `\X` {
		return &Expr{Kind: Call, Span: p.since(e.Span), Path: []Selector{{name, args}}}
	}
	if e.Kind == Product {
		args = slices.Concat(e.Args, args[1:])
	}
	return p.node(Product, e.Span, args...)
}

// key parses .name, [a] or [a, b], as the one value that it selects.
func (p *parser) key() *Expr {
	opening := p.here()
	if p.accept(".") {
		if kind := p.token().Kind; kind != scan.Identifier && kind != scan.Keyword {
			p.unexpected("the name of a field")
		}
		field := p.take().Span
		return &Expr{Kind: String, Span: field, Text: field.Text()}
	}
	p.expect("[")
	args := list(p, p.expr)
	p.close("]", opening)
	if len(args) == 1 {
		return args[0]
	}
	return p.node(Tuple, opening, args...)
}

func (p *parser) unary(left *operator) *Expr {
	op := operatorOf(p.token())
	switch {
	case op == nil:
		return p.labelled(p.primary(), left)
	case p.peek(1).Is(",") || p.peek(1).Is(")"):
		return p.call(p.take())
	case p.atBullet():
		return p.bullets()
	case op.name == "-":
		return p.minus()
	case op.isPrefix():
		name := p.take()
		return p.call(name, p.operand(op))
	case !p.peek(1).Is("(") && !p.peek(1).Is("!") && !p.peek(1).Is("!!"):
		p.unexpected("an expression")
	}
	return p.path(p.take())
}

// minus parses -a, and -(a, b), which is another way to write a - b.
func (p *parser) minus() *Expr {
	name := p.take()
	e := p.operand(operators[negation])
	if e.Kind == Parenthesis && len(e.Args) == 2 {
		return p.call(name, e.Args...)
	}
	name.Text = negation
	return p.call(name, e)
}

func (p *parser) atBullet() bool { return p.at(`/\`) || p.at(`\/`) }

func (p *parser) bullets() *Expr {
	bullet, outer := p.token(), p.bulletColumn
	e := &Expr{Kind: Bullets, Span: p.here(), Text: bullet.Text}
	p.bulletColumn = bullet.Column
	for p.peek(0).Is(bullet.Text) && p.peek(0).Column == bullet.Column {
		p.take()
		e.Args = append(e.Args, p.expr())
	}
	p.bulletColumn, e.Span = outer, p.since(e.Span)
	return e
}

// labelled reads e as a label if :: follows it.
func (p *parser) labelled(e *Expr, left *operator) *Expr {
	if !p.accept("::") {
		return e
	}
	if e.Kind != Call || len(e.Path) != 1 {
		p.fail(e.Span, "a label is a name, perhaps with parameters", "")
	}
	label := &Expr{Kind: Label, Text: e.Path[0].Name.Text}
	for _, arg := range e.Path[0].Args {
		label.Params = append(label.Params, Param{Name: p.bareName(arg)})
	}
	body := p.expr()
	if left != nil && body.Kind == Call && len(body.Path[0].Args) == 2 {
		if op := operators[body.Path[0].Name.Text]; op != nil && left.high >= op.low {
			p.fail(e.Span, "this label changes how the operators around it group", "Add parentheses.")
		}
	}
	label.Span, label.Args = p.since(e.Span), []*Expr{body}
	return label
}

func (p *parser) bareName(e *Expr) Name {
	name, ok := e.Bare()
	if !ok {
		p.fail(e.Span, "expected a name", "")
	}
	return name
}

// path parses the arguments and the selectors that follow a name.
func (p *parser) path(first Name) *Expr {
	e := &Expr{Kind: Call, Path: []Selector{{first, p.arguments()}}}
	for {
		switch {
		case p.at("!!") && p.peek(1).Is("!") && p.peek(1).Start == p.peek(0).End:
			// A!!!(x, y) is A ! !! (x, y), which the scanner cannot know.
			start := p.take().Span
			p.take()
			e.Path = append(e.Path, Selector{Name{"!!", p.since(start)}, p.arguments()})
		case p.accept("!"):
			e.Path = append(e.Path, p.selector())
		default:
			e.Span = p.since(first.Span)
			return e
		}
	}
}

func (p *parser) selector() Selector {
	switch {
	case p.at("("):
		return Selector{Name{Span: p.here()}, p.arguments()}
	case p.token().Kind == scan.Number || p.at("<<") || p.at(">>") || p.at(":") || p.at("@"):
		return Selector{Name: p.take()}
	}
	return Selector{p.nameOrOperator(), p.arguments()}
}

func (p *parser) arguments() []*Expr {
	opening := p.here()
	if !p.accept("(") {
		return nil
	}
	args := list(p, p.expr)
	p.close(")", opening)
	return args
}

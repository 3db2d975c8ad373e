package syntax

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

func (p *parser) outermostModule() *Module {
	if p.token().Kind == scan.End {
		p.fail(p.here(), "there is no module in this file", "A module starts with a line such as `---- MODULE Name ----`.")
	}
	module := p.module()
	module.End = p.here().Start
	module.Imports = slices.DeleteFunc(append(p.extended, p.instantiated...), func(n Name) bool { return p.submodules[n.Text] })
	module.Words = make([]string, 0, len(p.tokens)/2)
	for _, token := range p.tokens {
		if token.Kind == scan.Identifier || token.Kind == scan.Keyword || token.Kind == scan.Number {
			module.Words = append(module.Words, p.spanOf(token).Text())
		}
		if token.Kind == scan.String {
			module.Strings = append(module.Strings, token.Text)
		}
	}
	return module
}

func (p *parser) module() *Module {
	defer p.restoreDepth(p.depth)
	p.descend()
	p.expect(scan.Rule)
	p.expect("MODULE")
	module := &Module{Name: p.identifier()}
	p.expect(scan.Rule)
	if p.accept("EXTENDS") {
		module.Extends = list(p, p.identifier)
		p.extended = append(p.extended, module.Extends...)
	}
	for last := -1; !p.accept(scan.ModuleEnd); {
		switch {
		case p.token().Kind == scan.End:
			fault := &source.Diagnostic{Span: module.Name.Span, Message: "module " + module.Name.Text + " is never closed", Hint: "End it with a line of at least four `=`."}
			if !p.lenient {
				panic(fault)
			}
			p.faults = append(p.faults, fault)
			return module
		case p.lenient:
			last = p.lenientUnits(module, last)
		default:
			module.Units = append(module.Units, p.spannedUnits()...)
		}
	}
	return module
}

func (p *parser) spannedUnits() []*Unit {
	start := p.here()
	units := p.units()
	for _, unit := range units {
		if unit.Span.File == nil {
			unit.Span = p.since(start)
		}
	}
	return units
}

// units parses one statement of a module, which can declare any number of names.
func (p *parser) units() []*Unit {
	switch {
	case p.at(scan.Rule) && p.peek(1).Is("MODULE"):
		module := p.module()
		p.submodules[module.Name.Text] = true
		return []*Unit{{Kind: Submodule, Name: module.Name, Module: module}}
	case p.accept(scan.Rule):
		return nil
	case p.accept("CONSTANT"):
		return p.declarations(Constant, p.param)
	case p.accept("VARIABLE"):
		return p.declarations(Variable, p.plainParam)
	case p.accept("RECURSIVE"):
		return p.declarations(Recursive, p.param)
	case p.at("ASSUME"):
		return []*Unit{p.statement(Assumption)}
	case p.at("AXIOM"):
		return []*Unit{p.statement(Theorem)}
	case p.at("THEOREM"):
		theorem := p.statement(Theorem)
		p.proof(outsideProof)
		return []*Unit{theorem}
	case p.accept("USE") || p.accept("HIDE"):
		p.facts()
		return nil
	case p.at("EXTENDS"):
		p.fail(p.here(), "EXTENDS must come first in a module, and only once", "List all modules in one EXTENDS right below the header.")
	}
	return []*Unit{p.exportable()}
}

func (p *parser) exportable() *Unit {
	comment := p.token().Comment
	local := p.accept("LOCAL")
	unit := &Unit{}
	if p.at("INSTANCE") {
		p.instance(unit)
	} else {
		unit = p.definition()
	}
	unit.Local, unit.Comment = local, comment
	return unit
}

func (p *parser) declarations(kind UnitKind, item func() Param) []*Unit {
	var units []*Unit
	shared := p.tokens[p.next-1].Comment
	for more := true; more; more = p.accept(",") {
		comment := cmp.Or(p.peek(0).Comment, shared)
		declared := item()
		units = append(units, &Unit{Kind: kind, Name: declared.Name, Span: declared.Name.Span, Comment: comment, Params: make([]Param, declared.Arity)})
	}
	return units
}

func (p *parser) plainParam() Param { return Param{Name: p.identifier()} }

// param parses x, F(_, _), -. _, _ + _ or _ ^+.
func (p *parser) param() Param {
	if operatorOf(p.token()).isPrefix() {
		declared := Param{p.take(), 1}
		p.expect("_")
		return declared
	}
	if p.accept("_") {
		if operatorOf(p.token()).isPostfix() {
			return Param{p.take(), 1}
		}
		if !operatorOf(p.token()).isInfix() {
			p.unexpected("an operator")
		}
		declared := Param{p.take(), 2}
		p.expect("_")
		return declared
	}
	declared := p.plainParam()
	if p.accept("(") {
		for more := true; more; more = p.accept(",") {
			p.expect("_")
			declared.Arity++
		}
		p.expect(")")
	}
	return declared
}

func (p *parser) statement(kind UnitKind) *Unit {
	unit := &Unit{Kind: kind, Name: Name{Span: p.take().Span}}
	if p.peek(1).Is("==") {
		unit.Name = p.identifier()
		p.take()
	}
	unit.Body = p.claim()
	return unit
}

func (p *parser) definition() *Unit {
	start, unit := p.here(), &Unit{Kind: Operator, Comment: p.token().Comment}
	bounds := p.leftSide(unit)
	if p.at("=") {
		p.fail(p.here(), "expected `==`, found `=`", "A definition is written `Name == expression`.")
	}
	p.expect("==")
	switch {
	case bounds != nil:
		body := p.expr()
		unit.Kind, unit.Body = Function, &Expr{Kind: Mapping, Span: p.since(unit.Name.Span), Bounds: bounds, Args: []*Expr{body}}
	case p.at("INSTANCE"):
		p.instance(unit)
	default:
		unit.Body = p.expr()
	}
	unit.Span = p.since(start)
	return unit
}

// leftSide parses what stands before ==. It returns the bounds of a function definition.
func (p *parser) leftSide(unit *Unit) []Bound {
	if operatorOf(p.token()).isPrefix() {
		unit.Name = p.take()
		unit.Params = []Param{p.plainParam()}
		return nil
	}
	if p.token().Kind != scan.Identifier {
		p.unexpected("a definition")
	}
	unit.Name = p.take()
	switch op, opening := operatorOf(p.token()), p.here(); {
	case op.isInfix() && p.peek(2).Is("=="):
		left := Param{Name: unit.Name}
		unit.Name = p.take()
		unit.Params = []Param{left, p.plainParam()}
	case op.isPostfix():
		unit.Params = []Param{{Name: unit.Name}}
		unit.Name = p.take()
	case p.accept("("):
		unit.Params = list(p, p.param)
		p.close(")", opening)
	case p.accept("["):
		bounds := list(p, p.bound)
		p.close("]", opening)
		return bounds
	}
	return nil
}

func (p *parser) instance(unit *Unit) {
	p.expect("INSTANCE")
	unit.Kind, unit.Of = Instance, p.identifier()
	p.instantiated = append(p.instantiated, unit.Of)
	if p.accept("WITH") {
		unit.With = list(p, p.substitution)
	}
}

func (p *parser) substitution() Field {
	target := p.nameOrOperator()
	p.expect("<-")
	if op := operatorOf(p.token()); op != nil && !op.isPrefix() && !p.atBullet() && (op.name != "-" || p.peek(1).Kind == scan.Symbol && !p.peek(1).Is("(")) {
		return Field{target, p.call(p.take())}
	}
	return Field{target, p.expr()}
}

func (p *parser) nameOrOperator() Name {
	if operatorOf(p.token()) != nil {
		return p.take()
	}
	return p.identifier()
}

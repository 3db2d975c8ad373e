package syntax

import (
	"strconv"
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
)

const outsideProof = -1

// claim parses an expression or an ASSUME ... PROVE.
func (p *parser) claim() *Expr {
	defer p.restoreDepth(p.depth)
	p.descend()
	if p.peek(1).Is("::") && p.peek(2).Is("ASSUME") {
		p.next += 2
	}
	e := &Expr{Kind: AssumeProve, Span: p.here()}
	if !p.accept("ASSUME") {
		return p.expr()
	}
	for more := true; more; more = p.accept(",") {
		p.premise(e)
	}
	p.expect("PROVE")
	e.Args = append(e.Args, p.expr())
	e.Span = p.since(e.Span)
	return e
}

func (p *parser) premise(claim *Expr) {
	isNew := p.accept("NEW")
	hasLevel := p.accept("CONSTANT") || p.accept("VARIABLE") || p.accept("STATE") || p.accept("ACTION") || p.accept("TEMPORAL")
	if !isNew && !hasLevel {
		claim.Args = append(claim.Args, p.claim())
		return
	}
	claim.Params = append(claim.Params, p.param())
	if p.accept(`\in`) {
		claim.Args = append(claim.Args, p.expr())
	}
}

// proof parses the proof, if there is one, of a theorem or of a step of the given level.
func (p *parser) proof(outer int) {
	defer p.restoreDepth(p.depth)
	p.descend()
	announced := p.accept("PROOF")
	switch {
	case p.accept("OBVIOUS") || p.accept("OMITTED"):
	case p.accept("BY"):
		p.facts()
	case p.token().Kind == scan.Step:
		implicit := outer
		if announced || outer == outsideProof {
			implicit++
		}
		if level := p.stepLevel(outer, implicit); level > outer {
			p.steps(level)
		}
	case announced:
		p.unexpected("a proof")
	}
}

// stepLevel is the level of the next step: one more than outer for <+>, and implicit for <*>.
func (p *parser) stepLevel(outer, implicit int) int {
	written, _, _ := strings.Cut(p.token().Text[1:], ">")
	if written == "+" {
		return outer + 1
	}
	if level, err := strconv.Atoi(written); err == nil {
		return level
	}
	return implicit
}

func (p *parser) steps(level int) {
	for {
		p.take()
		last := p.accept("QED")
		if !last {
			p.step()
		}
		p.proof(level)
		if last {
			return
		}
		if p.token().Kind != scan.Step || p.stepLevel(level, level) != level {
			p.unexpected("a step of level " + strconv.Itoa(level) + ", as the proof has not reached its QED")
		}
	}
}

func (p *parser) step() {
	switch {
	case p.accept("USE") || p.accept("HIDE"):
		p.facts()
	case p.at("INSTANCE"):
		p.instance(&Unit{})
	case p.accept("DEFINE") || p.atDefinition():
		for more := true; more; more = p.atDefinition() {
			p.definition()
		}
	case p.accept("HAVE") || p.accept("CASE") || p.accept("WITNESS"):
		list(p, p.expr)
	case p.accept("TAKE"):
		p.binders()
	case p.accept("PICK"):
		p.binders()
		p.expect(":")
		p.expr()
	default:
		p.accept("SUFFICES")
		p.claim()
	}
}

// atDefinition looks for the == after a left side.
func (p *parser) atDefinition() bool {
	if p.token().Kind != scan.Identifier {
		return false
	}
	if operatorOf(p.peek(1)).isInfix() {
		return p.peek(3).Is("==")
	}
	for n, open := 1, 0; ; n++ {
		switch token := p.peek(n); {
		case token.Is("(") || token.Is("["):
			open++
		case token.Is(")") || token.Is("]") || token.Is("]_"):
			open--
		case open <= 0 || token.Kind <= scan.Invalid:
			return token.Is("==")
		}
	}
}

// facts parses what follows BY, USE or HIDE.
func (p *parser) facts() {
	p.accept("ONLY")
	if !p.at("DEF") {
		p.citations(p.expr)
	}
	if p.accept("DEF") {
		p.citations(func() *Expr { return p.path(p.nameOrOperator()) })
	}
}

func (p *parser) citations(item func() *Expr) {
	for more := true; more; more = p.accept(",") {
		if p.accept("MODULE") {
			p.identifier()
		} else {
			item()
		}
	}
}

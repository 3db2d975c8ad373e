package pluscal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/symbol"
)

// maxDepth bounds the nesting of statements, as each level indents the translation further.
const maxDepth = 200

const (
	doneLabel  = "Done"
	errorLabel = "Error" // where a procedure goes that runs past its end
)

// sequence parses statements up to the word or brace that ends their block. After a fault it goes on
// past the next semicolon, to find the names that follow.
func (p *parser) sequence() []*statement {
	var all []*statement
	for p.braces && !p.at("}") || !p.braces && !p.at("end", "else", "elsif", "or") {
		fault := syntax.Attempt(func() { all = append(all, p.labelledStatement()...) })
		if fault == nil {
			continue
		}
		p.fault, all = cmp.Or(p.fault, fault), append(all, &statement{kind: skip})
		for ; !p.accept(";"); p.next++ {
			if p.peek(0).Kind == scan.End {
				panic(fault)
			}
		}
	}
	return all
}

// block parses the body of a compound statement, which is one statement in the syntax with braces.
func (p *parser) block() []*statement {
	if p.braces {
		return p.labelledStatement()
	}
	return p.sequence()
}

// labelledStatement returns several statements if they stand in braces.
func (p *parser) labelledStatement() []*statement {
	defer p.descend()()
	label := p.label()
	var all []*statement
	if p.braces && p.accept("{") {
		all = p.nonEmpty(p.sequence())
		p.expect("}")
		p.accept(";")
	} else {
		all = []*statement{p.statement()}
	}
	if label.text != "" {
		if all[0].labelled() {
			fail(all[0].label.span, "this statement already has the label `"+label.text+"`", "Remove one of the two.")
		}
		all[0].label = label
	}
	return all
}

func (p *parser) descend() (ascend func()) {
	if p.depth++; p.depth > maxDepth {
		fail(p.here(), fmt.Sprintf("statements are nested more than %d levels deep", maxDepth), "Move some into a procedure.")
	}
	return func() { p.depth-- }
}

func (p *parser) label() name {
	if p.peek(0).Kind != scan.Identifier || !is(p.peek(1), ":") {
		return name{}
	}
	comment, label := p.peek(0).Comment, p.identifier()
	p.declare(label, symbol.Label, comment)
	p.expect(":")
	switch {
	case p.inMacro:
		fail(label.span, "a macro cannot have a label", "Make it a procedure, or put the label on the call of the macro.")
	case label.text == doneLabel || label.text == errorLabel:
		fail(label.span, "the label `"+label.text+"` is reserved", "Choose another name.")
	case p.accept("+"):
		p.current.plusLabels = append(p.current.plusLabels, label.text)
	case p.accept("-"):
		p.current.minusLabels = append(p.current.minusLabels, label.text)
	}
	p.hasLabel = true
	return label
}

func (p *parser) statement() *statement {
	s := &statement{span: p.here(), where: p.where()}
	switch {
	case p.accept("if"):
		p.branch(s)
		return p.ended(s, "if")
	case p.accept("either"):
		p.either(s)
		return p.ended(s, "either")
	case p.accept("while"):
		s.kind, s.value = while, p.test("do")
		s.blocks = [][]*statement{p.nonEmpty(p.block())}
		return p.ended(s, "while")
	case p.accept("with"):
		if p.braces {
			p.expect("(")
		}
		p.with(s)
		return p.ended(s, "with")
	}
	p.simpleStatement(s)
	p.semicolon()
	if s.kind == call && p.at("return", "goto") {
		if s.kind = tailCall; p.take().text == "goto" {
			s.kind, s.target = callJump, p.target()
		}
		p.semicolon()
	}
	return s
}

func (p *parser) simpleStatement(s *statement) {
	switch {
	case p.accept("await", "when"):
		s.kind, s.value = await, p.expression()
	case p.accept("assert"):
		s.kind, s.value = assert, p.expression()
	case p.accept("print"):
		s.kind, s.value = display, p.expression()
	case p.accept("skip"):
		s.kind = skip
	case p.accept("return"):
		s.kind = ret
	case p.accept("goto"):
		s.kind, s.target = jump, p.target()
		p.hasGotoDone = p.hasGotoDone || s.target.text == doneLabel
	case p.accept("call"):
		s.kind, s.callee, s.args = call, p.identifier(), p.arguments()
		if !slices.Contains(p.current.callees, s.callee.text) {
			p.current.callees = append(p.current.callees, s.callee.text)
		}
	case p.peek(0).Kind != scan.Identifier || p.at(reserved...):
		p.unexpected("a statement")
	case is(p.peek(1), "("):
		s.kind, s.callee, s.args = macroCall, p.take(), p.arguments()
	default:
		for more := true; more; more = p.accept("||") {
			s.updates = append(s.updates, p.update())
		}
	}
}

func (p *parser) ended(s *statement, keyword string) *statement {
	if !p.braces {
		p.expect("end", keyword)
		p.semicolon()
	}
	return s
}

func (p *parser) test(keyword string) (test text) {
	p.inParentheses(func() { test = p.expression() })
	if !p.braces {
		p.expect(keyword)
	}
	return test
}

func (p *parser) nonEmpty(block []*statement) []*statement {
	if len(block) == 0 {
		p.unexpected("a statement")
	}
	return block
}

func (p *parser) branch(s *statement) {
	s.kind, s.value = branch, p.test("then")
	s.blocks = [][]*statement{p.block(), nil}
	if inner := (&statement{span: p.here()}); !p.braces && p.accept("elsif") {
		defer p.descend()()
		p.branch(inner)
		s.blocks[1] = []*statement{inner}
	} else if p.accept("else") {
		s.blocks[1] = p.block()
	}
}

func (p *parser) either(s *statement) {
	s.kind = either
	for more := true; more; more = p.accept("or") {
		s.blocks = append(s.blocks, p.nonEmpty(p.block()))
	}
	if len(s.blocks) == 1 {
		p.unexpected("`or`")
	}
}

// with parses one binding. Any further one becomes a statement inside it.
func (p *parser) with(s *statement) {
	defer p.descend()()
	declared := len(p.symbols)
	defer func() {
		if declared < len(p.symbols) {
			p.symbols[declared].Scope = p.since(s.span)
		}
	}()
	s.kind, s.bound = with, p.binding(symbol.Parameter)
	separated := p.accept(",", ";")
	switch {
	case p.braces && p.accept(")") || !p.braces && p.accept("do"):
		s.blocks = [][]*statement{p.nonEmpty(p.block())}
	case separated:
		inner := &statement{span: p.here()}
		p.with(inner)
		s.blocks = [][]*statement{{inner}}
	case p.braces:
		p.unexpected("`)`")
	default:
		p.unexpected("`do`")
	}
}

func (p *parser) target() name {
	p.hasGoto = true
	if p.peek(0).Kind == scan.String {
		return p.take()
	}
	return p.identifier()
}

func (p *parser) arguments() []text {
	var args []text
	p.expect("(")
	for more := !p.at(")"); more; more = p.accept(",") {
		args = append(args, p.expression())
	}
	p.expect(")")
	return args
}

func (p *parser) update() update {
	if is(p.peek(1), "=") {
		p.next++
		fail(p.here(), "expected `:=`, found `=`", "An assignment is written `x := e`, and a condition to wait for `await x = e`.")
	}
	variable := p.identifier()
	if !p.at(":=", "[", ".") {
		p.unexpected("`:=`")
	}
	p.next--
	path := p.expression()[1:].normalised()
	p.expect(":=")
	return update{variable, path, p.expression()}
}

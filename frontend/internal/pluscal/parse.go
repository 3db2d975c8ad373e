package pluscal

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/symbol"
)

// DefaultValue is the constant that a variable without an initial value starts with.
const DefaultValue = "defaultInitValue"

// parser reads both syntaxes: the one with braces, and the one with `begin` and `end`.
type parser struct {
	reader
	program
	braces bool
	// current is the routine whose text is being read.
	current *routine
	inMacro bool
	depth   int
	// linesAbove counts those of a translation above the algorithm, which TLC leaves out of its line numbers.
	linesAbove int
	// These are for the editor: the names declared so far, and the text of the define block.
	symbols      []*symbol.Symbol
	defineTokens []scan.Token
	// fault is that of the first statement that was passed over.
	fault *source.Diagnostic
}

func (p *parser) algorithm() {
	if p.peek(0).Kind < scan.Identifier {
		p.unexpected("the name of the algorithm")
	}
	p.name = p.take()
	p.braces = p.accept("{")
	p.variables = p.declarations()
	if p.accept("define") {
		if p.braces {
			p.expect("{")
		}
		p.defineTokens = p.definitions()
		p.defines = layOut(p.file, p.defineTokens)
		p.accept(";")
		p.close("define")
	}
	for p.at("macro") {
		p.macros = append(p.macros, p.subroutine(symbol.Macro))
	}
	for p.at("procedure") {
		p.procedures = append(p.procedures, p.subroutine(symbol.Procedure))
	}
	for p.at("process") || p.at("fair") && (is(p.peek(1), "process") || is(p.peek(2), "process")) {
		p.processes = append(p.processes, p.process())
	}
	if p.at("variable", "variables", "define", "macro", "procedure") {
		fail(p.here(), "`"+p.peek(0).Text+"` is out of place", "The order is: variables, define, macros, procedures, and then the processes or the body.")
	}
	if p.processes == nil {
		p.main = &routine{name: name{span: p.name.span}}
		p.current = p.main
		if p.accept("fair") { // the way to write `--fair algorithm` in version 1.5
			p.accept("+")
			p.main.fairness = weak
		}
		p.main.body = p.body()
		if p.braces {
			p.expect("}")
		}
	}
	p.close("algorithm")
}

// body parses the statements of a routine, with the word or brace that opens them.
func (p *parser) body() []*statement {
	if p.braces {
		p.expect("{")
	} else {
		p.expect("begin")
	}
	return p.nonEmpty(p.sequence())
}

func (p *parser) close(keyword string) {
	if p.braces {
		p.expect("}")
	} else {
		p.expect("end", keyword)
	}
	p.accept(";")
}

func (p *parser) declarations() []*binding {
	if !p.accept("variable", "variables") {
		return nil
	}
	var declared []*binding
	for !p.at("begin", "{", "procedure", "process", "fair", "define", "macro") {
		declared = append(declared, p.declaration(symbol.Variable))
		if !p.accept(",") {
			p.semicolon()
		}
	}
	return declared
}

func (p *parser) declaration(kind symbol.Kind) *binding {
	if p.at("=", `\in`) || is(p.peek(1), "=", `\in`) {
		b := p.binding(kind)
		return &b
	}
	comment := p.peek(0).Comment
	declared := &binding{name: p.identifier(), value: plain(DefaultValue)}
	p.hasDefault = p.hasDefault || !p.inMacro
	p.declare(declared.name, kind, comment)
	return declared
}

func (p *parser) binding(kind symbol.Kind) binding {
	comment := p.peek(0).Comment
	b := binding{name: p.identifier(), member: p.at(`\in`)}
	declared := p.declare(b.name, kind, comment)
	if !p.accept("=", `\in`) {
		p.unexpected("`=` or `\\in`")
	}
	b.value = p.expression()
	declared.Extent = p.since(b.name.span)
	return b
}

// subroutine parses a macro or a procedure.
func (p *parser) subroutine(kind symbol.Kind) *routine {
	comment, keyword := p.peek(0).Comment, p.take()
	r := &routine{name: p.identifier()}
	p.current, p.inMacro = r, kind == symbol.Macro
	defer p.limitScope(keyword.span, p.declare(r.name, kind, comment))()
	p.expect("(")
	for more := !p.at(")"); more; more = p.accept(",") {
		r.params = append(r.params, p.declaration(symbol.Parameter))
	}
	p.expect(")")
	if !p.inMacro {
		r.locals = p.declarations()
	}
	for _, b := range slices.Concat(r.params, r.locals) {
		if b.member {
			fail(b.name.span, "a variable of a procedure cannot start with `\\in`", "Give it one value with `=`, and choose among others with `with`.")
		}
	}
	r.body = p.body()
	p.close(keyword.text)
	p.inMacro = false
	return r
}

func (p *parser) process() *routine {
	comment, start := p.peek(0).Comment, p.here()
	r := &routine{}
	if p.accept("fair") {
		if r.fairness = weak; p.accept("+") {
			r.fairness = strong
		}
	}
	p.expect("process")
	p.inParentheses(func() {
		id := p.binding(symbol.Process)
		r.id, r.name = &id, id.name
	})
	declared := p.symbols[len(p.symbols)-1]
	declared.Comment = scan.CommentText(comment)
	defer p.limitScope(start, declared)()
	p.current, r.locals = r, p.declarations()
	r.body = p.body()
	p.close("process")
	return r
}

// inParentheses parses what the syntax with braces puts in parentheses.
func (p *parser) inParentheses(parse func()) {
	if p.braces {
		p.expect("(")
	}
	parse()
	if p.braces {
		p.expect(")")
	}
}

func (p *parser) declare(n name, kind symbol.Kind, comment string) *symbol.Symbol {
	declared := &symbol.Symbol{Name: n.text, Kind: kind, Span: n.span, Extent: n.span, Comment: scan.CommentText(comment)}
	p.symbols = append(p.symbols, declared)
	return declared
}

// limitScope returns what to call at the end of a routine, or after a fault in it, to confine the names declared since.
func (p *parser) limitScope(start source.Span, owner *symbol.Symbol) func() {
	first := len(p.symbols)
	return func() {
		owner.Extent = p.since(start)
		for _, inner := range p.symbols[first:] {
			if inner.Scope.File == nil {
				inner.Scope, owner.Members = owner.Extent, append(owner.Members, inner)
			}
		}
	}
}

func (p *parser) where() string {
	return fmt.Sprintf("line %d, column %d", p.here().Line()-p.linesAbove, p.peek(0).Column+1)
}

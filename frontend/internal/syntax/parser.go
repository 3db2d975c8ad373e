package syntax

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

// maxDepth bounds the height of a tree, so that no later pass runs out of stack.
const maxDepth = 5000

// ParseModule parses the first module at or after the offset.
func ParseModule(file *source.File, offset int) (*Module, *source.Diagnostic) {
	return parse(file, scan.Module(file.Text, offset, false), (*parser).outermostModule)
}

// ParseExpr parses a file that consists of one expression.
func ParseExpr(file *source.File) (*Expr, *source.Diagnostic) {
	return parse(file, scan.All(file.Text), (*parser).lastExpr)
}

// ParsePrefix parses the longest expression at the start of the tokens, and counts those that it takes.
func ParsePrefix(file *source.File, tokens []scan.Token) (e *Expr, taken int, fault *source.Diagnostic) {
	e, fault = parse(file, tokens, func(p *parser) *Expr {
		defer func() { taken = p.next }()
		return p.expr()
	})
	return e, taken, fault
}

// CheckExpr finds the fault of an expression of an algorithm, in which the token after it is end.
func CheckExpr(file *source.File, tokens []scan.Token, end scan.Token) *source.Diagnostic {
	if end.Kind != scan.Invalid {
		end.Kind = scan.End
	}
	_, fault := parse(file, append(slices.Clip(tokens), end), func(p *parser) *Expr {
		e := p.expr()
		if p.next < len(tokens) && !p.peek(0).Is("==") {
			p.fail(p.here(), "the expression cannot go on with `"+p.here().Text()+"`", "Is a `;` missing before it?")
		} else if p.peek(0).Kind != scan.End {
			p.unexpected("the end of the expression")
		}
		return e
	})
	return fault
}

func (p *parser) lastExpr() *Expr {
	e := p.expr()
	if p.peek(0).Kind != scan.End {
		p.unexpected("the end of the expression")
	}
	return e
}

func parse[T Module | Expr | Field](file *source.File, tokens []scan.Token, rule func(*parser) *T) (tree *T, fault *source.Diagnostic) {
	fault = Attempt(func() {
		tree = rule(&parser{file: file, tokens: tokens, bulletColumn: -1, submodules: map[string]bool{}})
	})
	return tree, fault
}

// Attempt turns the panic by which a syntax error unwinds into a result.
func Attempt(work func()) (fault *source.Diagnostic) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *source.Diagnostic:
			fault = cause
		default:
			panic(cause)
		}
	}()
	work()
	return nil
}

type parser struct {
	file   *source.File
	tokens []scan.Token
	next   int
	// bulletColumn is that of the innermost bullet. Its item ends at the first token that is not to the right of it.
	bulletColumn int
	depth        int

	extended, instantiated []Name
	submodules             map[string]bool

	// lenient says that a unit with a syntax error is passed over, and its fault kept.
	lenient bool
	faults  source.Diagnostics
}

// peek looks n tokens ahead, even past the end of a bullet's item.
func (p *parser) peek(n int) scan.Token { return p.tokens[min(p.next+n, len(p.tokens)-1)] }

// token is the next token. One past the end of a bullet's item reads as the end of the text.
func (p *parser) token() scan.Token {
	token := p.peek(0)
	if token.Column <= p.bulletColumn {
		token.Kind = scan.End
	}
	return token
}

func (p *parser) take() Name {
	token := p.peek(0)
	p.next++
	return Name{token.Text, p.spanOf(token)}
}

func (p *parser) at(text string) bool { return p.token().Is(text) }

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next++
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected("`" + text + "`")
	}
}

// close expects the bracket that matches the one at opening.
func (p *parser) close(text string, opening source.Span) {
	if !p.accept(text) {
		p.unexpected(fmt.Sprintf("`%s` to close the `%s` of line %d", text, opening.Text(), opening.Line()))
	}
}

func (p *parser) identifier() Name {
	if p.token().Kind != scan.Identifier {
		p.unexpected("a name")
	}
	return p.take()
}

// list parses item {, item}.
func list[T Name | Param | Field | Update | Bound | *Expr](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

func (p *parser) spanOf(token scan.Token) source.Span {
	return source.Span{File: p.file, Start: token.Start, End: token.End}
}

// here is the span of the next token.
func (p *parser) here() source.Span { return p.spanOf(p.peek(0)) }

// since extends a span to the last token taken.
func (p *parser) since(start source.Span) source.Span {
	start.End = p.tokens[p.next-1].End
	return start
}

// descend counts one more level of the tree. The caller restores the depth.
func (p *parser) descend() {
	if p.depth++; p.depth > maxDepth {
		p.fail(p.here(), fmt.Sprintf("this is nested more than %d levels deep", maxDepth), "Move parts of it into definitions of their own.")
	}
}

func (p *parser) restoreDepth(depth int) { p.depth = depth }

func (p *parser) fail(span source.Span, message, hint string) {
	panic(&source.Diagnostic{Class: source.BadModule, Span: span, Message: message, Hint: hint})
}

func (p *parser) unexpected(wanted string) {
	token, hint := p.peek(0), ""
	found := "`" + p.here().Text() + "`"
	switch {
	case token.Kind == scan.Invalid:
		p.fail(p.here(), token.Text, "")
	case token.Kind == scan.End && token.Start == token.End:
		found = "the end of the text"
	case token.Is(scan.ModuleEnd):
		found = "the end of the module"
	case token.Is("=="):
		hint = "`==` starts a definition. To compare, write `=`; otherwise the definition before this one is incomplete."
	case token.Column <= p.bulletColumn:
		hint = "An item of a bullet list ends at the first token that is not to the right of its bullet. Check the indentation."
	case token.Kind == scan.Keyword && wanted == "a name":
		hint = "It is a reserved word."
	}
	p.fail(p.here(), "expected "+wanted+", found "+found, hint)
}

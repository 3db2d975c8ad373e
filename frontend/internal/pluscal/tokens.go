package pluscal

import (
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
)

// reserved words end an expression. `await`, `when` and `macro` do not, as in TLC.
var reserved = []string{
	"assert", "begin", "call", "define", "do", "either", "else", "elsif", "end", "fair", "goto", "if", "or",
	"print", "procedure", "process", "return", "skip", "then", "variable", "variables", "while", "with",
}

// reader steps through the tokens of an algorithm.
type reader struct {
	file   *source.File
	tokens []scan.Token
	next   int
}

func (r *reader) peek(n int) scan.Token { return r.tokens[min(r.next+n, len(r.tokens)-1)] }

func is(token scan.Token, texts ...string) bool {
	return token.Kind > scan.Invalid && token.Kind != scan.String && slices.Contains(texts, token.Text)
}

func (r *reader) at(texts ...string) bool { return is(r.peek(0), texts...) }

func (r *reader) here() source.Span {
	return source.Span{File: r.file, Start: r.peek(0).Start, End: r.peek(0).End}
}

// since extends a span to the last token taken.
func (r *reader) since(start source.Span) source.Span {
	start.End = r.tokens[r.next-1].End
	return start
}

func (r *reader) take() name {
	taken := name{r.peek(0).Text, r.here()}
	r.next++
	return taken
}

func (r *reader) accept(texts ...string) bool {
	found := r.at(texts...)
	if found {
		r.next++
	}
	return found
}

// expect takes these words one after the other.
func (r *reader) expect(texts ...string) {
	for i, text := range texts {
		if !r.accept(text) {
			r.unexpected("`" + strings.Join(texts[i:], " ") + "`")
		}
	}
}

func (r *reader) identifier() name {
	if r.peek(0).Kind != scan.Identifier || r.at(reserved...) {
		r.unexpected("a name")
	}
	return r.take()
}

func (r *reader) unexpected(wanted string) {
	switch token := r.peek(0); token.Kind {
	case scan.Invalid:
		fail(r.here(), token.Text, "")
	case scan.End:
		fail(r.here(), "expected "+wanted+", found the end of the algorithm's comment", "")
	}
	fail(r.here(), "expected "+wanted+", found `"+r.here().Text()+"`", "")
}

// semicolon may be left out where it is clear that the statement or declaration ends.
func (r *reader) semicolon() {
	if !r.accept(";") && !r.at("end", "begin", "else", "elsif", "or", "do", "macro", "procedure", "process", "fair", "define", "{", "}") {
		r.unexpected("`;`")
	}
}

// expression takes a TLA+ expression and checks its syntax.
func (r *reader) expression() text {
	start := r.next
	r.skipExpression(func(outermost, binding bool) bool {
		field := r.next > start && is(r.tokens[r.next-1], ".", "[", ",")
		return r.at(";", ":=", "||") || r.at(reserved...) && !field || outermost && !binding && r.at(",")
	})
	if r.next == start {
		r.unexpected("an expression")
	}
	if fault := syntax.CheckExpr(r.file, r.tokens[start:r.next], r.peek(0)); fault != nil {
		panic(fault)
	}
	return layOut(r.file, r.tokens[start:r.next])
}

// definitions takes the content of a define block. Its syntax is checked with the module's.
func (r *reader) definitions() []scan.Token {
	start := r.next
	r.skipExpression(func(bool, bool) bool { return r.at(";") || r.at("end") && is(r.peek(1), "define") })
	return r.tokens[start:r.next]
}

// skipExpression goes on up to a bracket that closes none, or to a token that ends. It tells ends whether
// the token is outside all brackets, and whether it is between a quantifier and its colon.
func (r *reader) skipExpression(ends func(outermost, binding bool) bool) {
	depth, binding := 0, false
	for ; r.peek(0).Kind > scan.Invalid && !ends(depth == 0, binding); r.next++ {
		switch {
		case r.at("(", "[", "{", "<<"):
			depth++
		case r.at(")", "]", "]_", "}", ">>", ">>_"):
			if depth--; depth < 0 {
				return
			}
		case depth == 0 && r.at(`\A`, `\E`, "LAMBDA", ":"):
			binding = !r.at(":")
		}
	}
}

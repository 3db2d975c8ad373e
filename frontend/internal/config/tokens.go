package config

import (
	"fmt"
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
)

const maxNesting = 100

// tokenStream lets participle read the tokens of TLA+.
type tokenStream struct {
	file   *source.File
	tokens []scan.Token
	next   int
	// nesting counts the open braces.
	nesting int

	// valueTokens is nil if only TLC's values are read. Otherwise it is tokens, with End in the place of each that cannot be part of a value.
	valueTokens []scan.Token
	// expressions go by the offset of the one token that stands for each.
	expressions map[int]*syntax.Expr
}

func newTokenStream(text source.Span) *tokenStream {
	tokens := scan.All(text.Text())
	for i := range tokens {
		tokens[i].Start, tokens[i].End = tokens[i].Start+text.Start, tokens[i].End+text.Start
	}
	return &tokenStream{file: text.File, tokens: tokens}
}

func (s *tokenStream) withExpressions() *tokenStream {
	valueTokens := slices.Clone(s.tokens)
	for i, token := range s.tokens[:len(s.tokens)-1] {
		if s.typeOf(token) == keywordToken || s.tokens[i+1].Is("<-") {
			valueTokens[i].Kind = scan.End
		}
	}
	return &tokenStream{file: s.file, tokens: s.tokens, valueTokens: valueTokens, expressions: map[int]*syntax.Expr{}}
}

func (s *tokenStream) span(token scan.Token) source.Span {
	return source.Span{File: s.file, Start: token.Start, End: token.End}
}

func (s *tokenStream) typeOf(token scan.Token) lexer.TokenType {
	switch {
	case token.Kind == scan.End:
		return lexer.EOF
	case slices.Contains(keywords, s.span(token).Text()):
		return keywordToken
	case token.Kind == scan.Identifier || token.Kind == scan.Keyword:
		return wordToken
	case token.Kind == scan.Number:
		return numberToken
	case token.Kind == scan.String:
		return stringToken
	case syntax.IsOperator(token) && !token.Is("="):
		return operatorToken
	}
	return otherToken
}

// Next gives each token its text as written, so that no string is taken for a sign. Its error is a diagnostic.
func (s *tokenStream) Next() (lexer.Token, error) {
	token := s.tokens[s.next]
	next := lexer.Token{Type: s.typeOf(token), Value: s.span(token).Text(), Pos: lexer.Position{Offset: token.Start}}
	if s.valueTokens != nil && s.atValue() {
		if e, fault := s.expression(); fault != nil {
			return next, fault
		} else if e != nil {
			next.Type, next.Value, s.expressions[token.Start] = expressionToken, s.file.Text[token.Start:s.tokens[s.next-1].End], e
			return next, nil
		}
	}
	s.next++
	switch {
	case token.Kind == scan.Invalid:
		return next, &source.Diagnostic{Span: s.span(token), Message: token.Text}
	case token.Is("<-"):
		next.Value = token.Text
	case token.Is("}"):
		s.nesting--
	case token.Is("{"):
		if s.nesting++; s.nesting > maxNesting {
			return next, &source.Diagnostic{Span: s.span(token), Message: fmt.Sprintf("sets are nested more than %d deep", maxNesting)}
		}
	}
	return next, nil
}

// atValue holds after `=`, or after the [Module] that follows it.
func (s *tokenStream) atValue() bool {
	isModule := func(i int) bool {
		return i+2 < len(s.tokens) && s.tokens[i].Is("[") && s.tokens[i+1].Kind == scan.Identifier && s.tokens[i+2].Is("]")
	}
	i := s.next
	return i > 0 && s.tokens[i-1].Is("=") && !isModule(i) || i > 3 && s.tokens[i-4].Is("=") && isModule(i-3)
}

// expression takes the value at hand, unless it is one of TLC's own.
func (s *tokenStream) expression() (*syntax.Expr, *source.Diagnostic) {
	e, taken, fault := syntax.ParsePrefix(s.file, s.valueTokens[s.next:])
	if taken <= s.literalLength() {
		return nil, nil
	}
	s.next += taken
	return e, fault
}

// literalLength counts the tokens of the word, number, string or set of those at hand. It is 0 if there is none.
func (s *tokenStream) literalLength() int {
	open := 0
	for i, token := range s.tokens[s.next:] {
		switch kind := s.typeOf(token); {
		case token.Is("{"):
			open++
		case token.Is("}"):
			open--
		case kind != wordToken && kind != numberToken && kind != stringToken && !token.Is(","):
			return 0
		}
		if open <= 0 {
			return i + 1
		}
	}
	return 0
}

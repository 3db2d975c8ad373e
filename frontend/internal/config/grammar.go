package config

import (
	"io"
	"slices"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

type document struct {
	Sections []*section `parser:"@@*"`
}

type section struct {
	Keyword lexer.Token `parser:"@Keyword"`
	Entries []*entry    `parser:"@@*"`
}

// entry is a name, followed in a CONSTANT section by what it stands for.
type entry struct {
	Path       []word      `parser:"@@ ('!' @@)*"`
	Args       []*literal  `parser:"('(' @@ (',' @@)* ')')?"`
	Sign       string      `parser:"(@('=' | '<-')"`
	Module     lexer.Token `parser:" ('[' @Word ']')?"`
	Value      *literal    `parser:" @@"`
	Qualifiers []word      `parser:" ('!' @@)*)?"`
}

type word struct {
	Token lexer.Token `parser:"@Word"`
}

type literal struct {
	Token    lexer.Token `parser:"(@(Word | Number | String) | @'{'"`
	Elements []*literal  `parser:" (@@ (',' @@)*)? '}')"`
}

var grammar = sync.OnceValue(func() *participle.Parser[document] {
	return participle.MustBuild[document](participle.Lexer(vocabulary{}), participle.UseLookahead(0))
})

const (
	keywordToken lexer.TokenType = lexer.EOF - 1 - iota
	wordToken
	numberToken
	stringToken
	otherToken
)

const maxNesting = 100

// vocabulary lets participle read the tokens of TLA+.
type vocabulary struct{}

func (vocabulary) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Keyword": keywordToken, "Word": wordToken, "Number": numberToken, "String": stringToken,
	}
}

func (vocabulary) Lex(path string, reader io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(reader)
	file := source.NewFile(path, string(text))
	return &tokenStream{file: file, rest: scan.All(file.Text)}, err
}

type tokenStream struct {
	file    *source.File
	rest    []scan.Token
	nesting int
}

// Next gives each token its text as written, so that no string is taken for a sign.
func (s *tokenStream) Next() (lexer.Token, error) {
	token := s.rest[0]
	s.rest = s.rest[1:]
	next := lexer.Token{Type: otherToken, Value: s.file.Text[token.Start:token.End], Pos: lexer.Position{Offset: token.Start}}
	switch {
	case token.Kind == scan.Invalid:
		return next, participle.Errorf(next.Pos, "%s", token.Text)
	case token.Kind == scan.End:
		next.Type = lexer.EOF
	case slices.Contains(keywords, next.Value):
		next.Type = keywordToken
	case token.Kind == scan.Identifier || token.Kind == scan.Keyword:
		next.Type = wordToken
	case token.Kind == scan.Number:
		next.Type = numberToken
	case token.Kind == scan.String:
		next.Type = stringToken
	case token.Is("<-"):
		next.Value = token.Text
	case token.Is("}"):
		s.nesting--
	case token.Is("{"):
		if s.nesting++; s.nesting > maxNesting {
			return next, participle.Errorf(next.Pos, "sets are nested more than %d deep", maxNesting)
		}
	}
	return next, nil
}

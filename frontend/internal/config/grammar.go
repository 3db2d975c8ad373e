package config

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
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
	Token lexer.Token `parser:"@(Word | Operator)"`
}

type literal struct {
	Token    lexer.Token `parser:"(@(Word | Operator | Number | String | Expression) | @'{'"`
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
	operatorToken
	expressionToken
	otherToken
)

// vocabulary names the types of token for the grammar.
type vocabulary struct{}

func (vocabulary) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Keyword": keywordToken, "Word": wordToken, "Number": numberToken, "String": stringToken,
		"Operator": operatorToken, "Expression": expressionToken,
	}
}

// Lex is never called: the parser is handed a tokenStream.
func (vocabulary) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

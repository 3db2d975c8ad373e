package editor

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/fathom/fathom/internal/tla/symbol"
)

const (
	moduleWords = `ASSUME BOOLEAN CASE CHOOSE CONSTANT CONSTANTS DOMAIN ELSE ENABLED EXCEPT EXTENDS FALSE IF IN INSTANCE LAMBDA LET LOCAL
		OTHER RECURSIVE STRING SUBSET THEN THEOREM TRUE UNCHANGED UNION VARIABLE VARIABLES WITH`
	algorithmWords = `assert await begin call define do either else elsif end fair goto if macro or print procedure process return self skip
		then variables while with`
	configWords = `ACTION_CONSTRAINT ALIAS CHECK_DEADLOCK CONSTANT CONSTANTS CONSTRAINT FALSE INIT INVARIANT INVARIANTS NEXT POSTCONDITION
		PROPERTIES PROPERTY SPECIFICATION SYMMETRY TRUE VIEW`
)

var (
	identifier = regexp.MustCompile(`^\w+$`)
	// qualifier matches `Instance!` and `Instance(x)!` before the word that is being typed.
	qualifier = regexp.MustCompile(`(\w+)(?:\([^()]*\))?!\w*$`)
)

// Completion offers all that can stand at the cursor. The editor filters it by what has been typed.
func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	c, items := s.cursor(params.TextDocumentPositionParams), protocol.CompletionItemSlice{}
	symbols, words := c.visible()
	offered := map[string]bool{}
	for _, s := range symbols {
		if identifier.MatchString(s.Name) && !offered[s.Name] {
			item := protocol.CompletionItem{Label: s.Name, Kind: icons[s.Kind].completion, Detail: protocol.NewOptional(signature(s))}
			if s.Comment != "" {
				item.Documentation = protocol.String(s.Comment)
			}
			offered[s.Name], items = true, append(items, item)
		}
	}
	for word := range strings.FieldsSeq(words) {
		items = append(items, protocol.CompletionItem{Label: word, Kind: protocol.CompletionItemKindKeyword})
	}
	return items, nil
}

func (c cursor) visible() (symbols []*symbol.Symbol, words string) {
	if isConfig(c.path) {
		return slices.DeleteFunc(c.index.Global, func(s *symbol.Symbol) bool { return s.Kind == symbol.Variable || fileOf(s.Span) == "" }), configWords
	} else if c.file == nil {
		return nil, moduleWords
	}
	for _, s := range c.index.Local {
		// The name that is being typed can lie just past the part of its definition that parses.
		if s.Scope.Start <= c.offset && (c.offset <= s.Scope.End || strings.TrimSpace(c.file.Text[s.Scope.End:c.offset]) == "") {
			symbols = append(symbols, s)
		}
	}
	symbols = append(symbols, c.index.Global...)
	line := c.file.Text[strings.LastIndexByte(c.file.Text[:c.offset], '\n')+1 : c.offset]
	if named := qualifier.FindStringSubmatch(line); named != nil {
		if i := slices.IndexFunc(symbols, func(s *symbol.Symbol) bool { return s.Kind == symbol.Instance && s.Name == named[1] }); i >= 0 {
			return symbols[i].Members, ""
		}
	}
	if c.index.Algorithm.Start <= c.offset && c.offset < c.index.Algorithm.End {
		return symbols, moduleWords + " " + algorithmWords
	}
	return symbols, moduleWords
}

// signature is the left side of a definition, or else the kind of the name.
func signature(s *symbol.Symbol) string {
	if left, _, found := strings.Cut(s.Extent.Text(), "=="); found && s.Kind == symbol.Operator {
		return strings.Join(strings.Fields(left), " ")
	}
	return string(s.Kind)
}

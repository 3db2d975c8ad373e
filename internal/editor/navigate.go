package editor

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/symbol"
)

// cursor is a place in a file, with what is known about that file.
type cursor struct {
	workspace
	path  string
	found symbol.Inspection
	index *symbol.Index
	// file is nil if there is no module to speak of.
	file   *source.File
	offset int
}

func (s *server) cursor(at protocol.TextDocumentPositionParams) cursor {
	c := cursor{workspace: s.snapshot(), path: pathOf(at.TextDocument.URI)}
	c.found = c.inspect(c.path)
	c.index = c.found.Index()
	if c.file = c.index.Root; isConfig(c.path) {
		c.file = c.index.Config
	}
	if c.file != nil {
		c.offset = offsetOf(c.file, at.Position)
	}
	return c
}

// use is the name under the cursor or, failing that, right before it. Its Symbol is nil if there is none.
func (c cursor) use() (found symbol.Use) {
	for _, use := range c.index.Uses {
		if use.Span.File == c.file && use.Span.Start <= c.offset && c.offset <= use.Span.End {
			found = use
		}
	}
	return found
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	places := protocol.LocationSlice{}
	if target := s.cursor(params.TextDocumentPositionParams).use().Symbol; target != nil && fileOf(target.Span) != "" {
		places = append(places, locationOf(target.Span))
	}
	return places, nil
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	c, places := s.cursor(params.TextDocumentPositionParams), []protocol.Location{}
	target := c.use().Symbol
	if target == nil {
		return places, nil
	}
	paths := []string{c.path}
	if home := fileOf(target.Span); home != "" && target.Scope.File == nil {
		paths = c.neighbours(c.path, home)
	}
	for _, path := range paths {
		for _, use := range c.inspect(path).Index().Uses {
			if use.Symbol.Name == target.Name && samePlace(use.Symbol.Span, target.Span) && fileOf(use.Span) == path &&
				(params.Context.IncludeDeclaration || !samePlace(use.Span, target.Span)) {
				places = append(places, locationOf(use.Span))
			}
		}
	}
	return places, nil
}

func samePlace(a, b source.Span) bool { return a.Start == b.Start && fileOf(a) == fileOf(b) }

func (s *server) DocumentSymbol(_ context.Context, params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	path := pathOf(params.TextDocument.URI)
	if isConfig(path) {
		return protocol.DocumentSymbolSlice{}, nil
	}
	return outline(s.snapshot().inspect(path).Index().Outline), nil
}

func outline(symbols []*symbol.Symbol) protocol.DocumentSymbolSlice {
	entries := protocol.DocumentSymbolSlice{}
	for _, s := range symbols {
		entry := protocol.DocumentSymbol{Name: s.Name, Detail: new(string(s.Kind)), Kind: icons[s.Kind].outline, Range: rangeOf(s.Extent), SelectionRange: rangeOf(s.Span)}
		if s.Kind != symbol.Instance {
			entry.Children = outline(s.Members)
		}
		entries = append(entries, entry)
	}
	return entries
}

var icons = map[symbol.Kind]struct {
	outline    protocol.SymbolKind
	completion protocol.CompletionItemKind
}{
	symbol.Module:    {protocol.SymbolKindModule, protocol.CompletionItemKindModule},
	symbol.Instance:  {protocol.SymbolKindNamespace, protocol.CompletionItemKindModule},
	symbol.Constant:  {protocol.SymbolKindConstant, protocol.CompletionItemKindConstant},
	symbol.Variable:  {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
	symbol.Parameter: {protocol.SymbolKindVariable, protocol.CompletionItemKindVariable},
	symbol.Operator:  {protocol.SymbolKindFunction, protocol.CompletionItemKindFunction},
	symbol.Statement: {protocol.SymbolKindBoolean, protocol.CompletionItemKindValue},
	symbol.Process:   {protocol.SymbolKindClass, protocol.CompletionItemKindClass},
	symbol.Procedure: {protocol.SymbolKindMethod, protocol.CompletionItemKindMethod},
	symbol.Macro:     {protocol.SymbolKindMethod, protocol.CompletionItemKindMethod},
	symbol.Label:     {protocol.SymbolKindEvent, protocol.CompletionItemKindEvent},
}

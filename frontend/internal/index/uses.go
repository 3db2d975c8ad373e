package index

import (
	"slices"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/symbol"
)

// uses adds the tokens of a file that name a symbol.
func (b builder) uses(file *source.File, tokens []scan.Token) {
	global, local := map[string]*symbol.Symbol{}, map[string][]*symbol.Symbol{}
	for name, m := range b.modules {
		if m.Span.File != nil {
			global[name] = m
		}
	}
	for _, s := range slices.Backward(b.index.Global) {
		global[s.Name] = s
	}
	for _, s := range b.index.Local {
		if file == b.index.Root {
			local[s.Name] = append(local[s.Name], s)
		}
	}
	// instance and module are the last ones named. They give a meaning to what follows `!`, and to the left of `<-`.
	instance, module := &symbol.Symbol{}, &symbol.Symbol{}
	var before scan.Token
	for i, token := range tokens[:len(tokens)-1] {
		var s *symbol.Symbol
		switch after := tokens[i+1]; {
		case token.Kind != scan.Identifier && token.Kind != scan.Symbol, isField(before, after):
		case before.Is("!"):
			s = member(instance, token.Text)
		case before.Is("INSTANCE") && b.modules[token.Text] != nil:
			s = b.modules[token.Text]
		case after.Is("<-") && file == b.index.Root:
			s = member(module, token.Text)
		default:
			if s = innermost(local[token.Text], token.Start); s == nil {
				s = global[token.Text]
			}
		}
		if before = token; s == nil || s.Span.File == nil {
			continue
		}
		b.index.Uses = append(b.index.Uses, symbol.Use{Span: source.Span{File: file, Start: token.Start, End: token.End}, Symbol: s})
		switch s.Kind {
		case symbol.Instance:
			instance = s
		case symbol.Module:
			module = s
		}
	}
}

func isField(before, after scan.Token) bool {
	return before.Is(".") || (before.Is("[") || before.Is(",")) && (after.Is("|->") || after.Is(":"))
}

func member(of *symbol.Symbol, name string) *symbol.Symbol {
	if i := slices.IndexFunc(of.Members, func(s *symbol.Symbol) bool { return s.Name == name }); i >= 0 {
		return of.Members[i]
	}
	return nil
}

func innermost(candidates []*symbol.Symbol, offset int) (found *symbol.Symbol) {
	for _, s := range candidates {
		if s.Scope.Start <= offset && offset < s.Scope.End && (found == nil || s.Scope.Start > found.Scope.Start) {
			found = s
		}
	}
	return found
}

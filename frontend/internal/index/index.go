// Package index finds the declarations and the uses of names, for an editor.
//
// Declarations come from the syntax trees. Uses come from the tokens, so that they are found in a definition
// that does not parse too. A name and its place tell what it means, since in TLA+ no name can hide another.
package index

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/symbol"
)

var kinds = map[syntax.UnitKind]symbol.Kind{
	syntax.Constant: symbol.Constant, syntax.Variable: symbol.Variable, syntax.Operator: symbol.Operator, syntax.Function: symbol.Operator,
	syntax.Instance: symbol.Instance, syntax.Assumption: symbol.Statement, syntax.Theorem: symbol.Statement, syntax.Submodule: symbol.Module,
}

var trailingComment = regexp.MustCompile(`^[ \t,;]*(\\\*.*|\(\*.*\*\))`)

type builder struct {
	library *library.Library
	index   *symbol.Index
	modules map[string]*symbol.Symbol
}

// Build indexes the root module and the config, which may be nil. Imports may be missing.
func Build(modules *library.Library, config *source.File) *symbol.Index {
	root := modules.Root
	b := builder{modules, &symbol.Index{Root: root.Name.Span.File.Written(), Config: config}, map[string]*symbol.Symbol{}}
	own := b.own(root)
	b.index.Global = slices.Concat(own, b.imported(root.Module))
	tokens := scan.Module(b.index.Root.Text, 0, true)
	if root.Algorithm != nil {
		words := root.Algorithm.Tokens
		tokens, b.index.Algorithm = append(tokens, words...), source.Span{File: b.index.Root, Start: words[0].Start, End: words[len(words)-1].End}
		symbols := slices.Clone(root.Algorithm.Symbols)
		for _, unit := range root.Algorithm.Defined {
			symbols = append(symbols, b.declared(unit))
			b.inside(unit)
		}
		for _, s := range symbols {
			if s.Scope.File != nil {
				b.index.Local = append(b.index.Local, s)
			} else if s.Name != "" && !slices.ContainsFunc(own, func(known *symbol.Symbol) bool { return known.Name == s.Name }) {
				own, b.index.Global = append(own, s), append(b.index.Global, s)
			}
		}
	}
	// A definition that a translation adds has no text of its own.
	b.index.Outline = slices.DeleteFunc(own, func(s *symbol.Symbol) bool {
		return s.Scope.File != nil || root.Algorithm != nil && s.Span.Text() != s.Name && scan.First(s.Name).Kind == scan.Identifier
	})
	slices.SortStableFunc(b.index.Outline, func(a, b *symbol.Symbol) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	for _, unit := range root.Units {
		b.inside(unit)
	}
	slices.SortStableFunc(tokens, func(a, b scan.Token) int { return cmp.Compare(a.Start, b.Start) })
	b.uses(b.index.Root, tokens)
	if config != nil {
		b.uses(config, scan.All(config.Text))
	}
	return b.index
}

// own lists the names that a module itself declares. Those of its algorithm are the algorithm's symbols.
func (b builder) own(m *library.Module) []*symbol.Symbol {
	inAlgorithm := map[int]*symbol.Symbol{}
	if m.Algorithm != nil {
		for _, s := range m.Algorithm.Symbols {
			inAlgorithm[s.Span.Start] = s
		}
	}
	var all []*symbol.Symbol
	for _, unit := range m.Units {
		if unit.Name.Text == "" || unit.Kind == syntax.Recursive || unit.Local && m != b.library.Root {
			continue
		}
		s := b.declared(unit)
		if known := inAlgorithm[s.Span.Start]; known != nil && known.Name == s.Name {
			s = known
		}
		all = append(all, s)
	}
	return all
}

func (b builder) declared(unit *syntax.Unit) *symbol.Symbol {
	s := &symbol.Symbol{Name: unit.Name.Text, Kind: kinds[unit.Kind], Span: unit.Name.Span.Written(), Extent: unit.Span.Extent(), Comment: scan.CommentText(unit.Comment)}
	if trailing := trailingComment.FindStringSubmatch(s.Extent.File.Text[s.Extent.End:]); trailing != nil && (unit.Body == nil || s.Comment == "") {
		s.Comment = scan.CommentText(trailing[1])
	}
	if unit.Kind == syntax.Instance {
		s.Members = b.instantiated(unit)
	}
	return s
}

// imported lists the names that a module has from others.
func (b builder) imported(m *syntax.Module) []*symbol.Symbol {
	var all []*symbol.Symbol
	for _, name := range m.Extends {
		all = append(all, b.module(name.Text).Members...)
	}
	for _, unit := range m.Units {
		if unit.Kind == syntax.Instance && unit.Name.Text == "" && (!unit.Local || m == b.library.Root.Module) {
			all = append(all, b.instantiated(unit)...)
		}
	}
	seen := map[*symbol.Symbol]bool{}
	return slices.DeleteFunc(all, func(s *symbol.Symbol) bool {
		repeated := seen[s]
		seen[s] = true
		return repeated
	})
}

func (b builder) instantiated(unit *syntax.Unit) []*symbol.Symbol {
	return slices.DeleteFunc(slices.Clone(b.module(unit.Of.Text).Members), func(s *symbol.Symbol) bool {
		return s.Kind == symbol.Constant || s.Kind == symbol.Variable
	})
}

// module has the names that a module provides as its members. For one that is missing it has no span.
func (b builder) module(name string) *symbol.Symbol {
	if b.modules[name] == nil {
		s := &symbol.Symbol{Name: name, Kind: symbol.Module}
		b.modules[name] = s
		if m := b.library.Modules[name]; m != nil && m != b.library.Root {
			s.Span, s.Extent = m.Name.Span.Written(), m.Name.Span.Written()
			s.Members = slices.Concat(b.own(m), b.imported(m.Module))
		}
	}
	return b.modules[name]
}

// inside adds the names that are bound in a unit.
func (b builder) inside(unit *syntax.Unit) {
	for _, param := range unit.Params {
		b.bind(param.Name, unit.Span)
	}
	if unit.Module != nil {
		b.localUnits(unit.Module.Units, unit.Span)
	}
	for _, field := range unit.With {
		b.expr(field.Value)
	}
	b.expr(unit.Body)
}

func (b builder) localUnits(units []*syntax.Unit, scope source.Span) {
	for _, unit := range units {
		if unit.Name.Text != "" && unit.Kind != syntax.Recursive {
			s := b.declared(unit)
			s.Scope = scope.Extent()
			b.index.Local = append(b.index.Local, s)
		}
		b.inside(unit)
	}
}

func (b builder) bind(name syntax.Name, scope source.Span) {
	if span := name.Span.Written(); span.File != nil && span.Text() == name.Span.Text() {
		b.index.Local = append(b.index.Local, &symbol.Symbol{Name: name.Text, Kind: symbol.Parameter, Span: span, Extent: span, Scope: scope.Extent()})
	}
}

func (b builder) expr(e *syntax.Expr) {
	if e == nil {
		return
	}
	for _, param := range e.Params {
		if e.Kind != syntax.Label {
			b.bind(param.Name, e.Span)
		}
	}
	for _, bound := range e.Bounds {
		for _, name := range bound.Names {
			b.bind(name, e.Span)
		}
		b.expr(bound.Set)
	}
	b.localUnits(e.Units, e.Span)
	b.exprs(e.Args)
	for _, selector := range e.Path {
		b.exprs(selector.Args)
	}
	for _, field := range e.Fields {
		b.expr(field.Value)
	}
	for _, update := range e.Updates {
		b.exprs(update.Path)
		b.expr(update.Value)
	}
}

func (b builder) exprs(all []*syntax.Expr) {
	for _, e := range all {
		b.expr(e)
	}
}

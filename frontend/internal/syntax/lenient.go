package syntax

import (
	"slices"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

// unparsed is the string that stands for the body of a definition with a syntax error. As a constant, it has the right level for any use.
const unparsed = "(has a syntax error)"

// ParseLeniently parses the first module of a file, and goes on after a unit with a syntax error, whose
// names stay declared. The module is nil if its frame is broken.
func ParseLeniently(file *source.File) (module *Module, faults source.Diagnostics) {
	module, fault := parse(file, scan.Module(file.Text, 0, true), func(p *parser) *Module {
		defer func() { faults = p.faults }()
		p.lenient = true
		return p.outermostModule()
	})
	if fault != nil {
		faults = append(faults, fault)
	}
	return module, faults
}

// ParseUnits parses a part of a module, and passes over its faults.
func ParseUnits(file *source.File, tokens []scan.Token) []*Unit {
	module, _ := parse(file, append(slices.Clip(tokens), scan.Token{Start: len(file.Text), End: len(file.Text)}), func(p *parser) *Module {
		module := &Module{}
		for last := -1; p.peek(0).Kind != scan.End; {
			last = p.lenientUnits(module, last)
		}
		return module
	})
	return module.Units
}

// lenientUnits adds the next units to the module, and returns the index of their first token. last is the same for those before.
func (p *parser) lenientUnits(module *Module, last int) int {
	first, depth := p.next, p.depth
	fault := Attempt(func() { module.Units = append(module.Units, p.spannedUnits()...) })
	if fault == nil {
		return first
	}
	// An unfinished unit takes in the name of the next one, so that the fault shows only after it.
	if last >= 0 && p.tokens[first].Column > p.tokens[last].Column && !p.startsUnit(first) {
		first = last
		module.Units = slices.DeleteFunc(module.Units, func(u *Unit) bool { return u.Span.Start >= p.tokens[last].Start })
	}
	end := first + 1
	for p.tokens[end].Kind != scan.End && !p.tokens[end].Is(scan.ModuleEnd) && (p.tokens[end].Column > p.tokens[first].Column || !p.startsUnit(end)) {
		end++
	}
	if fault.Span.Start >= p.tokens[end].Start {
		fault = &source.Diagnostic{Span: p.spanOf(p.tokens[end-1]), Message: "this is unfinished: more is expected after `" + p.spanOf(p.tokens[end-1]).Text() + "`"}
	}
	p.faults, p.bulletColumn, p.depth = append(p.faults, fault), -1, depth
	module.Units = append(module.Units, p.salvage(first, end)...)
	p.next = end
	return -1
}

func (p *parser) startsUnit(i int) bool {
	token := p.tokens[i]
	if token.Kind == scan.Keyword || token.Is(scan.Rule) {
		return slices.Contains([]string{scan.Rule, "CONSTANT", "VARIABLE", "RECURSIVE", "ASSUME", "AXIOM", "THEOREM", "LOCAL", "INSTANCE"}, token.Text)
	}
	_, found := p.head(i)
	return found
}

// head parses the left side of a definition at token i. It reports whether == follows.
func (p *parser) head(i int) (unit *Unit, complete bool) {
	ahead := parser{file: p.file, tokens: p.tokens, next: i, bulletColumn: -1}
	unit = &Unit{Kind: Operator}
	return unit, Attempt(func() { ahead.leftSide(unit) }) == nil && ahead.at("==")
}

// salvage declares the names of the unit that has the tokens from first to end.
func (p *parser) salvage(first, end int) []*Unit {
	span := source.Span{File: p.file, Start: p.tokens[first].Start, End: p.tokens[end-1].End}
	if kind, declares := map[string]UnitKind{"CONSTANT": Constant, "VARIABLE": Variable}[p.tokens[first].Text]; declares {
		var units []*Unit
		for _, token := range p.tokens[first:end] {
			if token.Kind == scan.Identifier {
				units = append(units, &Unit{Kind: kind, Name: Name{token.Text, p.spanOf(token)}, Span: p.spanOf(token)})
			}
		}
		return units
	}
	comment := p.tokens[first].Comment
	if p.tokens[first].Kind == scan.Keyword {
		first++
	}
	unit, complete := p.head(first)
	if !complete {
		return nil
	}
	unit.Span, unit.Comment, unit.Body = span, comment, &Expr{Kind: String, Span: span, Text: unparsed}
	return []*Unit{unit}
}

// Package pluscal translates PlusCal algorithms into TLA+, with the variables, actions and states of TLC's translator.
//
// An algorithm is parsed, its macros are expanded, its labels checked and its names made distinct. Each
// step then has its control flow lowered to assignments, and is written as one action. Every word of
// the result remembers its origin, so that places in the translation lead back to the algorithm.
package pluscal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/symbol"
)

// Algorithm is the PlusCal in a file, translated as far as it can be.
type Algorithm struct {
	// Symbols are the names that it declares outside its define block, as far as it can be read.
	Symbols []*symbol.Symbol
	// Defined is what its define block holds, if a Fault keeps that out of the module.
	Defined []*syntax.Unit
	// Tokens are its text from its name on.
	Tokens []scan.Token
	// Fault says why it has no translation.
	Fault *source.Diagnostic
	// Stale is set if the module holds a translation that differs from the algorithm's.
	Stale *source.Warning

	place
	generator *generator
	text      text
	// equivalent says that the translation in the file has been found to mean the same as text.
	equivalent bool
}

// Parser reads the first module of a file.
type Parser func(*source.File) (*syntax.Module, *source.Diagnostic)

// Find returns nil if the file has no algorithm.
func Find(file *source.File) *Algorithm {
	place, found := locate(file)
	if !found {
		return nil
	}
	a := &Algorithm{place: place, Tokens: scan.Algorithm(file.Text, place.keyword.End)}
	p := parser{reader: reader{file: file, tokens: a.Tokens}}
	if a.marked && a.region.End < a.keyword.Start {
		p.linesAbove = strings.Count(a.region.Text(), "\n")
	}
	a.Fault = syntax.Attempt(func() {
		o := readOptions(file)
		o.fairAlgorithm = strings.HasPrefix(a.keyword.Text(), "--fair")
		// The option can also have come from the command line of TLC's translator.
		o.addLabels = o.addLabels || strings.Contains(a.region.Text(), `"`+defaultLabelPrefix)
		if p.algorithm(); p.fault != nil {
			return
		}
		a.Tokens = a.Tokens[:p.next]
		o.apply(&p.program)
		p.expandMacros()
		p.checkCalls()
		p.placeLabels(o)
		comments := p.rename()
		a.generator = newGenerator(&p.program, o)
		if comments != nil {
			a.generator.add(join("\n", comments))
		}
		a.text = a.generator.translation()
	})
	a.Symbols, a.Fault = p.symbols, cmp.Or(p.fault, a.Fault)
	if a.Fault != nil {
		a.Defined = syntax.ParseUnits(file, p.defineTokens)
	}
	return a
}

// ChecksTermination reports whether the options ask for the property Termination, and the module has it.
func (a *Algorithm) ChecksTermination(m *syntax.Module) bool {
	return a.generator != nil && a.generator.options.termination && declares(m, "Termination")
}

// Module parses the algorithm's file. As in TLC, a translation in the file is what counts, unless fresh
// is set. Where there is none, it is made. Places in either lead to the algorithm.
func (a *Algorithm) Module(parse Parser, fresh bool) (*syntax.Module, *source.Diagnostic) {
	if !a.marked || a.translated() {
		// A copy, since the comparison gives it origins.
		held, fault := parse(source.NewFile(a.file.Path, a.file.Text))
		if fault != nil {
			return nil, fault
		}
		switch {
		case a.marked:
			a.compare(held)
			if !fresh || a.Fault != nil {
				return held, nil
			}
		case !a.needsTranslation(held):
			if a.Fault == nil && declares(held, "pc") {
				a.compare(held)
			}
			a.Fault = nil
			return held, nil
		}
	}
	if a.Fault != nil {
		return nil, a.Fault
	}
	return a.spliced(parse)
}

// needsTranslation is false for a module that spells its behaviour out, and has the algorithm only as a comment.
func (a *Algorithm) needsTranslation(m *syntax.Module) bool {
	inside := m.Name.Span.Start < a.keyword.Start && a.region.Start > 0 && a.region.Start < m.End
	return inside && !declares(m, "pc") && !declares(m, "Init") && !declares(m, "Next") &&
		!slices.ContainsFunc(a.Symbols, func(s *symbol.Symbol) bool {
			return s.Kind == symbol.Variable && s.Scope.File == nil && declares(m, s.Name)
		})
}

func declares(m *syntax.Module, wanted string) bool {
	return slices.ContainsFunc(m.Units, func(u *syntax.Unit) bool { return u.Name.Text == wanted })
}

// spliced parses the file with a new translation in its place.
func (a *Algorithm) spliced(parse Parser) (*syntax.Module, *source.Diagnostic) {
	file := a.between(a.file.Text[:a.region.Start]+"\n", a.file.Text[a.region.End:])
	module, fault := parse(file)
	if fault == nil {
		a.markLabelTests(module)
	}
	return module, fault
}

// between makes a file of the translation and the text that stands for what is before and after its region.
func (a *Algorithm) between(before, after string) *source.File {
	written, starts := a.text.render("\n")
	pieces := append(make([]source.Piece, 0, len(a.text)+2), source.Piece{To: a.region.Start, Copied: true})
	for i, w := range a.text {
		pieces = append(pieces, source.Piece{Start: len(before) + starts[i], From: w.origin.Start, To: w.origin.End})
	}
	file := source.NewFile(a.file.Path, before+written+after)
	a.attach(file, append(pieces, source.Piece{Start: len(before) + len(written), From: a.region.End, To: len(a.file.Text), Copied: true}))
	return file
}

func (a *Algorithm) attach(file *source.File, pieces []source.Piece) {
	file.Translation = &source.Translation{Written: a.file, Pieces: pieces, Steps: a.generator.steps, LabelTests: map[int]bool{}, Procedures: map[string][]string{}}
	for _, r := range a.generator.procedures {
		var params []string
		for _, b := range r.params {
			params = append(params, b.name.text)
		}
		file.Translation.Procedures[r.name.text] = params
	}
}

// markLabelTests notes the first conjunct of each action, which is its guard on pc.
func (a *Algorithm) markLabelTests(m *syntax.Module) {
	t := m.Name.Span.File.Translation
	for _, unit := range m.Units {
		if _, isStep := t.Steps[unit.Name.Text]; unit.Body == nil || !a.generator.needsPC || !isStep && unit.Name.Text != terminating {
			continue
		}
		if conjuncts, isInfix := unit.Body.Operands(`/\`); isInfix {
			t.LabelTests[conjuncts[0].Span.Start] = true
		} else if unit.Body.Kind == syntax.Bullets {
			t.LabelTests[unit.Body.Args[0].Span.Start] = true
		}
	}
}

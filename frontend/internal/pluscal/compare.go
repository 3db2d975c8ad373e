package pluscal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
)

func strictly(file *source.File) (*syntax.Module, *source.Diagnostic) {
	return syntax.ParseModule(file, 0)
}

// compare sets Stale if the translation that the module holds means something else than the algorithm.
// It ties each definition that does agree to its place in the algorithm.
func (a *Algorithm) compare(held *syntax.Module) {
	if held = a.holder(held); held == nil {
		return
	}
	fault := a.Fault
	var fresh *syntax.Module
	if fault == nil {
		fresh, fault = strictly(a.between("---- MODULE Translation ----\n", "====\n"))
	}
	if fault != nil {
		a.warn(fmt.Sprintf("the algorithm cannot be translated (line %d: %s)", fault.Span.Line(), fault.Message))
		return
	}
	c := comparison{pieces: []source.Piece{copied(0, a.file)}}
	differing := c.units(a.heldUnits(held, fresh), fresh.Units, a.file)
	slices.SortStableFunc(c.pieces, func(a, b source.Piece) int { return cmp.Compare(a.Start, b.Start) })
	a.attach(held.Name.Span.File, c.pieces)
	a.markLabelTests(held)
	a.equivalent = differing == ""

	sums := a.checksums()
	unchanged := !a.generator.options.fairAlgorithm && sums.algorithm == a.generator.algorithmChecksum()
	switch {
	case a.equivalent:
	case unchanged && a.editedByHand():
		a.warn("the translation was edited by hand, and differs from the algorithm in `" + differing + "`")
	case unchanged && sums.translation != "" && !a.generator.options.stated && !a.hasOwnLayout():
		// Neither has changed, so the difference comes from the translator or from its command line.
	case differing == "Spec":
		a.warn("the algorithm and its translation differ in the fairness in `Spec` (a translator's flag such as -wf belongs into the file, as `PlusCal options (wf)`)")
	default:
		a.warn("the algorithm and its translation differ in `" + differing + "`")
	}
}

// hasOwnLayout recognises a translation by this package, which no command-line flag can have changed.
// The options change nothing before Init.
func (a *Algorithm) hasOwnLayout() bool {
	own, _ := a.text.render("\n")
	head, _, _ := strings.Cut(own, "\nInit ==")
	return strings.HasPrefix(strings.ReplaceAll(a.region.Text(), "\r", ""), head)
}

// holder finds the module that has the translation: m, one inside it, or one that follows it. It can be nil.
func (a *Algorithm) holder(m *syntax.Module) *syntax.Module {
	for m != nil && m.End < a.region.Start {
		m, _ = syntax.ParseModule(m.Name.Span.File, m.End)
	}
	for m != nil {
		i := slices.IndexFunc(m.Units, func(u *syntax.Unit) bool {
			return u.Module != nil && u.Span.Start < a.region.Start && a.region.Start < u.Span.End
		})
		if i < 0 {
			break
		}
		m = m.Units[i].Module
	}
	return m
}

func (a *Algorithm) warn(cause string) {
	a.Stale = &source.Warning{Code: "stale-translation", Span: cmp.Or(a.header, a.keyword),
		Message: cause + "; the translation is what is checked, so bring it up to date with `fathom translate`"}
}

// heldUnits are those between the markers or, without markers, those that a translation has too.
func (a *Algorithm) heldUnits(held, fresh *syntax.Module) []*syntax.Unit {
	return slices.DeleteFunc(slices.Clone(held.Units), func(u *syntax.Unit) bool {
		if !a.marked {
			return !declares(fresh, u.Name.Text)
		}
		return u.Span.Start < a.region.Start || u.Span.Start >= a.region.End
	})
}

// comparison collects the origins of the parts of a held translation.
type comparison struct{ pieces []source.Piece }

func copied(start int, file *source.File) source.Piece {
	return source.Piece{Start: start, From: start, To: len(file.Text), Copied: true}
}

// units returns the name of the first unit in which the two differ, or nothing.
// Older translators lack the definitions Terminating and Termination, or write them more often.
func (c *comparison) units(held, fresh []*syntax.Unit, file *source.File) (differing string) {
	type key struct {
		kind syntax.UnitKind
		name string
	}
	heldForms, freshForms := normaliser{definition(held, terminating)}, normaliser{definition(fresh, terminating)}
	open := map[key]*syntax.Unit{}
	for _, unit := range fresh {
		open[key{unit.Kind, unit.Name.Text}] = unit
	}
	differs := func(unit *syntax.Unit) {
		if name := unit.Name.Text; name != terminating && name != "Termination" {
			differing = cmp.Or(differing, name, unit.Name.Span.Text())
		}
	}
	for _, unit := range held {
		counterpart := open[key{unit.Kind, unit.Name.Text}]
		delete(open, key{unit.Kind, unit.Name.Text})
		if counterpart == nil {
			differs(unit)
		} else if old, now := heldForms.unit(unit), freshForms.unit(counterpart); old.equals(now) {
			c.tie(old, now, unit.Span)
			c.pieces = append(c.pieces, copied(unit.Span.End, file))
		} else {
			differing = cmp.Or(differing, unit.Name.Text, unit.Name.Span.Text())
		}
	}
	for _, unit := range fresh {
		if open[key{unit.Kind, unit.Name.Text}] != nil {
			differs(unit)
		}
	}
	return differing
}

func definition(units []*syntax.Unit, wanted string) *syntax.Expr {
	if i := slices.IndexFunc(units, func(u *syntax.Unit) bool { return u.Name.Text == wanted }); i >= 0 {
		return units[i].Body
	}
	return nil
}

// tie gives each part of a held unit the origin of its counterpart.
func (c *comparison) tie(old, now *form, unit source.Span) {
	if old.span.File != nil && now.span.File != nil && old.span.Start >= unit.Start && old.span.Start < unit.End {
		origin := now.span.Written()
		if len(old.parts) > 0 {
			origin = source.Span{File: now.span.File, Start: now.span.Start, End: now.span.Start}.Written()
		}
		c.pieces = append(c.pieces, source.Piece{Start: old.span.Start, From: origin.Start, To: origin.End})
	}
	for i := range old.parts {
		c.tie(old.parts[i], now.parts[i], unit)
	}
}

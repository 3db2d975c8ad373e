package pluscal

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/spell"
)

// maxExpansion stops macros of macros, whose size can double with each one. It counts words and statements.
const maxExpansion = 500_000

type expander struct {
	macros []*routine
	size   int
}

// expandMacros replaces each call of a macro by its body. A macro can use those above it.
func (p *program) expandMacros() {
	var e expander
	for _, macro := range p.macros {
		if find(e.macros, macro.name.text) != nil {
			fail(macro.name.span, "there is already a macro `"+macro.name.text+"`", "Choose another name.")
		}
		macro.body = e.expand(macro.body)
		e.macros = append(e.macros, macro)
	}
	for _, r := range p.routines() {
		r.body = e.expand(r.body)
	}
}

func (e *expander) expand(block []*statement) []*statement {
	var expanded []*statement
	for _, s := range block {
		if s.kind != macroCall {
			for i, inner := range s.blocks {
				s.blocks[i] = e.expand(inner)
			}
			expanded = append(expanded, s)
			continue
		}
		macro := callee(e.macros, s, "macro", "Define it above this place, or write `call` before the name of a procedure.")
		body := e.instantiate(macro.body, macro, s)
		body[0].label = s.label
		expanded = append(expanded, body...)
	}
	return expanded
}

// checkCalls makes sure that each call has a procedure, also where no step reaches it.
func (p *program) checkCalls() {
	for _, r := range p.routines() {
		for s := range walk(r.body) {
			if s.callee.text != "" {
				callee(p.procedures, s, "procedure", "A macro is called without `call`.")
			}
		}
	}
}

// callee finds the macro or procedure that a statement calls.
func callee(routines []*routine, s *statement, noun, hint string) *routine {
	found := find(routines, s.callee.text)
	if found == nil {
		var names []string
		for _, r := range routines {
			names = append(names, r.name.text)
		}
		fail(s.callee.span, "there is no "+noun+" `"+s.callee.text+"`", spell.Hint(s.callee.text, slices.Values(names), hint))
	}
	if len(found.params) != len(s.args) {
		fail(s.callee.span, fmt.Sprintf("`%s` is called with %d arguments, but takes %d", s.callee.text, len(s.args), len(found.params)), "")
	}
	return found
}

func (e *expander) instantiate(block []*statement, macro *routine, site *statement) []*statement {
	argument := func(param string) text {
		if i := slices.IndexFunc(macro.params, func(b *binding) bool { return b.name.text == param }); i >= 0 {
			return site.args[i]
		}
		return nil
	}
	var copies []*statement
	for _, original := range block {
		s := *original
		s.calledAt, s.blocks = site.where, nil
		e.grow(1, site)
		s.rewrite(func(t text) text {
			e.grow(len(t), site)
			return t.replaced(func(w word) text {
				arg := argument(w.text)
				if e.grow(len(arg), site); len(arg) > 1 && len(t) > 1 {
					return compose("(%)", arg)
				}
				return arg
			})
		})
		for i, u := range s.updates {
			if arg := argument(u.variable.text); arg != nil {
				s.updates[i] = u.to(arg)
			}
		}
		for _, inner := range original.blocks {
			s.blocks = append(s.blocks, e.instantiate(inner, macro, site))
		}
		copies = append(copies, &s)
	}
	return copies
}

// to makes an argument such as `queue[i]` the target of the update.
func (u update) to(arg text) update {
	if arg[0].kind != scan.Identifier || len(arg) > 1 && arg[1].text != "[" && arg[1].text != "." {
		fail(arg[0].origin, "the macro assigns to this argument, which is not a variable", "")
	}
	return update{name{arg[0].text, arg[0].origin}, compose("%%", slices.Clone(arg[1:]).normalised(), u.path), u.value}
}

func (e *expander) grow(by int, site *statement) {
	if e.size += by; e.size > maxExpansion {
		fail(site.span, fmt.Sprintf("the macros expand to more than %d words", maxExpansion), "Make the larger ones procedures.")
	}
}

package pluscal

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/frontend/internal/syntax"
)

// writer turns lowered statements into TLA+. Its methods take the variables that the step has assigned so far, and add to them.
type writer struct {
	*generator
	// self is the identifier of the running process, or nil if there are no processes.
	self text
}

// action is the right side of the definition of a step.
func (w writer) action(s step, l lowerer) text {
	var conjuncts []text
	if w.needsPC {
		conjuncts = append(conjuncts, compose("% = %", w.own("pc"), plain(strconv.Quote(s.label().text))))
	}
	assigned := names{}
	conjuncts = append(conjuncts, w.block(l.lower(s, s.label().span), assigned)...)
	return junction(`/\`, append(conjuncts, w.unchanged(w.all, assigned)...))
}

// own is the part of a variable that belongs to the running process.
func (w writer) own(variable string) text {
	if w.self == nil {
		return plain(variable)
	}
	return compose("%[%]", plain(variable), w.self)
}

// unchanged has the conjunct that keeps those of the variables which are not assigned, if there are any.
func (w writer) unchanged(variables, assigned names) []text {
	var kept []text
	for _, variable := range w.declared {
		if variables[variable.text] && !assigned[variable.text] {
			kept = append(kept, plain(variable.text))
		}
	}
	switch len(kept) {
	case 0:
		return nil
	case 1:
		return []text{compose("UNCHANGED %", kept[0])}
	}
	return []text{compose("UNCHANGED <<%>>", filled(kept))}
}

func (w writer) block(block []*statement, assigned names) []text {
	var conjuncts []text
	for _, s := range block {
		for _, conjunct := range w.statement(s, assigned) {
			conjuncts = append(conjuncts, conjunct.from(s.span))
		}
	}
	return conjuncts
}

func (w writer) statement(s *statement, assigned names) []text {
	value := w.read(s.value, assigned)
	switch s.kind {
	case assign:
		return w.assignment(s, assigned)
	case await:
		return []text{value}
	case assert:
		where := s.where
		if s.calledAt != "" {
			where += " of macro called at " + s.calledAt
		}
		return []text{compose("Assert(%,\n       %)", value, plain(strconv.Quote("Failure of assertion at "+where+".")))}
	case display:
		return []text{compose("PrintT(%)", value)}
	case branch:
		return []text{compose("IF %\n   THEN %\n   ELSE %", append([]text{value}, w.alternatives(s, assigned)...)...)}
	case either:
		return []text{bullets(`\/`, w.alternatives(s, assigned))}
	case with:
		pattern := "LET % == % IN\n  %"
		if s.bound.member {
			pattern = "\\E % \\in % :\n  %"
		}
		value = w.read(s.bound.value, assigned)
		return []text{compose(pattern, s.bound.name.asText(), value, junction(`/\`, w.block(s.blocks[0], assigned)))}
	}
	return []text{plain("TRUE")}
}

// alternatives makes each block keep the variables that only the others assign.
func (w writer) alternatives(s *statement, assigned names) []text {
	conjuncts, own := make([][]text, len(s.blocks)), make([]names, len(s.blocks))
	before := maps.Clone(assigned)
	for i, block := range s.blocks {
		own[i] = maps.Clone(before)
		conjuncts[i] = w.block(block, own[i])
		maps.Copy(assigned, own[i])
	}
	var all []text
	for i := range s.blocks {
		if conjuncts[i] = append(conjuncts[i], w.unchanged(assigned, own[i])...); len(conjuncts[i]) == 0 {
			conjuncts[i] = []text{plain("TRUE")}
		}
		all = append(all, bullets(`/\`, conjuncts[i]))
	}
	return all
}

// sorted orders updates by their variables, as TLC does. Those of one variable keep their order.
func sorted(updates []update) []update {
	return slices.SortedStableFunc(slices.Values(updates), func(a, b update) int { return cmp.Compare(a.variable.text, b.variable.text) })
}

// assignment has one conjunct for each variable. All of them read the values from before the statement.
func (w writer) assignment(s *statement, assigned names) []text {
	var conjuncts []text
	before := maps.Clone(assigned)
	for rest := sorted(s.updates); len(rest) > 0; {
		variable, n := rest[0].variable, 1
		for n < len(rest) && rest[n].variable.text == variable.text {
			n++
		}
		place := cmp.Or(variable.span, s.span)
		switch {
		case !w.all[variable.text]:
			fail(place, "`"+variable.text+"` is not a variable of the algorithm", spell.Hint(variable.text, maps.Keys(w.all), "Declare it after `variables`."))
		case assigned[variable.text]:
			fail(place, "`"+variable.text+"` is assigned twice in one step", "Put a label before this statement.")
		case n > 1 && slices.ContainsFunc(rest[:n], func(u update) bool { return len(u.path) == 0 }):
			fail(place, "`"+variable.text+"` is assigned twice in one statement", "`||` can only join assignments to different variables, or to parts of one.")
		}
		conjuncts = append(conjuncts, compose("%' = %", variable.asText(), w.newValue(rest[:n], before)).from(place))
		assigned[variable.text], rest = true, rest[n:]
	}
	return conjuncts
}

func (w writer) newValue(updates []update, assigned names) text {
	variable := updates[0].variable.text
	var index text
	if w.self != nil && (w.indexed[variable] || variable == "pc" || variable == "stack" && w.procedures != nil) {
		index = compose("[%]", w.self)
	} else if len(updates[0].path) == 0 {
		return operand(w.read(updates[0].value, assigned))
	}
	var clauses []text
	for _, u := range updates {
		clauses = append(clauses, compose("!%% = %", index, w.read(u.path, assigned), w.read(u.value, assigned)))
	}
	return compose("[% EXCEPT %]", plain(variable), join(",\n", clauses))
}

// read primes the variables that are assigned already, and indexes those that each process has for itself.
func (w writer) read(t text, assigned names) text {
	return t.replaced(func(use word) text {
		variable := use.text
		if assigned[variable] {
			variable += "'"
		}
		if use.implicit || w.indexed[use.text] {
			return w.own(variable)
		} else if variable == use.text {
			return nil
		}
		return plain(variable)
	})
}

// operand puts in parentheses what could not stand on the right of = as it is.
func operand(t text) text {
	depth := 0
	for _, w := range t {
		switch w.text {
		case "(", "[", "{", "<<", "⟨":
			depth++
		case ")", "]", "]_", "}", ">>", ">>_", "⟩":
			depth--
		}
		if depth == 0 && w.kind == scan.Symbol && syntax.BindsLoosely(w.text) {
			return compose("(%)", t)
		}
	}
	return t
}

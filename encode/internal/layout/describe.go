package layout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/value"
)

// Shapes says in TLA+ which values the variables of these names can hold.
func (l *Layout) Shapes(names []string) []string {
	conjuncts := make([]string, len(names))
	for i, name := range names {
		conjuncts[i] = name + ` \in ` + l.shapes[i].text(1)
	}
	return conjuncts
}

// text is the shape as a set. Depth keeps the names of nested bound variables apart.
func (s *shape) text(depth int) string {
	var parts []string
	if len(s.atoms) > 0 || s.alternatives() == 0 {
		parts = append(parts, value.SortedSet(s.atoms).String())
	}
	for _, f := range s.present() {
		parts = append(parts, f.text(depth))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ` \cup `) + ")"
}

func (t *entries) text(depth int) string {
	fixed := t.shortest() == len(t.rows)
	if len(t.rows) == 0 {
		return "{<<>>}"
	}
	if records, isShort := t.recordsText(depth); isShort {
		return records
	}
	if fixed && t.sequence && len(t.rows) > 1 {
		positions := make([]string, len(t.rows))
		for i, r := range t.rows {
			positions[i] = r.child.text(depth)
		}
		if slices.ContainsFunc(positions, func(text string) bool { return text != positions[0] }) {
			return "(" + strings.Join(positions, ` \X `) + ")"
		}
	}
	values, required := t.rows.anyChild().text(depth+1), t.rows.keys(func(r row) bool { return !r.optional })
	f, d := fmt.Sprintf("f_%d", depth), fmt.Sprintf("d_%d", depth)
	all := fmt.Sprintf("[%s -> %s]", required, values)
	if !fixed && t.sequence {
		all = fmt.Sprintf(`(UNION {[1..%s -> %s] : %[1]s \in %[3]d..%d})`, d, values, t.shortest(), len(t.rows))
	} else if !fixed {
		optional := t.rows.keys(func(r row) bool { return r.optional })
		all = fmt.Sprintf(`(UNION {[%s \cup %s -> %s] : %[1]s \in SUBSET %[4]s})`, d, required, values, optional)
	}
	var narrower []string
	for _, r := range t.rows {
		if own := r.child.text(depth + 1); own != values {
			narrower = append(narrower, fmt.Sprintf(`(%s \in DOMAIN %s => %s \in %s)`, r.key, f, entryText(f, r.key), own))
		}
	}
	if len(narrower) == 0 {
		return all
	}
	return fmt.Sprintf(`{%s \in %s : %s}`, f, all, strings.Join(narrower, ` /\ `))
}

// mostVariants bounds the record sets in one union.
const mostVariants = 16

// recordsText has a record set for each choice of the optional fields. Unlike a set of functions, it
// puts no values of different fields, which may be incomparable, into one set.
func (t *entries) recordsText(depth int) (text string, isShort bool) {
	variants := [][]string{nil}
	for _, r := range t.rows {
		name, isField := value.FieldName(r.key)
		if !isField || r.optional && 2*len(variants) > mostVariants {
			return "", false
		}
		field := name + " : " + r.child.text(depth)
		for i, fields := range variants {
			if variants[i] = append(slices.Clip(fields), field); r.optional {
				variants = append(variants, fields)
			}
		}
	}
	sets := make([]string, len(variants))
	for i, fields := range variants {
		if sets[i] = "[" + strings.Join(fields, ", ") + "]"; fields == nil {
			sets[i] = "{<<>>}"
		}
	}
	if len(sets) == 1 {
		return sets[0], true
	}
	return "(" + strings.Join(sets, ` \cup `) + ")", true
}

func entryText(function string, key value.Value) string {
	if name, ok := value.FieldName(key); ok {
		return function + "." + name
	}
	return function + "[" + key.String() + "]"
}

// Meanings says in TLA+ what each Boolean of Vars stands for, given the variables' names.
func (a *Vector) Meanings(names []string) []encoded.Meaning {
	meanings := make(glossary, len(a.Vars))
	for i, c := range a.cells {
		meanings.describe(c, names[i], nil)
	}
	return meanings
}

type glossary []encoded.Meaning

// define records a bit that is true where the position exists and the test holds.
func (g glossary) define(variable int, exists []string, test encoded.Meaning) {
	if len(exists) > 0 {
		conjunction := "(" + strings.Join(append(slices.Clip(exists), test.True), ` /\ `) + ")"
		test = encoded.Meaning{True: conjunction, False: "~" + conjunction}
	}
	g[variable] = test
}

func relation(left, holds, fails, right string) encoded.Meaning {
	return encoded.Meaning{True: left + " " + holds + " " + right, False: left + " " + fails + " " + right}
}

func membership(element, set string) encoded.Meaning { return relation(element, `\in`, `\notin`, set) }

func opposite(m encoded.Meaning) encoded.Meaning {
	return encoded.Meaning{True: m.False, False: m.True}
}

// tests tells the alternatives of the cell apart.
func (c *cell) tests(path string) []encoded.Meaning {
	var tests []encoded.Meaning
	for _, atom := range c.atoms {
		test := relation(path, "=", "#", atom.String())
		if atom == value.Bool(true) && c.selector.size == 2 && c.atoms[0] == value.Bool(false) {
			test = encoded.Meaning{True: path, False: "~" + path}
		}
		tests = append(tests, test)
	}
	for len(tests) < c.selector.size {
		tests = append(tests, opposite(membership(path, value.SortedSet(c.atoms).String())))
	}
	return tests
}

func (g glossary) describeSelector(s selector, exists []string, tests []encoded.Meaning) {
	switch {
	case s.size == 2:
		g.define(s.first, exists, tests[1])
	case s.size > 2:
		// The first alternative is also what an absent position holds.
		g.define(s.first, exists, opposite(tests[0]))
		g[s.first] = opposite(g[s.first])
		for i := 1; i < s.size; i++ {
			g.define(s.first+i, exists, tests[i])
		}
	}
}

func (g glossary) describe(c *cell, path string, exists []string) {
	tests := c.tests(path)
	g.describeSelector(c.selector, exists, tests)
	if len(c.atoms) > 0 {
		exists = append(slices.Clip(exists), tests[len(tests)-1].True)
	}
	for _, part := range c.parts {
		if part != nil {
			part.describe(g, path, exists)
		}
	}
}

func (p *entriesPart) describe(g glossary, path string, exists []string) {
	if p.sequence {
		g.describe(p.length, "Len("+path+")", exists)
	}
	for i, child := range p.children {
		r, within := p.rows[i], exists
		present := membership(r.key.String(), "DOMAIN "+path)
		if p.bits[i] != noBit {
			g.define(p.bits[i], exists, present)
		}
		if r.optional {
			within = append(slices.Clip(exists), present.True)
		}
		g.describe(child, entryText(path, r.key), within)
	}
}

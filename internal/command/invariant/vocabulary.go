package invariant

import (
	"fmt"
	"slices"
	"strings"
)

// A phrase is TLA+ with holes. It is given one argument for each hole, or more.
type phrase func(args []string) string

func fixed(text string) phrase { return func([]string) string { return text } }

func hole(index int) phrase { return func(args []string) string { return args[index] } }

func format(layout string, parts ...phrase) phrase {
	return func(args []string) string {
		pieces := strings.Split(layout, "%s")
		for i, part := range parts {
			pieces[i] += part(args)
		}
		return strings.Join(pieces, "")
	}
}

// A pattern is a phrase with the domains of its holes.
type pattern struct {
	holes []domain
	text  phrase
}

// A position is a part of the state, which exists where its guards hold.
type position struct {
	pattern
	guards []phrase
}

func (p position) guarded(guards ...phrase) position {
	p.guards = slices.Concat(p.guards, guards)
	return p
}

// A template is a family of atoms: one for each way to fill its holes.
type template struct {
	holes []domain
	// texts are those of the atom's negation and of the atom, and weights are as in infer.Atom.
	texts   [2]phrase
	weights [2]int
	// rigid says that the atom does not read the state.
	rigid bool
}

// A vocabulary collects the templates of a model.
type vocabulary struct {
	catalogue
	names     *namer
	templates []template
	// integers are the positions that hold one.
	integers []position
}

// test adds the atom that a position exists, and stands in a relation to something.
func (v *vocabulary) test(p position, holes []domain, yes, no phrase) template {
	if len(p.guards) > 0 {
		for _, guard := range slices.Backward(p.guards) {
			yes = format(`%s /\ %s`, guard, yes)
		}
		yes, no = format("(%s)", yes), format("~(%s)", yes)
	}
	t := template{holes: holes, texts: [2]phrase{no, yes}, weights: [2]int{1, 1}}
	v.templates = append(v.templates, t)
	return t
}

func (v *vocabulary) relate(p position, holes []domain, left phrase, yes, no string, right phrase) template {
	return v.test(p, holes, format("%s "+yes+" %s", left, right), format("%s "+no+" %s", left, right))
}

// add adds the tests of a position and of all within it.
func (v *vocabulary) add(p position, s *valueType) {
	scalars := &valueType{constants: s.constants, domains: s.domains}
	if s.size() == 2 && slices.Equal(s.constants, []string{"FALSE", "TRUE"}) {
		v.quantify(v.test(p, p.holes, p.text, format("~%s", p.text)))
	} else if s.size() > 1 {
		for _, scalar := range v.patterns(scalars, p.holes) {
			v.quantify(v.relate(p, scalar.holes, p.text, "=", "#", scalar.text))
		}
	}
	if scalars.size() > 0 {
		p = p.guarded(format(`%s \notin %s`, p.text, fixed(scalars.text(v.names.bound))))
	}
	if s.integers != nil {
		v.addInteger(p, *s.integers)
	}
	if s.members != nil {
		for _, member := range v.patterns(s.members, p.holes) {
			v.quantify(v.relate(p, member.holes, member.text, `\in`, `\notin`, p.text))
		}
	}
	for _, r := range s.records {
		v.addRecord(p, r, len(s.records) > 1)
	}
	if s.function != nil {
		v.addFunction(p, s.function)
	}
}

func (v *vocabulary) addInteger(p position, d domain) {
	if d.size == 1 {
		return
	}
	v.integers = append(v.integers, p)
	if d.size <= fewIntegers {
		holes, n := append(slices.Clip(p.holes), d), hole(len(p.holes))
		v.quantify(v.relate(p, holes, p.text, "=", "#", n))
		v.relate(p, holes, p.text, "<", ">=", n)
		v.relate(p, holes, p.text, "<=", ">", n)
		return
	}
	for _, bound := range append([]string{"0"}, v.numbers()...) {
		v.relate(p, p.holes, p.text, "=", "#", fixed(bound))
		v.relate(p, p.holes, p.text, "<", ">=", fixed(bound))
		v.relate(p, p.holes, p.text, "<=", ">", fixed(bound))
	}
}

func (v *vocabulary) addRecord(p position, r record, oneOfSeveral bool) {
	if oneOfSeveral {
		fields := fixed(`{"` + strings.Join(r.names, `", "`) + `"}`)
		v.relate(p, p.holes, format("DOMAIN %s", p.text), "=", "#", fields)
		p = p.guarded(format("DOMAIN %s = %s", p.text, fields))
	}
	for i, field := range r.fields {
		selector := fmt.Sprintf("[%d]", i+1)
		if r.names != nil {
			selector = "." + r.names[i]
		}
		v.add(position{pattern{p.holes, format("%s%s", p.text, fixed(selector))}, p.guards}, field)
	}
}

func (v *vocabulary) addFunction(p position, f *function) {
	if f.lengths != nil {
		v.addInteger(position{pattern{p.holes, format("Len(%s)", p.text)}, p.guards}, *f.lengths)
	}
	for _, key := range v.patterns(f.keys, p.holes) {
		entry := position{pattern{key.holes, format("%s[%s]", p.text, key.text)}, p.guards}
		if !f.total {
			v.relate(p, key.holes, key.text, `\in`, `\notin`, format("DOMAIN %s", p.text))
			entry = entry.guarded(format(`%s \in DOMAIN %s`, key.text, p.text))
		}
		v.add(entry, f.entries)
	}
}

// patterns lists the forms of a type's values. Their holes come after the given ones.
func (v *vocabulary) patterns(s *valueType, holes []domain) (list []pattern) {
	for _, constant := range s.constants {
		list = append(list, pattern{holes, fixed(constant)})
	}
	domains := s.allDomains()
	if compound := (&valueType{members: s.members, function: s.function}); compound.size() > 0 {
		domains = append(domains, domain{text: compound.text(v.names.bound), size: compound.size(), nameless: true})
	}
	for _, d := range domains {
		list = append(list, pattern{append(slices.Clip(holes), d), hole(len(holes))})
	}
	for _, r := range s.records {
		list = append(list, v.recordPatterns(r, holes)...)
	}
	return list
}

func (v *vocabulary) recordPatterns(r record, holes []domain) []pattern {
	opening, closing := "[", "]"
	if r.names == nil {
		opening, closing = "<<", ">>"
	}
	list := []pattern{{holes, fixed(opening)}}
	for i, field := range r.fields {
		layout := "%s%s"
		if r.names != nil {
			layout = "%s" + r.names[i] + " |-> %s"
		}
		if i < len(r.fields)-1 {
			layout += ", "
		} else {
			layout += closing
		}
		var longer []pattern
		for _, start := range list[:min(len(list), mostAtoms)] {
			for _, entry := range v.patterns(field, start.holes) {
				longer = append(longer, pattern{entry.holes, format(layout, start.text, entry.text)})
			}
		}
		list = longer
	}
	return list
}

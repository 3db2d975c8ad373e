package invariant

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/engine/infer"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// mostCompared bounds the integers of the state that are compared in pairs.
const mostCompared = 30

// quantify adds, for each hole of a template that ranges over a named set, the atoms that it holds for
// a quorum, for none and for all. These give lemmas their existential quantifiers.
func (v *vocabulary) quantify(t template) {
	for at, d := range t.holes {
		if d.set == nil || d.order != "" && len(v.quorums(d.set)) == 0 {
			continue
		}
		rest, member := slices.Delete(slices.Clone(t.holes), at, at+1), fixed(v.names.member)
		body := func(args []string) string {
			return t.texts[1](slices.Insert(slices.Clone(args), at, v.names.member))
		}
		add := func(text phrase, weights [2]int) {
			v.templates = append(v.templates, template{holes: rest, texts: [2]phrase{format("~%s", text), text}, weights: weights})
		}
		for _, family := range v.quorums(d.set) {
			quorum := fixed(v.names.quorum)
			add(format(`(\E %s \in %s : \A %s \in %s : %s)`, quorum, fixed(family.text), member, quorum, body), [2]int{2, 2})
		}
		add(format(`(\E %s \in %s : %s)`, member, fixed(d.text), body), [2]int{3, 0})
		add(format(`(\A %s \in %s : %s)`, member, fixed(d.text), body), [2]int{0, 3})
	}
}

// numbers lists the names of integers.
func (c catalogue) numbers() (texts []string) {
	for _, n := range c {
		if n.value.Kind() == value.KindInt {
			texts = append(texts, n.text)
		}
	}
	return texts
}

// addComparisons relates the positions that hold integers with each other.
func (v *vocabulary) addComparisons() {
	ground := 0
	for i, p := range v.integers {
		count := 1
		for _, d := range p.holes {
			count *= d.size
		}
		if ground += count; ground > mostCompared {
			return
		}
		for k, q := range v.integers[:i+1] {
			if k == i && len(p.holes) == 0 {
				continue
			}
			shift := func(text phrase) phrase { return func(args []string) string { return text(args[len(p.holes):]) } }
			both, holes, other := p, slices.Concat(p.holes, q.holes), shift(q.text)
			for _, guard := range q.guards {
				both = both.guarded(shift(guard))
			}
			v.relate(both, holes, p.text, "=", "#", other)
			v.relate(both, holes, p.text, "<=", ">", other)
			if k < i {
				v.relate(both, holes, p.text, ">=", "<", other)
			}
		}
	}
}

// addRigid adds the tests that tell a set's members apart: that one has a name, or is in a named subset.
func (v *vocabulary) addRigid() {
	var domains []domain
	for _, t := range v.templates {
		for _, d := range t.holes {
			if d.nameless && d.set != nil && !slices.Contains(domains, d) {
				domains = append(domains, d)
			}
		}
	}
	for _, d := range domains {
		for _, n := range v.catalogue {
			yes, no := "=", "#"
			if set, ok := n.value.(*value.Set); ok && set.Len() > 0 && set.Len() < d.size && subset(set, d.set) {
				yes, no = `\in`, `\notin`
			} else if !d.set.Has(n.value) {
				continue
			}
			v.relate(position{}, []domain{d}, hole(0), yes, no, fixed(n.text))
			v.templates[len(v.templates)-1].rigid = true
		}
	}
}

// addEquations adds the linear equations that hold in all the states, among the integers that are
// variables or fields of one.
func (v *vocabulary) addEquations(variables []*model.Variable, states []value.State) {
	var texts []string
	var basis infer.Relations
	for i, state := range states {
		var point []int64
		var names []string
		for k, variable := range variables {
			eachInteger(variable.Name, state[k], func(path string, n int64) { point, names = append(point, n), append(names, path) })
		}
		if i == 0 {
			texts, basis = names, infer.AllRelations(len(point))
		}
		if !slices.Equal(names, texts) || len(basis) == 0 {
			return
		}
		basis = basis.Add(point)
	}
	for _, relation := range basis {
		if relation.Terms() > 1 {
			v.relate(position{}, nil, fixed(v.sum(relation, texts, 1)), "=", "#", fixed(v.sum(relation, texts, -1)))
		}
	}
}

func eachInteger(path string, v value.Value, visit func(path string, n int64)) {
	switch v := v.(type) {
	case value.Int:
		visit(path, int64(v))
	case *value.Func:
		for i, entry := range v.Values() {
			if field, isField := value.FieldName(v.Key(i)); isField {
				eachInteger(path+"."+field, entry, visit)
			}
		}
	}
}

// sum writes one side of an equation: the left for sign 1, which has the first of its terms.
func (c catalogue) sum(relation infer.Relation, texts []string, sign int64) string {
	if cmp.Or(relation...) < 0 {
		sign = -sign
	}
	var terms []string
	for i, coefficient := range relation {
		switch n := coefficient * sign; {
		case n <= 0:
		case i == len(texts):
			named, _ := c.of(value.Int(n))
			terms = append(terms, cmp.Or(named.text, fmt.Sprint(n)))
		case n == 1:
			terms = append(terms, texts[i])
		default:
			terms = append(terms, fmt.Sprintf("%d * %s", n, texts[i]))
		}
	}
	return cmp.Or(strings.Join(terms, " + "), "0")
}

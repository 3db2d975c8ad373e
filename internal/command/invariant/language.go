package invariant

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/model"
)

// A language is what an invariant of a spec is written in. None of it depends on the size of a set.
type language struct {
	// shape has a conjunct x \in S for each variable.
	shape     []string
	templates []template
	// keys are the domains of the state's functions.
	keys  []domain
	names *namer
}

// newLanguage describes the states of a sampling, with bounds that also fit the larger ones.
// Integers are unbounded as in describer. The predicates are atoms as they stand.
func newLanguage(spec *model.Spec, base *sampling, larger []*sampling, unboundedAbove int, predicates []string) (*language, error) {
	l := &language{names: newNamer(spec)}
	d := &describer{catalogue: base.catalogue, larger: larger, unboundedAbove: unboundedAbove}
	v := &vocabulary{catalogue: base.catalogue, names: l.names}
	for _, predicate := range predicates {
		v.test(position{}, nil, fixed(predicate), fixed("~"+predicate))
	}
	for i, variable := range spec.Variables {
		s := d.describe(base.variables[i], false)
		if i < len(spec.Variables)-len(spec.Open) {
			l.shape = append(l.shape, variable.Name+` \in `+s.text(l.names.bound))
		}
		v.add(position{pattern: pattern{text: fixed(variable.Name)}}, s)
	}
	if d.unnamed {
		return nil, errors.New("the state holds a model value that no constant leads to")
	}
	v.addEquations(spec.Variables, base.states)
	v.addComparisons()
	v.addRigid()
	l.templates, l.keys = v.templates, d.keys
	if slices.ContainsFunc(l.templates, func(t template) bool { return len(t.holes) > mostHoles }) || len(l.templates) > mostAtoms {
		return nil, errTooLarge
	}
	return l, nil
}

// closed is the template with each hole under a \A, so that it can be loaded.
func (l *language) closed(t template) string {
	if len(t.holes) == 0 {
		return t.texts[1](nil)
	}
	names := l.names.local()
	var args, bounds []string
	for _, d := range t.holes {
		arg := names.fresh("x")
		args, bounds = append(args, arg), append(bounds, arg+` \in `+d.text)
	}
	return `\A ` + strings.Join(bounds, ", ") + " : " + t.texts[1](args)
}

// A namer makes up names that the spec does not use.
type namer struct {
	taken []string
	// quorum and member are bound inside atoms.
	quorum, member string
}

func newNamer(spec *model.Spec) *namer {
	n := &namer{taken: slices.Clone(spec.Declared)}
	n.quorum, n.member = n.fresh("Q"), n.fresh("m")
	return n
}

// local returns a namer whose names do not count against this one.
func (n *namer) local() *namer { return &namer{taken: slices.Clone(n.taken)} }

func (n *namer) bound() string { return n.fresh("d") }

func (n *namer) fresh(stem string) string {
	text := stem
	for i := 2; slices.Contains(n.taken, text); i++ {
		text = fmt.Sprint(stem, i)
	}
	n.taken = append(n.taken, text)
	return text
}

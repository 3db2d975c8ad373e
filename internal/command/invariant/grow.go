package invariant

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/engine/infer"
	"github.com/fathom/fathom/internal/tla/value"
)

// Sets grow by up to mostAdded members. Quorums are listed for sets of at most mostVoters.
const mostAdded, mostVoters = 2, 9

// A size is a choice of constants. The zero size is that of the config.
type size struct {
	// constants are NAME=EXPR, and words say what they come to.
	constants, words []string
	// members says that sets have grown.
	members bool
}

func (s *size) String() string { return strings.Join(s.words, " and ") }

func (s *size) set(constant string, n value.Int) {
	s.constants = append(s.constants, constant+"="+n.String())
	s.words = append(s.words, constant+" = "+n.String())
}

func (f *finder) largerSizes() (sizes []size) {
	if counted, possible := f.countedFurther(); possible {
		sizes = append(sizes, counted)
	}
	for by := 1; by <= mostAdded; by++ {
		if larger, possible := f.grown(by); possible {
			sizes = append(sizes, larger)
		}
	}
	return sizes
}

// enlarge refines the lemmas on the next sizes, and says in which they were checked and in which that failed.
func (f *finder) enlarge(ctx context.Context) (checked, failed []string) {
	first := f.families
	for _, larger := range f.sizes {
		if f.add(ctx, larger) != nil {
			if failed = append(failed, larger.String()); larger.members {
				break
			}
		}
	}
	if !slices.Equal(first, f.families) && f.verify(ctx, size{}, f.conjuncts()) != nil {
		f.families = first
	}
	for _, in := range f.instances[1:] {
		if f.verify(ctx, in.size, f.conjuncts()) == nil {
			checked = append(checked, in.size.String())
		} else {
			failed = append(failed, in.size.String())
		}
	}
	return checked, failed
}

// add changes nothing unless it finds lemmas that are inductive in the new instance too.
func (f *finder) add(ctx context.Context, larger size) error {
	in, err := f.newInstance(ctx, larger)
	if err != nil {
		return err
	}
	f.instances = append(f.instances, in)
	if err = f.prove(infer.LightCubes+1, nil); err != nil {
		in.Close()
		f.instances = f.instances[:len(f.instances)-1]
	}
	return err
}

// countedFurther raises each constant that ends a range of values, such as a largest term, and takes equal ones apart.
func (f *finder) countedFurther() (s size, possible bool) {
	raised := map[value.Int]value.Int{}
	for _, n := range f.catalogue {
		v, isInteger := n.value.(value.Int)
		if isInteger && n.settable && !f.countsKeys(v) && f.hasHole(func(d domain) bool { return d.order == v.String() }) {
			raised[v]++
			s.set(n.text, v+raised[v])
		}
	}
	return s, len(s.words) > 0
}

func (f *finder) countsKeys(n value.Int) bool {
	return slices.ContainsFunc(f.keys, func(d domain) bool { return d.order != "" && d.size == int(n) })
}

// grown adds members to each set of the config that the language quantifies over, and adds to each
// constant that counts the keys of a function. It reports false if there is none, or if another
// constant depends on one in a way that it does not know.
func (f *finder) grown(by int) (size, bool) {
	s := size{members: true}
	for _, n := range f.catalogue {
		switch v := n.value.(type) {
		case value.Int:
			if n.settable && f.countsKeys(v) {
				s.set(n.text, v+value.Int(by))
			}
		case *value.Set:
			if !n.settable || !f.hasHole(func(d domain) bool { return d.text == n.text }) {
				continue
			}
			members := f.moreMembers(v, by)
			dependents, known := f.dependents(v, members)
			if !known {
				return size{}, false
			}
			s.constants = slices.Concat(s.constants, []string{n.text + "={" + strings.Join(members, ", ") + "}"}, dependents)
			s.words = append(s.words, fmt.Sprintf("%d members in %s", len(members), n.text))
		}
	}
	return s, len(s.words) > 0
}

func (f *finder) hasHole(test func(domain) bool) bool {
	return slices.ContainsFunc(f.templates, func(t template) bool { return slices.ContainsFunc(t.holes, test) })
}

// moreMembers writes the members of a set of scalars, and new ones like its last.
func (f *finder) moreMembers(set *value.Set, by int) (texts []string) {
	for _, member := range set.Elements() {
		texts = append(texts, member.String())
	}
	last := set.Elements()[set.Len()-1]
	layout, from := strings.TrimRight(last.String(), "0123456789")+"%d", set.Len()+1
	switch last := last.(type) {
	case value.Int:
		layout, from = "%d", int(last)+1
	case *value.String:
		layout = `"member%d"`
	}
	for n := from; len(texts) < set.Len()+by; n++ {
		if text := fmt.Sprintf(layout, n); !slices.Contains(texts, text) && !f.isInUse(text) || last.Kind() == value.KindInt {
			texts = append(texts, text)
		}
	}
	return texts
}

// isInUse reports that a name of the spec has or holds the value with this text.
func (c catalogue) isInUse(text string) bool {
	return slices.ContainsFunc(c, func(n name) bool {
		members := []value.Value{n.value}
		if set, ok := n.value.(*value.Set); ok {
			members = set.Elements()
		}
		return slices.ContainsFunc(members, func(v value.Value) bool { return v.String() == text })
	})
}

// dependents gives new values to the constants that list the majorities of a set: all, or the least ones.
func (f *finder) dependents(set *value.Set, members []string) (constants []string, known bool) {
	for _, n := range f.quorums(set) {
		if !n.settable {
			continue
		}
		family, _ := n.value.(*value.Set)
		least, most := set.Len(), 0
		for _, member := range family.Elements() {
			quorum, _ := member.(*value.Set)
			least, most = min(least, quorum.Len()), max(most, quorum.Len())
		}
		all, old := most > least, make([]string, set.Len())
		if len(members) > mostVoters || least != set.Len()/2+1 || family.Len() != len(majorities(old, all)) {
			return nil, false
		}
		constants = append(constants, n.text+"={"+strings.Join(majorities(members, all), ", ")+"}")
	}
	return constants, true
}

func majorities(members []string, all bool) (sets []string) {
	for mask := range uint(1) << len(members) {
		if excess := bits.OnesCount(mask) - len(members)/2 - 1; excess == 0 || all && excess > 0 {
			var chosen []string
			for i, member := range members {
				if mask>>i&1 == 1 {
					chosen = append(chosen, member)
				}
			}
			sets = append(sets, "{"+strings.Join(chosen, ", ")+"}")
		}
	}
	return sets
}

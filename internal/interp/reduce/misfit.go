package reduce

import "slices"

// misfits reports whether a lazy set of such elements may refuse to test such a member, though the two can be
// compared: SUBSET S takes only sets, Seq(S) only sequences, and a product only tuples or only records.
func misfits(member, element *shape) bool {
	hasRecords := func(s *shape) bool { return slices.ContainsFunc(s.rows, (*row).isRecord) }
	hasTuples := func(s *shape) bool {
		return slices.ContainsFunc(s.rows, func(r *row) bool { return !r.isRecord() && len(r.fields) > 0 })
	}
	return element.kinds&set != 0 && member.kinds&untypedModel != 0 ||
		(element.kinds&sequence != 0 || hasTuples(element)) && (member.kinds&mapping != 0 || hasRecords(member)) ||
		hasRecords(element) && (member.kinds&(sequence|mapping) != 0 || hasTuples(member))
}

// orderedMisfit has the classes whose order may decide whether a test for membership in a lazy set, which
// stops at the first part that is outside it, meets a misfit.
func (l *lattice) orderedMisfit(members, elements *shape) (classes classSet) {
	// A test is of a part of the member. The classes order the sets and functions around that part.
	type test struct {
		member, element *shape
		around          classSet
	}
	seen := map[test]bool{}
	var visit func(t test)
	visit = func(t test) {
		if t.member == nil || t.element == nil || seen[t] {
			return
		}
		if seen[t] = true; misfits(t.member, t.element) {
			classes |= t.around
		}
		visit(test{t.member.element, t.element.element, t.around | t.member.element.holds()})
		visit(test{l.at(t.member, nil), t.element.value, t.around | t.member.key.holds()})
		for _, r := range t.element.rows {
			for i, key := range r.domain.Elements() {
				visit(test{l.at(t.member, key), r.fields[i], t.around})
			}
		}
	}
	visit(test{members, elements, 0})
	return classes
}

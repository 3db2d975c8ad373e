package repair

import (
	"cmp"
	"slices"
)

// A reference is the place of a clause's first literal in the arena. Its length comes just before.
type reference int32

// A reason is the clause that forced a literal: a reference, or the negated number of the other
// literal of a binary clause. It is 0 for a decision.
type reason int32

// A watch is a clause with one of its literals, which spares a look at the clause while it is true.
type watch struct {
	clause  reference
	blocker literal
}

// occurrences are the clauses to visit when a literal becomes false.
type occurrences struct {
	binaries []literal // the other literal of each
	watches  []watch   // the longer ones that have it first or second
	// supported are the given clauses that rely on its phase. Each longer one is in one such list.
	supported []reference
}

type store struct {
	arena          []literal
	occurrences    []occurrences // by literal
	given, learnts []reference
	maxLearnts     int
}

func (s *store) literals(c reference) []literal { return s.arena[c : c+reference(s.arena[c-1])] }

// attach takes a clause of two or more literals.
func (s *store) attach(clause []literal) reason {
	first, second := &s.occurrences[clause[0]], &s.occurrences[clause[1]]
	if len(clause) == 2 {
		first.binaries, second.binaries = append(first.binaries, clause[1]), append(second.binaries, clause[0])
		return reason(-clause[1])
	}
	c := reference(len(s.arena) + 1)
	s.arena = append(append(s.arena, literal(len(clause))), clause...)
	first.watches, second.watches = append(first.watches, watch{c, clause[1]}), append(second.watches, watch{c, clause[0]})
	return reason(c)
}

// addGiven is called with no decision on the trail.
func (s *Solver) addGiven(clause []literal) {
	slices.Sort(clause)
	clause = slices.DeleteFunc(slices.Compact(clause), func(l literal) bool { return s.assigned[l.not()] })
	for i, l := range clause {
		if s.assigned[l] || i > 0 && clause[i-1] == l.not() {
			return
		}
	}
	switch len(clause) {
	case 0:
		s.refuted = true
	case 1:
		s.assign(clause[0], 0)
	default:
		if c := reference(s.attach(clause)); c > 0 {
			s.given = append(s.given, c)
			s.occurrences[clause[0]].supported = append(s.occurrences[clause[0]].supported, c)
		}
		s.noteFlipped(clause[0])
	}
}

// reduceLearnts drops the longer half of the learnt clauses when there are too many, and packs the arena.
func (s *Solver) reduceLearnts() {
	if len(s.learnts) < s.maxLearnts {
		return
	}
	s.backtrack(0)
	old := s.store
	s.arena, s.given, s.learnts, s.maxLearnts = make([]literal, 0, len(old.arena)), nil, nil, old.maxLearnts+learntsGrowth
	for i := range s.occurrences {
		o := &s.occurrences[i]
		o.watches, o.supported = o.watches[:0], o.supported[:0]
	}
	slices.Reverse(old.learnts)
	slices.SortStableFunc(old.learnts, func(a, b reference) int { return cmp.Compare(old.arena[a-1], old.arena[b-1]) })
	for _, c := range old.learnts[:len(old.learnts)/2] {
		s.learnts = append(s.learnts, reference(s.attach(old.literals(c))))
	}
	for _, c := range old.given {
		s.addGiven(old.literals(c))
	}
}

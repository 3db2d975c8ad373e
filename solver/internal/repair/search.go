package repair

import (
	"slices"

	"github.com/fathom/fathom/solver/internal/cnf"
)

// search gives up after that many conflicts.
func (s *Solver) search(conflicts int) cnf.Status {
	for !s.refuted {
		if conflict := s.propagate(); conflict != nil {
			s.resolve(conflict)
			conflicts--
			continue
		}
		var next literal
		switch level := len(s.levels); {
		case level < len(s.assumptions):
			if next = s.assumptions[level]; s.assigned[next.not()] {
				s.failed = append(s.failed, next)
				return s.analyseFinal(next)
			}
		case level == len(s.assumptions) && len(s.clause) > 0:
			if next = s.satisfier(); next == none {
				return s.analyseFinal(s.clause...)
			}
		case conflicts <= 0:
			return cnf.Unknown
		default:
			if next = s.decide(); next == none {
				return cnf.Satisfiable
			}
		}
		s.levels = append(s.levels, int32(len(s.trail)))
		if !s.assigned[next] {
			s.assign(next, 0)
		}
	}
	return cnf.Unsatisfiable
}

// satisfier picks a literal of the query's clause, which is then treated as one more assumption.
func (s *Solver) satisfier() literal {
	best := none
	for _, l := range s.clause {
		switch {
		case s.assigned[l]:
			return l
		case !s.assigned[l.not()] && (best == none || s.phase[l] && !s.phase[best]):
			best = l
		}
	}
	return best
}

func (s *Solver) assign(l literal, because reason) {
	v := &s.variables[l.variable()]
	v.level, v.reason = int32(len(s.levels)), because
	s.assigned[l], s.trail = true, append(s.trail, l)
	if !s.phase[l] {
		s.phase[l], s.phase[l.not()] = true, false
		s.noteFlipped(l.not())
	}
}

func (s *Solver) noteFlipped(l literal) {
	if !s.isFlipped[l] {
		s.isFlipped[l], s.flipped = true, append(s.flipped, l)
	}
}

func (s *Solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	s.head = int(s.levels[level])
	for _, l := range s.trail[s.head:] {
		s.assigned[l] = false
	}
	s.trail, s.levels = s.trail[:s.head], s.levels[:level]
}

// propagate returns a clause that has become false, or nil.
func (s *Solver) propagate() []literal {
	for s.head < len(s.trail) {
		falsified := s.trail[s.head].not()
		s.head++
		o := &s.occurrences[falsified]
		for _, other := range o.binaries {
			if s.assigned[other] {
				continue
			}
			if s.assigned[other.not()] {
				s.pair = [2]literal{falsified, other}
				return s.pair[:]
			}
			s.assign(other, reason(-falsified))
		}
		if len(o.watches) > 0 {
			if conflict := s.propagateWatches(o, falsified); conflict != nil {
				return conflict
			}
		}
	}
	return nil
}

// propagateWatches finds another literal to watch in each clause, or else assigns the one that is left.
func (s *Solver) propagateWatches(o *occurrences, falsified literal) []literal {
	watches, kept, assigned := o.watches, 0, s.assigned
next:
	for i, w := range watches {
		if !assigned[w.blocker] {
			clause := s.literals(w.clause)
			w.blocker = clause[0] ^ clause[1] ^ falsified
			if !assigned[w.blocker] {
				clause[0] = w.blocker
				for k := 2; k < len(clause); k++ {
					if l := clause[k]; !assigned[l.not()] {
						clause[1], clause[k] = l, falsified
						s.occurrences[l].watches = append(s.occurrences[l].watches, w)
						continue next
					}
				}
				clause[1] = falsified
				if assigned[w.blocker.not()] {
					o.watches = slices.Delete(watches, kept, i)
					return clause
				}
				s.assign(w.blocker, reason(w.clause))
			}
		}
		watches[kept] = w
		kept++
	}
	o.watches = watches[:kept]
	return nil
}

// decide returns an open literal of a given clause that the phases falsify, or none.
func (s *Solver) decide() literal {
	for len(s.flipped) > 0 {
		l := s.flipped[len(s.flipped)-1]
		if !s.phase[l] {
			if decision := s.decideAround(l); decision != none {
				return decision
			}
		}
		s.isFlipped[l], s.flipped = false, s.flipped[:len(s.flipped)-1]
	}
	return none
}

func (s *Solver) decideAround(flipped literal) literal {
	o := &s.occurrences[flipped]
	if !s.assigned[flipped.not()] { // or else propagation has seen to the binary clauses
		for _, other := range o.binaries {
			if !s.phase[other] {
				return s.choose([]literal{flipped, other})
			}
		}
	}
	for ; len(o.supported) > 0; o.supported = o.supported[:len(o.supported)-1] {
		c := o.supported[len(o.supported)-1]
		clause := s.literals(c)
		i := slices.IndexFunc(clause, func(l literal) bool { return s.phase[l] })
		if i < 0 {
			return s.choose(clause)
		}
		s.occurrences[clause[i]].supported = append(s.occurrences[clause[i]].supported, c)
	}
	return none
}

// choose picks the newest open literal. A gate is newer than its operands, so this lets a gate follow
// them and does not undo the change that falsified the clause.
func (s *Solver) choose(clause []literal) literal {
	newest := none
	for _, l := range clause {
		if l > newest && !s.assigned[l.not()] {
			newest = l
		}
	}
	return newest
}

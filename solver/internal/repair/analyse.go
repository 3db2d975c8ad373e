package repair

import (
	"slices"

	"github.com/fathom/fathom/solver/internal/cnf"
)

// antecedents lists the false literals that forced a variable, and perhaps its own true literal.
func (s *Solver) antecedents(v *variable) []literal {
	if v.reason > 0 {
		return s.literals(reference(v.reason))
	}
	s.pair[0] = literal(-v.reason)
	return s.pair[:1]
}

// mark reports whether the literal is new to the analysis, and not simply false.
func (s *Solver) mark(l literal) bool {
	v := &s.variables[l.variable()]
	if v.seen || v.level == 0 {
		return false
	}
	v.seen, s.marked = true, append(s.marked, l)
	return true
}

func (s *Solver) unmark() {
	for _, l := range s.marked {
		s.variables[l.variable()].seen = false
	}
	s.marked = s.marked[:0]
}

// resolve learns a clause from the conflict, and jumps back to where that clause forces a literal.
func (s *Solver) resolve(conflict []literal) {
	if len(s.levels) == 0 {
		s.refuted = true
		return
	}
	clause := s.analyse(conflict)
	if len(clause) == 1 {
		s.backtrack(0)
		s.assign(clause[0], 0)
		return
	}
	for i := 2; i < len(clause); i++ {
		if s.variables[clause[i].variable()].level > s.variables[clause[1].variable()].level {
			clause[1], clause[i] = clause[i], clause[1]
		}
	}
	s.backtrack(int(s.variables[clause[1].variable()].level))
	because := s.attach(clause)
	if because > 0 {
		s.learnts = append(s.learnts, reference(because))
	}
	s.assign(clause[0], because)
}

// analyse returns the clause of the first unique implication point, with that literal first.
func (s *Solver) analyse(conflict []literal) []literal {
	s.learnt = append(s.learnt[:0], none)
	clause, open := s.learnt, 0
	for at := len(s.trail) - 1; ; at-- {
		for _, l := range conflict {
			switch {
			case !s.mark(l):
			case int(s.variables[l.variable()].level) == len(s.levels):
				open++
			default:
				clause = append(clause, l)
			}
		}
		for !s.variables[s.trail[at].variable()].seen {
			at--
		}
		if open--; open == 0 {
			clause[0] = s.trail[at].not()
			break
		}
		conflict = s.antecedents(&s.variables[s.trail[at].variable()])
	}
	s.learnt = clause[:1+len(slices.DeleteFunc(clause[1:], s.isImplied))]
	s.unmark()
	return s.learnt
}

// isImplied reports whether the other literals of the learnt clause make this one false.
func (s *Solver) isImplied(l literal) bool {
	v := &s.variables[l.variable()]
	if v.reason == 0 {
		return false
	}
	for _, antecedent := range s.antecedents(v) {
		if a := &s.variables[antecedent.variable()]; !a.seen && a.level > 0 {
			return false
		}
	}
	return true
}

// analyseFinal adds the assumptions that have made the literals false to the core.
func (s *Solver) analyseFinal(falsified ...literal) cnf.Status {
	for _, l := range falsified {
		s.mark(l)
	}
	for i := 0; i < len(s.marked); i++ { //nolint:intrange // the list grows
		v := &s.variables[s.marked[i].variable()]
		if v.reason == 0 {
			s.failed = append(s.failed, s.marked[i].not())
			continue
		}
		for _, l := range s.antecedents(v) {
			s.mark(l)
		}
	}
	s.unmark()
	return cnf.Unsatisfiable
}

// Package repair is a SAT solver for a long series of easy queries that resemble each other, as
// those of IC3 do. Most of them are satisfiable, and a general solver spends its time giving every
// variable a value again.
//
// This is conflict-driven clause learning after Eén and Sörensson's MiniSat, with one change. The
// saved phases are a complete assignment at all times, and the solver keeps track of the clauses
// that they falsify. It decides only on literals of those, and stops when there is none. So it
// repairs the last model, at a cost that depends on the change and not on the formula.
//
// It has no preprocessing and a crude order of decisions: a hard query belongs in CaDiCaL.
package repair

import (
	"slices"

	"github.com/fathom/fathom/solver/internal/cnf"
)

const (
	// firstRestart is the conflicts before the first restart, and restartGrowth how many more each further one waits for.
	firstRestart, restartGrowth = 100, 10
	// firstLearnts is the learnt clauses at which half are first dropped, and learntsGrowth how many more are allowed each time.
	firstLearnts, learntsGrowth = 2000, 20
)

// A literal is twice its variable, plus one if it is negative. Variable 0 is not used.
type literal int32

const none literal = 0

func (l literal) not() literal  { return l ^ 1 }
func (l literal) variable() int { return int(l >> 1) }

type variable struct {
	level  int32
	reason reason
	seen   bool
}

// Solver is a cnf.Backend.
type Solver struct {
	poll func() error
	store
	refuted bool // the clauses alone are unsatisfiable

	variables []variable
	assigned  []bool // by literal: it is on the trail
	phase     []bool // by literal: it is true in the complete assignment
	trail     []literal
	levels    []int32 // where each decision level starts on the trail
	head      int     // how much of the trail is propagated

	// flipped lists the literals that have lost their phase since their clauses were looked at.
	flipped   []literal
	isFlipped []bool

	assumptions, clause []literal
	failed              []literal  // the core of the last query
	learnt, marked      []literal  // scratch
	pair                [2]literal // scratch, for a binary clause
}

// New returns a solver that calls poll now and then while it solves, and gives up if that returns an error.
func New(poll func() error) *Solver {
	return &Solver{poll: poll, store: store{maxLearnts: firstLearnts}}
}

// Close implements cnf.Backend.
func (*Solver) Close() {}

func (s *Solver) literal(external cnf.Literal) literal {
	l := literal(2 * external)
	if external < 0 {
		l = (-l).not()
	}
	for len(s.variables) <= l.variable() {
		s.variables = append(s.variables, variable{})
		s.assigned, s.phase = append(s.assigned, false, false), append(s.phase, false, true)
		s.isFlipped = append(s.isFlipped, false, false)
		s.occurrences = append(s.occurrences, occurrences{}, occurrences{})
	}
	return l
}

// Add implements cnf.Backend.
func (s *Solver) Add(clauses []cnf.Literal) {
	s.backtrack(0)
	var clause []literal
	for _, external := range clauses {
		if external != 0 {
			clause = append(clause, s.literal(external))
			continue
		}
		s.addGiven(clause)
		clause = clause[:0]
	}
}

// Solve implements cnf.Backend. It keeps the trail of the assumptions that the last query began with too.
func (s *Solver) Solve(q cnf.Query) (cnf.Status, error) {
	kept := 0
	for kept < min(len(q.Assumptions), len(s.assumptions)) && s.literal(q.Assumptions[kept]) == s.assumptions[kept] {
		kept++
	}
	s.backtrack(kept)
	s.assumptions, s.clause, s.failed = s.assumptions[:kept], s.clause[:0], s.failed[:0]
	for _, external := range q.Assumptions[kept:] {
		s.assumptions = append(s.assumptions, s.literal(external))
	}
	for _, external := range q.Clause {
		s.clause = append(s.clause, s.literal(external))
	}
	for spent, round := 0, firstRestart; q.Conflicts <= 0 || spent < q.Conflicts; spent, round = spent+round, round+restartGrowth {
		s.reduceLearnts()
		if status := s.search(round); status != cnf.Unknown || s.poll() != nil {
			return status, nil
		}
		s.backtrack(len(s.assumptions))
	}
	return cnf.Unknown, nil
}

// Values implements cnf.Backend.
func (s *Solver) Values(literals []cnf.Literal, values []bool) {
	for i, external := range literals {
		values[i] = s.phase[s.literal(external)]
	}
}

// Failed implements cnf.Backend.
func (s *Solver) Failed(assumptions []cnf.Literal, failed []bool) {
	for i, external := range assumptions {
		failed[i] = slices.Contains(s.failed, s.literal(external))
	}
}

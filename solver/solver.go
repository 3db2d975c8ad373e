// Package solver decides whether terms of a term.Graph can be true together, with Z3, CaDiCaL or a
// small solver of its own.
//
// A Solver is incremental: assertions stay, assumptions hold for one query, and the graph may grow
// in between. Terms are translated when they are first used. A query has three results:
// satisfiable, unsatisfiable, or an error, which is neither.
package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/solver/internal/cadical"
	"github.com/fathom/fathom/solver/internal/cnf"
	"github.com/fathom/fathom/solver/internal/repair"
	"github.com/fathom/fathom/solver/internal/z3"
)

// The back ends.
const (
	Z3      = "z3"
	CaDiCaL = "cadical"
	// Repair is fathom's own, for a long series of easy queries.
	Repair = "repair"
)

// ErrUnknown is wrapped by the error of a query that the solver gave up on. The only other error
// of a query is that of the context.
var ErrUnknown = errors.New("the solver gave no answer")

// ErrBudget is the ErrUnknown of a query that used up its Conflicts.
var ErrBudget = fmt.Errorf("%w within its budget", ErrUnknown)

// Options configure a Solver. The zero value is ready for use.
type Options struct {
	// Backend names one of the back ends; the default is CaDiCaL. A graph that has an integer variable
	// when the solver is made always goes to Z3.
	Backend string
	// Pause, if set, is called before each query and now and then during a long one. It may block.
	Pause func()
}

// Solver holds assertions about the terms of one graph, and keeps the promise of each one-hot group
// in it. It serves one goroutine, and must be closed.
type Solver struct {
	interrupted func() error
	pause       func()
	name        string
	backend     cnf.Backend
	translation *translation

	query cnf.Query
	last  cnf.Status // Unknown once an assertion has spoilt the model or core
}

// New returns a solver with no assertions. Its queries fail at once when ctx ends.
func New(ctx context.Context, graph *term.Graph, options Options) *Solver {
	s := &Solver{interrupted: ctx.Err, pause: options.Pause, name: Z3}
	if s.pause == nil {
		s.pause = func() {}
	}
	s.translation = newTranslation(graph, s.poll)
	switch {
	case graph.HasIntegers():
		backend := z3.New(ctx, s.pause, true)
		s.backend, s.translation.integers = backend, newIntegers(backend)
	case options.Backend == Z3:
		s.backend = z3.New(ctx, s.pause, false)
	case options.Backend == Repair:
		s.backend, s.name = repair.New(s.poll), Repair
	default:
		s.backend, s.name = cadical.New(s.poll), CaDiCaL
	}
	return s
}

func (s *Solver) poll() error {
	s.pause()
	return s.interrupted()
}

// Backend names the back end that is in use.
func (s *Solver) Backend() string { return s.name }

// Close frees the solver.
func (s *Solver) Close() {
	if s.interrupted() != nil {
		go s.backend.Close() // freeing a large formula can take seconds
		return
	}
	s.backend.Close()
}

// Assert requires for good that one of the terms is true.
func (s *Solver) Assert(clause ...term.Term) {
	s.last = cnf.Unknown
	s.translation.assert(clause)
}

// AtMostOne requires for good that no two of the terms are true.
func (s *Solver) AtMostOne(terms ...term.Term) {
	s.last = cnf.Unknown
	s.translation.atMostOne(s.translation.literals(nil, terms))
}

// Query is a question with more to it than Satisfiable can ask. Nothing of it outlasts the answer.
type Query struct {
	// Assumptions must all be true.
	Assumptions []term.Term
	// Clause, unless it is empty, must have a true term.
	Clause []term.Term
	// Conflicts, if positive, is roughly the effort after which the solver gives up.
	Conflicts int
}

// Satisfiable reports whether the assertions and the assumptions can all be true.
func (s *Solver) Satisfiable(assumptions ...term.Term) (bool, error) {
	return s.Solve(Query{Assumptions: assumptions})
}

// Solve reports whether the assertions and the query can all be true.
func (s *Solver) Solve(query Query) (bool, error) {
	s.last = cnf.Unknown
	if err := s.poll(); err != nil {
		return false, err
	}
	s.query = cnf.Query{
		Assumptions: s.translation.literals(s.query.Assumptions[:0], query.Assumptions),
		Clause:      s.translation.literals(s.query.Clause[:0], query.Clause),
		Conflicts:   query.Conflicts,
	}
	status, reason := s.decide()
	if err := s.interrupted(); err != nil {
		return false, err
	}
	switch {
	case reason != nil:
		return false, fmt.Errorf("%w: %w", ErrUnknown, reason)
	case status == cnf.Unknown:
		return false, ErrBudget
	}
	s.last = status
	return status == cnf.Satisfiable, nil
}

func (s *Solver) decide() (cnf.Status, error) {
	if s.translation.fault != nil {
		return cnf.Unknown, s.translation.fault
	}
	if err := s.flush(); err != nil {
		return cnf.Unknown, err
	}
	status, err := s.backend.Solve(s.query)
	if status == cnf.Satisfiable && s.translation.integers != nil {
		err = s.translation.integers.readModel()
	}
	return status, err
}

// flush hands over the waiting clauses, in batches that are small enough to pause or stop between.
func (s *Solver) flush() error {
	const batch = 1 << 14
	clauses := s.translation.takeClauses()
	for len(clauses) > batch {
		end := batch + slices.Index(clauses[batch:], 0) + 1
		s.backend.Add(clauses[:end])
		clauses = clauses[end:]
		if err := s.poll(); err != nil {
			return err
		}
	}
	if len(clauses) > 0 {
		s.backend.Add(clauses)
	}
	return nil
}

// Core says of each assumption, in order, whether it was needed to make the last query
// unsatisfiable. It panics unless it directly follows such a query.
func (s *Solver) Core() []bool {
	s.require(cnf.Unsatisfiable)
	needed := make([]bool, len(s.query.Assumptions))
	s.backend.Failed(s.query.Assumptions, needed)
	return needed
}

func (s *Solver) require(status cnf.Status) {
	if s.last != status {
		panic("solver: a model or a core is read that the last query did not give")
	}
}

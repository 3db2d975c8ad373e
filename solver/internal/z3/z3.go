// Package z3 binds the system's Z3 library, from version 4.8.12 on.
package z3

/*
#cgo LDFLAGS: -lz3
#cgo darwin CFLAGS: -I/opt/homebrew/include -I/usr/local/include
#cgo darwin LDFLAGS: -L/opt/homebrew/lib -L/usr/local/lib
#include "batch.h"
*/
import "C"

import (
	"context"
	"errors"
	"strings"
	"time"
	"unsafe"

	"github.com/fathom/fathom/solver/internal/cnf"
)

// Z3 has no callback that could pause it, so a long query is a series of checks of this many
// conflicts. Each keeps what the earlier ones learnt.
const conflictsPerCheck = 2000

// Solver is a cnf.Backend. It owns a Z3 context.
type Solver struct {
	c     *C.z3
	pause func()
	// clauseOn switches on the clause of the last query. It is switched off for good only at the
	// next query, because an assertion would spoil the core.
	clauseOn C.Z3_ast

	closing, unwatched chan struct{}
}

// New returns a solver that calls pause now and then while it solves, and gives up when ctx ends.
// Without integers it is Z3's much faster solver for finite domains.
func New(ctx context.Context, pause func(), integers bool) *Solver {
	s := &Solver{
		c: C.z3_new(C.bool(integers), conflictsPerCheck), pause: pause,
		closing: make(chan struct{}), unwatched: make(chan struct{}),
	}
	go s.watch(ctx)
	return s
}

// watch keeps interrupting once ctx has ended, because an interrupt just before a check is lost.
func (s *Solver) watch(ctx context.Context) {
	defer close(s.unwatched)
	select {
	case <-s.closing:
		return
	case <-ctx.Done():
	}
	for {
		C.Z3_solver_interrupt(s.c.context, s.c.solver)
		select {
		case <-s.closing:
			return
		case <-time.After(time.Millisecond):
		}
	}
}

// Close frees the solver.
func (s *Solver) Close() {
	close(s.closing)
	<-s.unwatched
	C.z3_free(s.c)
}

// Add implements cnf.Backend.
func (s *Solver) Add(clauses []cnf.Literal) { C.z3_add(s.c, first(clauses), C.size_t(len(clauses))) }

// Solve implements cnf.Backend.
func (s *Solver) Solve(q cnf.Query) (cnf.Status, error) {
	s.replaceClause(q.Clause)
	for spent := 0; q.Conflicts <= 0 || spent < q.Conflicts; spent += conflictsPerCheck {
		switch C.z3_check(s.c, first(q.Assumptions), C.size_t(len(q.Assumptions)), s.clauseOn) {
		case C.Z3_L_TRUE:
			return cnf.Satisfiable, nil
		case C.Z3_L_FALSE:
			return cnf.Unsatisfiable, nil
		}
		if reason := s.reasonUnknown(); !strings.Contains(reason, "conflicts") {
			return cnf.Unknown, errors.New("Z3 says: " + reason)
		}
		s.pause()
	}
	return cnf.Unknown, nil
}

func (s *Solver) replaceClause(clause []cnf.Literal) {
	if s.clauseOn != nil {
		C.z3_assert(s.c, C.Z3_mk_not(s.c.context, s.clauseOn))
		s.clauseOn = nil
	}
	if len(clause) > 0 {
		s.clauseOn = C.z3_switched_clause(s.c, first(clause), C.size_t(len(clause)))
	}
}

func (s *Solver) reasonUnknown() string {
	if s.c.error != C.Z3_OK {
		return C.GoString(C.Z3_get_error_msg(s.c.context, s.c.error))
	}
	return C.GoString(C.Z3_solver_get_reason_unknown(s.c.context, s.c.solver))
}

// Values implements cnf.Backend.
func (s *Solver) Values(literals []cnf.Literal, values []bool) {
	C.z3_values(s.c, first(literals), C.size_t(len(literals)), (*C.bool)(unsafe.SliceData(values)))
}

// Failed implements cnf.Backend.
func (s *Solver) Failed(assumptions []cnf.Literal, failed []bool) {
	C.z3_failed(s.c, first(assumptions), C.size_t(len(assumptions)), (*C.bool)(unsafe.SliceData(failed)))
	// Z3 4.8.12 leaves a false assumption out of the core if its negation is assumed before it.
	position := make(map[cnf.Literal]int, len(assumptions))
	for i, literal := range assumptions {
		if opposite, ok := position[-literal]; ok {
			failed[opposite], failed[i] = true, true
			return
		}
		position[literal] = i
	}
}

func first(literals []cnf.Literal) *C.int32_t { return (*C.int32_t)(unsafe.SliceData(literals)) }

// Package cadical binds the system's CaDiCaL library.
package cadical

/*
#cgo LDFLAGS: -lcadical -lm
#cgo linux LDFLAGS: -lstdc++
#cgo darwin CFLAGS: -I/opt/homebrew/include -I/usr/local/include
#cgo darwin LDFLAGS: -L/opt/homebrew/lib -L/usr/local/lib -lc++
#include "batch.h"
*/
import "C"

import (
	"runtime/cgo"
	"unsafe"

	"github.com/fathom/fathom/solver/internal/cnf"
)

// Solver is a cnf.Backend.
type Solver struct {
	c    *C.cadical
	poll cgo.Handle
}

// New returns a solver that calls poll about once a millisecond while it solves, and gives up if that returns an error.
func New(poll func() error) *Solver {
	handle := cgo.NewHandle(poll)
	return &Solver{C.cadical_new(C.uintptr_t(handle)), handle}
}

//export fathomPollCadical
func fathomPollCadical(handle C.uintptr_t) C.bool {
	poll, ok := cgo.Handle(handle).Value().(func() error)
	return C.bool(ok && poll() != nil)
}

// Close frees the solver.
func (s *Solver) Close() {
	C.cadical_free(s.c)
	s.poll.Delete()
}

// Add implements cnf.Backend.
func (s *Solver) Add(clauses []cnf.Literal) {
	C.cadical_add(s.c, first(clauses), C.size_t(len(clauses)))
}

// Solve implements cnf.Backend.
func (s *Solver) Solve(q cnf.Query) (cnf.Status, error) {
	const satisfiable, unsatisfiable = 10, 20
	switch C.cadical_solve(s.c, first(q.Assumptions), C.size_t(len(q.Assumptions)),
		first(q.Clause), C.size_t(len(q.Clause)), C.int(q.Conflicts)) {
	case satisfiable:
		return cnf.Satisfiable, nil
	case unsatisfiable:
		return cnf.Unsatisfiable, nil
	}
	return cnf.Unknown, nil
}

// Values implements cnf.Backend.
func (s *Solver) Values(literals []cnf.Literal, values []bool) {
	C.cadical_values(s.c, first(literals), C.size_t(len(literals)), (*C.bool)(unsafe.SliceData(values)))
}

// Failed implements cnf.Backend.
func (s *Solver) Failed(assumptions []cnf.Literal, failed []bool) {
	C.cadical_failed(s.c, first(assumptions), C.size_t(len(assumptions)), (*C.bool)(unsafe.SliceData(failed)))
}

func first(literals []cnf.Literal) *C.int32_t { return (*C.int32_t)(unsafe.SliceData(literals)) }

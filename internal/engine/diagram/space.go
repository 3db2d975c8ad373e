package diagram

import (
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// Each bit of the state ends a run of levels. The others in the run are for the inputs that decide
// the bit. The runs before the first are for the promises of a tableau.
const (
	levelsPerBit = 1 << 10
	maxBits      = 1 << 20
)

// A space is the states of a system as the variables of a Manager, in one order.
type space struct {
	*bdd.Manager
	*coding
	system *system.System
	// levels holds each field's bits, the most significant first, and stateLevels all of them, ascending.
	levels      [][]bdd.Level
	stateLevels []bdd.Level
	// varies says of each node of the circuit whether it reads an input or the next state.
	varies []bool
}

func newSpace(sys *system.System, c *coding, order []block, limits bdd.Limits) *space {
	s := &space{Manager: bdd.NewManager(limits), coding: c, system: sys, levels: make([][]bdd.Level, len(c.fields))}
	for _, f := range slices.Concat(order...) {
		for range c.fields[f].width {
			level := bdd.Level(len(s.stateLevels)+2)*levelsPerBit - 2
			s.levels[f], s.stateLevels = append(s.levels[f], level), append(s.stateLevels, level)
		}
	}
	variables := sys.VarsByNode()
	s.varies = make([]bool, sys.Graph.Len())
	for i := range s.varies {
		n := sys.Graph.Node(term.At(i))
		s.varies[i] = n.Op == term.OpVar && variables[i] == 0 || n.Op == term.OpAnd && (s.varies[n.A.Index()] || s.varies[n.B.Index()])
	}
	return s
}

// try reports whether work ended within that many steps.
func (s *space) try(steps int64, work func()) bool {
	err := s.Try(steps, work)
	if err != nil && !errors.Is(err, bdd.ErrSteps) {
		s.Stop(err)
	}
	return err == nil
}

func (s *space) levelsOf(b block) []bdd.Level {
	var levels []bdd.Level
	for _, f := range b {
		levels = append(levels, s.levels[f]...)
	}
	return levels
}

// members gives the variables of a field from its bits. The codes that no member has count as the last.
func (s *space) members(f int, bit func(bdd.Level) bdd.Node) []bdd.Node {
	if !s.fields[f].isGroup() {
		return []bdd.Node{bit(s.levels[f][0])}
	}
	codes := []bdd.Node{bdd.True}
	for _, level := range slices.Backward(s.levels[f]) {
		set := bit(level)
		for i, code := range codes {
			codes = append(codes, s.And(set, code))
			codes[i] = s.And(set.Not(), code)
		}
	}
	last := len(s.fields[f].vars) - 1
	for _, unused := range codes[last+1:] {
		codes[last] = s.Or(codes[last], unused)
	}
	return codes[:last+1]
}

// decode reads the state in an assignment.
func (s *space) decode(values bdd.Assignment) system.State {
	state := make(system.State, len(s.system.Vars))
	for f, field := range s.fields {
		code := 0
		for _, level := range s.levels[f] {
			if code *= 2; values[level] {
				code++
			}
		}
		if field.isGroup() {
			state[field.vars[code]] = 1
		} else {
			state[field.vars[0]] = int64(code)
		}
	}
	return state
}

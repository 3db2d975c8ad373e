package level

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
)

// components groups the definitions, LET ones too, that can reach one another, and sets Recursive.
// A group comes after those that it calls. This is Tarjan's algorithm.
func (a *Analysis) components(defs []*model.Def) [][]*model.Def {
	s := tarjan{Analysis: a, order: map[*model.Def]int{}}
	for _, def := range defs {
		s.visit(def)
	}
	return s.groups
}

type tarjan struct {
	*Analysis
	// order is a definition's place on the stack, or done once it has a group.
	order  map[*model.Def]int
	stack  []*model.Def
	groups [][]*model.Def
}

const done = 1 << 30

// visit returns the lowest place on the stack that def can reach.
func (s *tarjan) visit(def *model.Def) int {
	if place, visited := s.order[def]; visited {
		return place
	}
	place := len(s.stack)
	s.order[def], s.stack = place, append(s.stack, def)
	lowest := s.lowLink(def.Body)
	def.Recursive = lowest <= place
	if lowest < place {
		return lowest
	}
	group := slices.Clone(s.stack[place:])
	for _, member := range group {
		s.order[member] = done
	}
	s.stack, s.groups = s.stack[:place], append(s.groups, group)
	return done
}

func (s *tarjan) lowLink(e *model.Expr) int {
	lowest := done
	if callee := e.Callee(s.Lets); callee != nil {
		lowest = s.visit(callee)
	}
	for _, def := range e.Defs {
		lowest = min(lowest, s.visit(def))
	}
	for _, operand := range operands(e) {
		lowest = min(lowest, s.lowLink(operand))
	}
	return lowest
}

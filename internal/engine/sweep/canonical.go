package sweep

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
)

// Symmetry is the name under which the merging of symmetric states can be switched off.
const Symmetry = "symmetry"

// A renaming is one generator of a symmetry.
type renaming struct {
	// gates compute fits and the values of the transfers, which are in ascending order of significance.
	gates     []gate
	fits      operand
	transfers []transfer
}

// A symmetry is compiled apart from the rules, so that it can run while their registers are in use.
type symmetry struct {
	circuit   *circuit
	renamings []renaming
}

func compileSymmetry(sys *system.System, renamings []system.Action, k *kernel) *symmetry {
	c := newCompiler(sys, k)
	s, moves := &symmetry{circuit: c.circuit}, make([]int, c.bits)
	written := make([]map[int]wire, len(renamings))
	for i, action := range renamings {
		written[i] = map[int]wire{}
		c.wire(action.Guard)
		c.eachWritten(action.Writes, func(bit int, next wire) {
			if next != c.packed[bit] {
				written[i][bit] = next
				moves[bit]++
			}
		})
	}
	// What belongs to one process alone is moved by the fewest swaps, and is compared first: that sorts
	// the processes by what does not depend on the names of the others.
	order := make([]int, c.bits)
	for bit := range order {
		order[bit] = bit
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(moves[b]-moves[a], b-a) })
	for i, action := range renamings {
		bits := slices.DeleteFunc(slices.Clone(order), func(bit int) bool { _, moved := written[i][bit]; return !moved })
		outputs := []wire{c.wire(action.Guard)}
		for _, bit := range bits {
			outputs = append(outputs, written[i][bit])
		}
		p := c.schedule(outputs, nil)
		r := renaming{gates: p.prelude, fits: p.outputs[outputs[0]]}
		for j, bit := range bits {
			r.transfers = append(r.transfers, transfer{register(1 + bit), p.outputs[outputs[1+j]]})
		}
		s.renamings, c.registerCount = append(s.renamings, r), max(c.registerCount, p.registerCount)
	}
	return s
}

// A canonicaliser replaces states by representatives of their orbits. It applies each renaming in the
// lanes whose states it makes less, until none does. For swaps that is an exchange sort of the processes.
// Where they refer to each other it can stop short of the least state, so that an orbit has a few
// representatives, which costs room and changes no result.
type canonicaliser struct {
	*machine
	renamings []renaming
	scratch   []lanes
}

func (s *symmetry) canonicaliser(proceed func() bool) *canonicaliser {
	return &canonicaliser{newMachine(s.circuit, proceed), s.renamings, make([]lanes, s.circuit.bits)}
}

// canonicalise changes at most one batch of states in place. It tells applied, if that is set, what it does.
func (c *canonicaliser) canonicalise(states []uint64, applied func(renaming int)) {
	for word := range c.words {
		c.loadWord(word, states)
	}
	used, changed := firstLanes(len(states)/c.words), false
	var less lanes
	for i, idle := 0, 0; idle < len(c.renamings) && !c.halted; i = (i + 1) % len(c.renamings) {
		r := &c.renamings[i]
		c.evaluate(r.gates)
		c.compare(c.registers, r.transfers, &less)
		c.spend(len(r.transfers))
		for k := range less {
			less[k] &= used[k]
		}
		if less = c.where(r.fits, &less); less.isEmpty() {
			idle++
			continue
		}
		c.assign(c.registers, r.transfers, &less, c.scratch)
		if idle, changed = 0, true; applied != nil {
			applied(i)
		}
	}
	for word := 0; changed && word < c.words; word++ {
		c.storeWord(word, states)
	}
}

// undo applies the inverse of a renaming to at most one batch of states: the last of its powers before the identity.
func (c *canonicaliser) undo(renaming int, states []uint64) {
	const maxOrder = 64
	r, used := &c.renamings[renaming], firstLanes(len(states)/c.words)
	original, next := slices.Clone(states), slices.Clone(states)
	for range maxOrder {
		for word := range c.words {
			c.loadWord(word, states)
		}
		c.evaluate(r.gates)
		fitting := c.where(r.fits, &used)
		c.assign(c.registers, r.transfers, &fitting, c.scratch)
		for word := range c.words {
			c.storeWord(word, next)
		}
		if same(original, next) {
			return
		}
		copy(states, next)
	}
}

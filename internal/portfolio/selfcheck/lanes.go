package selfcheck

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// laneBits is the number of inputs of one action whose values are all tried. Further ones are random.
const laneBits = 4

// lanes are a few assignments of all inputs at once, which together try every choice of most actions.
type lanes struct {
	system  *system.System
	actions []system.Action
	inputs  []map[term.Term]int64
	// partial holds the names of the actions that have choices which no lane tries.
	partial map[string]bool
}

func newLanes(sys *system.System, actions []system.Action) *lanes {
	l := &lanes{system: sys, actions: actions, partial: map[string]bool{}}
	// Each input follows one bit of the lane's number, or none.
	bitOf, width := map[term.Term]int{}, 0
	for _, action := range actions {
		used := 0
		for _, input := range action.Inputs {
			bit, known := bitOf[input]
			for !known && bit < laneBits && (used>>bit&1 == 1 || sys.Graph.IsInteger(input)) {
				bit++
			}
			if bitOf[input] = bit; bit == laneBits || used>>bit&1 == 1 {
				l.partial[action.Name] = true
			}
			used, width = used|1<<bit, max(width, min(bit+1, laneBits))
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for lane := range 1 << width {
		values := map[term.Term]int64{}
		for _, input := range slices.Sorted(maps.Keys(bitOf)) {
			if values[input] = int64(lane >> bitOf[input] & 1); bitOf[input] == laneBits {
				values[input] = random.Int64N(2)
			}
		}
		l.inputs = append(l.inputs, values)
	}
	return l
}

// A move is an action of the circuit, with a valuation of its state and inputs.
type move struct {
	action int
	term.Valuation
}

// moves lists every action in every lane that gives it other inputs.
func (l *lanes) moves(state system.State) []move {
	var moves []move
	for lane, inputs := range l.inputs {
		assignment := maps.Clone(inputs)
		for i, bit := range state {
			assignment[l.system.Vars[i].Now] = bit
		}
		valuation := l.system.Graph.Valuation(assignment)
		for i, action := range l.actions {
			if lane == 0 || len(action.Inputs) > 0 {
				moves = append(moves, move{i, valuation})
			}
		}
	}
	return moves
}

func (l *lanes) after(state system.State, m move) system.State {
	next := make(system.State, len(l.system.Vars))
	copy(next, state)
	for _, write := range l.actions[m.action].Writes {
		next[write.Var] = m.Of(write.Value)
	}
	return next
}

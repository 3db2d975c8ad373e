package ic3

import (
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine/unroll"
)

const (
	walkLength  = 100
	walkSteps   = 5000       // in all, unless the system is large
	walkEffort  = 20_000_000 // gates and writes
	sampleEvery = 5
)

// samples are reachable states, 64 to a word: for each literal, the states that meet it.
type samples [][]uint64

// meet reports whether some sample has both literals.
func (s samples) meet(a, b literal) bool {
	for i, word := range s[a] {
		if word&s[b][i] != 0 {
			return true
		}
	}
	return false
}

// A walker takes 64 random walks at once, one in each bit of a word.
type walker struct {
	system        *system.System
	random        *rand.Rand
	cone          []term.Term
	values, state []uint64 // by node, and by variable
}

func sample(u *unroll.Unrolling) (samples, error) {
	sys := u.System
	roots := []term.Term{sys.Constraint}
	for _, action := range slices.Concat(sys.Starts, sys.Actions) {
		roots = append(roots, action.Guard)
		for _, write := range action.Writes {
			roots = append(roots, write.Value)
		}
	}
	w := walker{sys, rand.New(rand.NewPCG(1, 0)), sys.Graph.Cone(roots...), make([]uint64, sys.Graph.Len()), make([]uint64, len(sys.Vars))}
	found := make(samples, 2*len(sys.Vars))
	var walking uint64
	for step := range min(walkSteps, walkEffort/(len(w.cone)+len(roots))) {
		if err := u.Yield(); err != nil {
			return nil, err
		}
		if step%walkLength == 0 {
			walking = 0
		}
		w.evaluate(u.Circuit)
		walking = w.take(sys.Actions, walking&w.of(sys.Constraint))
		walking |= w.take(sys.Starts, ^walking)
		if w.random.IntN(sampleEvery) == 0 {
			for i, word := range w.state {
				no, yes := literalOf(i, false), literalOf(i, true)
				found[no], found[yes] = append(found[no], walking&^word), append(found[yes], walking&word)
			}
		}
	}
	return found, nil
}

func (w *walker) of(t term.Term) uint64 { return w.values[t.Index()] ^ -uint64(t&1) }

func (w *walker) evaluate(circuit *unroll.Circuit) {
	for _, t := range w.cone {
		if n := w.system.Graph.Node(t); n.Op == term.OpAnd {
			w.values[t.Index()] = w.of(n.A) & w.of(n.B)
		} else if variable, ok := circuit.Variable(t); ok {
			w.values[t.Index()] = w.state[variable]
		} else {
			w.values[t.Index()] = w.random.Uint64()
		}
	}
}

// take moves each of the walks by an enabled action, and returns those that had one. An action gets
// a thin random share of the walks at first, so that they part ways.
func (w *walker) take(actions []system.Action, walks uint64) (moved uint64) {
	order := w.random.Perm(len(actions))
	for _, halvings := range []int{4, 2, 0} {
		for _, i := range order {
			share := walks &^ moved & w.of(actions[i].Guard)
			for n := 0; n < halvings && share != 0; n++ {
				share &= w.random.Uint64()
			}
			if share == 0 {
				continue
			}
			moved |= share
			for _, write := range actions[i].Writes {
				w.state[write.Var] = w.state[write.Var]&^share | w.of(write.Value)&share
			}
		}
	}
	return moved
}

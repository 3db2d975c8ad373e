package explore

import (
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/cycle"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
)

// A graph keeps the steps of the model for liveness. A label has one byte for each atom.
type graph struct {
	cycle.Graph
	atoms []*model.Formula
	// stutters holds the label of each state's step to itself.
	stutters []uint32
	// pending holds the edges so far of the first state that is not yet in the Graph.
	pending []cycle.Edge
	// searched is the number of states at the last search for lassos.
	searched int
	safeTo   []int
}

func newGraph(atoms []*model.Formula, properties int) *graph {
	return &graph{atoms: atoms, safeTo: slices.Repeat([]int{-1}, properties)}
}

func (g *graph) bytes() int64 {
	if g == nil {
		return 0
	}
	return g.Bytes() + int64(4*cap(g.stutters))
}

// add takes the new states and the edges of a batch.
func (g *graph) add(b *batch) {
	n := len(g.atoms)
	for i := range b.added {
		g.stutters = append(g.stutters, g.Label(b.stateLabels[i*n:(i+1)*n]))
	}
	var label uint32
	for i, c := range b.candidates {
		if c.from == noState {
			return
		}
		if values := b.stepLabels[i*n : (i+1)*n]; i == 0 || string(values) != g.Values(label) {
			label = g.Label(values)
		}
		g.closeBefore(int(c.from))
		g.pending = append(g.pending, cycle.Edge{To: c.to, Label: label})
	}
}

// closeBefore adds all states before end to the Graph, each with its stuttering step.
func (g *graph) closeBefore(end int) {
	for state := g.States(); state < end; state++ {
		g.pending = append(g.pending, cycle.Edge{To: uint32(state), Label: g.stutters[state]})
		g.Add(g.pending)
		g.pending = g.pending[:0]
	}
}

func (w *worker) labelState() {
	for _, atom := range w.program.Formulas {
		w.out.stateLabels = append(w.out.stateLabels, w.atomValue(atom, w.now, nil))
	}
}

// labelStep keeps a step on which an atom has no value. That hides it only from the formulas that have the atom.
func (w *worker) labelStep(to compact.State) {
	start := len(w.out.stepLabels)
	w.out.stepLabels = append(w.out.stepLabels, w.graph.Values(w.graph.stutters[w.from])...)
	for i, atom := range w.graph.atoms {
		if atom.Atom.Level == model.ActionLevel {
			w.out.stepLabels[start+i] = w.atomValue(w.program.Formulas[i], to, to)
		}
	}
}

func (w *worker) atomValue(atom *compact.Formula, next, then compact.State) byte {
	switch holds, err := w.Holds(atom, w.now, next); {
	case err != nil:
		w.handleError(err, then)
		return cycle.Undefined
	case holds:
		return cycle.True
	}
	return cycle.False
}

// findLassos searches the states before end, which are all that are expanded. It does so whenever
// their number has grown enough, and at each property's horizon.
func (s *explorer) findLassos(end int, complete bool) error {
	if s.graph == nil || s.marked || s.depth == 0 && !complete {
		return nil
	}
	s.graph.closeBefore(end)
	if s.graph.Initial == 0 {
		s.graph.Initial = end
	}
	depth, due := s.depth-1, end >= 4*s.graph.searched
	if due {
		s.graph.searched = end
	}
	if complete {
		depth = engine.Unlimited
	}
	for i, p := range s.model.Properties {
		horizon := s.ledger.Horizon(i)
		if p.Kind != model.Liveness || p.LastAction != "" || horizon <= s.graph.safeTo[i] || !due && depth < horizon {
			continue
		}
		if err := s.findLasso(i, depth); err != nil && !errors.Is(err, cycle.ErrTooLarge) {
			return err
		}
	}
	return nil
}

// findLasso takes a graph that holds every lasso of up to depth steps.
func (s *explorer) findLasso(property, depth int) error {
	p := s.model.Properties[property]
	finder, err := cycle.NewFinder(&s.graph.Graph, replay.Violation(s.model, p), func(bytes int64) error {
		s.Pause()
		return errors.Join(s.ctx.Err(), s.checkMemory(bytes))
	})
	// A bounded search comes first, so that a lasso is reported before the proof that it is shortest.
	for _, thorough := range []bool{false, true} {
		horizon := s.ledger.Horizon(property)
		if err != nil || horizon <= s.graph.safeTo[property] || thorough && depth < horizon {
			break
		}
		var outcome cycle.Outcome
		outcome, err = finder.Shortest(horizon, thorough)
		if safeTo := min(outcome.SafeTo, depth); safeTo > s.graph.safeTo[property] {
			s.graph.safeTo[property] = safeTo
			s.ledger.MarkSafe(property, safeTo)
		}
		if outcome.States != nil {
			claim := replay.Claim{Property: p, Loop: outcome.Loop}
			for _, id := range outcome.States {
				claim.States = append(claim.States, s.workers[0].export(id))
			}
			exists := true
			if s.View != nil {
				claim, exists = s.concretise(claim)
			}
			if exists {
				s.ledger.Reach(property, claim)
			}
		}
	}
	return err
}

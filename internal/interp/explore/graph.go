package explore

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/cycle"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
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

// noStutter stands in graph.stutters for a state outside the constraints.
const noStutter = ^uint32(0)

func newGraph(atoms []*model.Formula, properties int) *graph {
	return &graph{atoms: atoms, safeTo: slices.Repeat([]int{-1}, properties)}
}

func (g *graph) bytes() int64 {
	if g == nil {
		return 0
	}
	return g.Bytes() + int64(4*cap(g.stutters))
}

// takeLabel numbers the first of some labels, and returns the others. In a batch, a label is followed
// by a byte that says whether it counts.
func (g *graph) takeLabel(labels []byte) (uint32, []byte) {
	n := len(g.atoms)
	if labels[n] == 0 {
		return noStutter, labels[n+1:]
	}
	return g.Label(labels[:n]), labels[n+1:]
}

func (g *graph) addStates(labels []byte) {
	for len(labels) > 0 {
		var id uint32
		id, labels = g.takeLabel(labels)
		g.stutters = append(g.stutters, id)
	}
}

// closeBefore adds all states before end to the Graph, each with its stuttering step.
func (g *graph) closeBefore(end int) {
	for state := g.States(); state < end; state++ {
		if label := g.stutters[state]; label != noStutter {
			g.pending = append(g.pending, cycle.Edge{To: uint32(state), Label: label})
		}
		g.Add(g.pending)
		g.pending = g.pending[:0]
	}
}

func (g *graph) addEdge(from, to uint32, labels []byte) []byte {
	g.closeBefore(int(from))
	label, rest := g.takeLabel(labels)
	g.pending = append(g.pending, cycle.Edge{To: to, Label: label})
	return rest
}

// violation is the formula of the fair behaviours that break a property.
func (g *graph) violation(m *model.Model, p model.Property) *cycle.Formula {
	columns := map[*model.Expr]int{}
	for i, atom := range g.atoms {
		columns[atom.Atom] = i
	}
	return ltl.Map(ltl.Violation(p.Formula, m.Fairness), func(e *model.Expr) int { return columns[e] })
}

func (w *worker) labelState(inside bool) {
	label := w.newLabel(inside)
	for i := 0; inside && i < len(w.Atoms); i++ {
		label[i] = w.atomValue(i, w.now, nil)
	}
}

// labelStep always reports true: an atom without a value hides the step only from the formulas that have it.
func (w *worker) labelStep(to value.State) bool {
	label := w.newLabel(true)
	copy(label, w.graph.Values(w.graph.stutters[w.from]))
	for i, atom := range w.Atoms {
		if atom.Atom.Level == model.ActionLevel {
			label[i] = w.atomValue(i, to, to)
		}
	}
	return true
}

func (w *worker) newLabel(counts bool) []byte {
	start := len(w.out.labels)
	w.out.labels = append(w.out.labels, make([]byte, len(w.Atoms)+1)...)
	if counts {
		w.out.labels[start+len(w.Atoms)] = 1
	}
	return w.out.labels[start:]
}

func (w *worker) atomValue(i int, next, then value.State) byte {
	switch holds, err := w.Holds(w.Atoms[i].Atom, w.now, next); {
	case err != nil:
		w.note(err, then)
		return cycle.Undefined
	case holds:
		return cycle.True
	}
	return cycle.False
}

// findLassos searches the states before end, which are all that are expanded. It does so whenever
// their number has grown enough, and at each property's horizon.
func (s *search) findLassos(ctx context.Context, end int, complete bool) error {
	marked := slices.ContainsFunc(s.endings, func(e *ending) bool { return e.mark != 0 })
	if s.graph == nil || marked || s.depth == 0 && !complete {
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
		if err := s.findLasso(ctx, i, depth); err != nil && !errors.Is(err, cycle.ErrTooLarge) {
			return err
		}
	}
	return nil
}

// findLasso takes a graph that holds every lasso of up to depth steps.
func (s *search) findLasso(ctx context.Context, property, depth int) error {
	p := s.model.Properties[property]
	finder, err := cycle.NewFinder(&s.graph.Graph, s.graph.violation(s.model, p), func(bytes int64) error {
		s.Pause()
		return errors.Join(ctx.Err(), s.checkMemory(bytes))
	})
	// A quick try comes first, so that a lasso is not held back for the proof that it is shortest.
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
				claim.States = append(claim.States, s.store.load(nil, int(id)))
			}
			exists := true
			if s.View != nil {
				claim, exists = s.realise(ctx, claim)
			}
			if exists {
				s.ledger.Reach(property, claim)
			}
		}
	}
	return err
}

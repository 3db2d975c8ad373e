package explore

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/cycle"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A graph keeps the steps of the model for liveness. A label has one byte for each atom, and one
// more that is set if they all have a value.
type graph struct {
	cycle.Graph
	labelIDs map[string]uint32
	// stutters holds the label of each state's step to itself.
	stutters []uint32
	// searched is the number of states at the last search for lassos.
	searched int
	cleared  []int
}

func newGraph(atoms []*model.Formula, properties int) *graph {
	return &graph{Graph: cycle.Graph{Atoms: atoms}, labelIDs: map[string]uint32{}, cleared: slices.Repeat([]int{-1}, properties)}
}

func (g *graph) bytes() int64 {
	if g == nil {
		return 0
	}
	return int64(8*cap(g.Edges) + 4*(cap(g.Starts)+cap(g.stutters)) + len(g.Labels)*(64+len(g.Atoms)))
}

// takeLabel numbers the first of some labels, and returns the others.
func (g *graph) takeLabel(labels []byte) (uint32, []byte) {
	label := labels[:len(g.Atoms)+1]
	id, known := g.labelIDs[string(label)]
	if !known {
		id, g.Labels = uint32(len(g.Labels)), append(g.Labels, string(label))
		g.labelIDs[g.Labels[id]] = id
	}
	return id, labels[len(label):]
}

func (g *graph) addStates(labels []byte) {
	for len(labels) > 0 {
		var id uint32
		id, labels = g.takeLabel(labels)
		g.stutters = append(g.stutters, id)
	}
}

// open starts the edges of all states before end, each with its stuttering step.
func (g *graph) open(end int) {
	for state := len(g.Starts); state < end; state++ {
		g.Starts = append(g.Starts, uint32(len(g.Edges)))
		if label := g.stutters[state]; g.Labels[label][len(g.Atoms)] == 1 {
			g.Edges = append(g.Edges, cycle.Edge{To: uint32(state), Label: label})
		}
	}
}

func (g *graph) addEdge(from, to uint32, labels []byte) []byte {
	g.open(int(from) + 1)
	label, rest := g.takeLabel(labels)
	const recent = 32
	edge, own := cycle.Edge{To: to, Label: label}, g.Edges[g.Starts[from]:]
	if !slices.Contains(own[max(0, len(own)-recent):], edge) {
		g.Edges = append(g.Edges, edge)
	}
	return rest
}

func (w *worker) labelState(inside bool) {
	label := w.newLabel()
	label[len(w.Atoms)] = bit(inside)
	for i := 0; inside && i < len(w.Atoms); i++ {
		w.evaluateAtom(label, i, w.now, nil)
	}
}

// labelStep reports false, and leaves no label, if an atom has no value on the step.
func (w *worker) labelStep(to value.State) bool {
	label := w.newLabel()
	copy(label, w.graph.Labels[w.graph.stutters[w.from]])
	for i, atom := range w.Atoms {
		if atom.Atom.Level == model.ActionLevel {
			w.evaluateAtom(label, i, to, to)
		}
	}
	defined := label[len(w.Atoms)] == 1
	if !defined {
		w.out.labels = w.out.labels[:len(w.out.labels)-len(label)]
	}
	return defined
}

func (w *worker) newLabel() []byte {
	start := len(w.out.labels)
	w.out.labels = append(w.out.labels, make([]byte, len(w.Atoms)+1)...)
	return w.out.labels[start:]
}

func (w *worker) evaluateAtom(label []byte, i int, next, then value.State) {
	holds, err := w.Holds(w.Atoms[i].Atom, w.now, next)
	if label[i] = bit(holds); err != nil {
		label[len(w.Atoms)] = 0
		w.note(err, then)
	}
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// findLassos searches the states before end, which are all that are expanded. It does so whenever
// their number has grown enough, and at each property's horizon.
func (s *search) findLassos(ctx context.Context, end int, complete bool) error {
	marked := slices.ContainsFunc(s.endings, func(e *ending) bool { return e.mark != 0 })
	if s.graph == nil || marked || s.depth == 0 && !complete {
		return nil
	}
	s.graph.open(end)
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
		if p.Kind != model.Liveness || p.LastAction != "" || horizon <= s.graph.cleared[i] || !due && depth < horizon {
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
	finder, err := cycle.NewFinder(&s.graph.Graph, p.Formula, s.model.Fairness, func(bytes int64) error {
		s.Pause()
		return errors.Join(ctx.Err(), s.checkMemory(bytes))
	})
	// A quick try comes first, so that a lasso is not held back for the proof that it is shortest.
	for _, thorough := range []bool{false, true} {
		horizon := s.ledger.Horizon(property)
		if err != nil || horizon <= s.graph.cleared[property] || thorough && depth < horizon {
			break
		}
		var outcome cycle.Outcome
		outcome, err = finder.Shortest(horizon, thorough)
		if cleared := min(outcome.SafeTo, depth); cleared > s.graph.cleared[property] {
			s.graph.cleared[property] = cleared
			s.ledger.MarkSafe(property, cleared)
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

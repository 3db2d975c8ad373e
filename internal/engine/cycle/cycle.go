// Package cycle finds the fair lassos in a graph of states that violate a temporal formula.
//
// The graph is multiplied with a tableau of the negated formula (Lichtenstein and Pnueli, 1985).
// Strongly connected components are then cut down until they are fair or gone (Emerson and Lei, 1987).
// Whether there is a lasso takes about linear time. The shortest one is NP-hard to find, so that
// search comes second, after a greedy one.
package cycle

import (
	"errors"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/tla/model"
)

// Graph numbers its states from 0, the initial ones first.
type Graph struct {
	Initial int
	// Starts holds the index of each state's first edge. Edges to states beyond Starts are ignored.
	Starts []uint32
	Edges  []Edge
	Atoms  []*model.Formula
	// Labels have a byte for each atom: 1 if it is true.
	Labels []string
}

// Edge is a step, with the index of the label that the atoms give it. Stuttering needs an edge too.
type Edge struct{ To, Label uint32 }

func (g *Graph) edgesOf(state uint32) []Edge {
	if int(state)+1 < len(g.Starts) {
		return g.Edges[g.Starts[state]:g.Starts[state+1]]
	}
	return g.Edges[g.Starts[state]:]
}

// ErrTooLarge says that a formula has too many temporal operators for a tableau.
var ErrTooLarge = errors.New("the temporal formula is too large for an explicit search")

// Check is called now and then with the bytes in use. Its error ends the search.
type Check func(bytes int64) error

// Finder holds the parts of a graph in which a fair behaviour can violate a formula.
type Finder struct{ products []*product }

// NewFinder decides whether there is a lasso.
func NewFinder(g *Graph, property *model.Formula, fairness []*model.Formula, check Check) (*Finder, error) {
	conjuncts := []*formula{normalise(property, true, g.Atoms)}
	for _, f := range fairness {
		conjuncts = append(conjuncts, normalise(f, false, g.Atoms))
	}
	finder, held := &Finder{}, int64(0)
	for _, alternative := range build(model.Conjunction, conjuncts...).cases() {
		t, err := newTableau(alternative, g.Labels)
		if err != nil {
			return nil, err
		}
		p := &product{tableau: t, check: func(bytes int64) error { return check(held + bytes) }}
		if err := p.multiply(g); err != nil {
			return nil, err
		}
		if err := p.findFairComponents(); err != nil {
			return nil, err
		}
		if p.fair > 0 {
			finder.products, held = append(finder.products, p), held+p.bytes()
		}
	}
	return finder, nil
}

// Outcome is what a search for a short lasso found.
type Outcome struct {
	// States is the lasso, or nil. Its last state returns to the one at index Loop.
	States []uint32
	Loop   int
	// SafeTo says that the graph has no lasso of up to so many steps. It is engine.Unlimited if it has
	// none at all, and -1 if nothing is certain.
	SafeTo int
}

// Shortest looks for the shortest lasso of at most horizon steps. Unless thorough, it gives up the
// proof that there is no shorter one after a fraction of a second.
func (f *Finder) Shortest(horizon int, thorough bool) (Outcome, error) {
	if len(f.products) == 0 {
		return Outcome{SafeTo: engine.Unlimited}, nil
	}
	s := shortening{horizon: horizon, budget: quickBudget}
	if thorough {
		s.budget = 1 << 62
	}
	for _, p := range f.products {
		s.offer(p, p.greedyLoop())
	}
	s.best.SafeTo = -1
	for _, p := range f.products {
		if err := s.exhaust(p); err != nil || s.budget < 0 {
			return s.best, err
		}
	}
	s.best.SafeTo = s.horizon
	return s.best, nil
}

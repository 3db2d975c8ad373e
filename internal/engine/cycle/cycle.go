// Package cycle finds the lassos in a graph of states that satisfy a temporal formula.
//
// The graph is multiplied with a tableau of the formula (Lichtenstein and Pnueli, 1985).
// Strongly connected components are then cut down until they are fair or gone (Emerson and Lei, 1987).
// The product's arcs are not stored. Whether there is a lasso takes about linear time. The shortest
// one is NP-hard to find, so that search comes second, after a greedy one.
package cycle

import (
	"errors"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/engine"
)

const (
	// maxPromises bounds a tableau, which has a state for each subset of them.
	maxPromises = 10
	// quickBudget is the arcs that a search which is not thorough may follow: a fraction of a second.
	quickBudget = 300_000
	// checkInterval is the arcs that are followed between calls of Check.
	checkInterval = 1 << 15
)

// Formula has for its atoms the indexes into a label.
type Formula = ltl.Formula[int]

// ErrTooLarge says that a formula has too many temporal operators for a tableau.
var ErrTooLarge = errors.New("the temporal formula is too large for an explicit search")

// Check is called now and then with the bytes in use besides the graph's. Its error ends the search.
type Check func(bytes int64) error

// Finder holds the parts of a graph in which a behaviour can satisfy a formula.
type Finder struct{ products []*product }

// NewFinder decides whether there is a lasso. The graph must not grow while the Finder is in use.
func NewFinder(g *Graph, formula *Formula, check Check) (*Finder, error) {
	finder, held, atoms := &Finder{}, int64(0), ltl.Atoms(formula)
	for _, alternative := range ltl.Cases(formula) {
		var p *product
		// The small product decides the case. Only one with a lasso is worth the product that keeps lengths exact.
		for _, exact := range []bool{false, true} {
			t, err := newTableau(alternative, atoms, g.labels, exact)
			if err != nil {
				return nil, err
			}
			if p, err = newProduct(g, t, func(bytes int64) error { return check(held + bytes) }); err != nil {
				return nil, err
			}
			if len(p.excluded) == 0 || len(t.promised) == 0 {
				break
			}
		}
		if len(p.excluded) > 0 {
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
	s := shortestSearch{best: Outcome{SafeTo: -1}, horizon: horizon, budget: quickBudget}
	if thorough {
		s.budget = 1 << 62
	}
	for _, p := range f.products {
		loop, err := p.greedyLoop()
		if err != nil {
			return s.best, err
		}
		s.offer(p, loop)
	}
	for _, p := range f.products {
		if err := s.tryEntries(p); err != nil || s.budget < 0 {
			return s.best, err
		}
	}
	s.best.SafeTo = s.horizon
	return s.best, nil
}

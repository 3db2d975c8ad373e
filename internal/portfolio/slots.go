package portfolio

import (
	"context"
	"slices"
	"sync"

	"github.com/fathom/fathom/internal/engine/bmc"
	"github.com/fathom/fathom/internal/engine/chain"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/kinduct"
)

// A slotSearch decides which engines search an encoding with slots. Chain always does, on a guess of its
// own: a trace inside a narrow layout is real, so an overflow that another engine meets need not interrupt it.
type slotSearch struct {
	*portfolio
	// guess is that of the other engines.
	guess *guess
	// chainGates is the size of chain's first encoding with slots, or 0 if it has none.
	chainGates int
	running    sync.WaitGroup
}

func isChain(r row) bool { return r.name == chain.Name }

// takesSlots is true of the engines that neither count states nor close loops.
func takesSlots(r row) bool {
	return slices.Contains([]string{chain.Name, bmc.Name, ic3.Name, kinduct.Name}, r.name)
}

func (p *portfolio) newSlotSearch(g *guess) *slotSearch {
	g.options.Slots = len(p.options.chosen(takesSlots)) > 0
	return &slotSearch{portfolio: p, guess: g}
}

// encode makes the next encoding for the engines other than chain, and reports whether they are to search it.
func (s *slotSearch) encode(ctx context.Context) (bool, error) {
	g := s.guess
	if err := s.portfolio.encode(ctx, g); err != nil || !g.encoding.Slotted {
		return err == nil, err
	}
	if rows := s.options.chosen(isChain); len(rows) > 0 && s.chainGates == 0 {
		own := s.newGuess(ctx)
		pause := own.options.Pause
		own.options, own.encoding, own.stats = g.options, g.encoding, g.stats
		own.options.Pause, s.chainGates = pause, max(g.stats.Gates, 1)
		s.running.Go(func() { s.attempt(ctx, func(ctx context.Context) error { return s.searchByChain(ctx, own, rows) }) })
	}
	if s.livenessOpen() || s.options.NeedsInvariant || (s.options.Engine == "" || s.chainGates > 0) && g.encoding.PoolSize <= mostForBits {
		g.options.Slots = false
		return s.encode(ctx)
	}
	return true, nil
}

// excludes lets chain search the bits as well while they make the smaller circuit.
func (s *slotSearch) excludes(r row) bool {
	if isChain(r) && s.chainGates > 0 {
		return s.guess.stats.Gates >= s.chainGates
	}
	return s.guess.encoding.Slotted && !takesSlots(r)
}

func (p *portfolio) searchByChain(ctx context.Context, g *guess, rows []row) error {
	for effort := firstChainEffort; ; effort += firstChainEffort {
		r := p.newRound(g, slices.Clone(rows))
		for i := range r.rows {
			r.rows[i].onCircuit = chain.Postponing(r.escape(), effort)
		}
		if !r.runEngines(ctx) {
			return r.refusal()
		}
		if err := p.encode(ctx, g); err != nil {
			return err
		}
	}
}

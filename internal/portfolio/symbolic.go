package portfolio

import (
	"context"
	"sync"

	"github.com/fathom/fathom/internal/result"
)

// searchEncodings runs the engines on ever wider encodings.
func (p *portfolio) searchEncodings(ctx context.Context) error {
	var unbounded sync.WaitGroup
	defer unbounded.Wait()
	g := p.newGuess(ctx)
	// With open constants no encoding is exact to 32 bits, so there is no second one to wait for.
	if g.options.Unbounded = len(p.model.Spec.Open) > 0; g.options.Unbounded {
		p.settleUnbounded()
	}
	slots := p.newSlotSearch(g)
	defer slots.running.Wait()
	defer p.spendAllEffort(circuitSide)
	defer func() {
		if g.stats.Widenings == 0 {
			p.settleUnbounded()
		}
	}()
	g.work(func() { g.sample(ctx, p.options.SafetyDepth) })
	for {
		if more, err := slots.encode(ctx); !more {
			return err
		}
		if p.options.needsNoDepth() && (g.stats.Widenings > noDepthWidenings || g.stats.Gates > noDepthGates) {
			return nil
		}
		if g.encoding.System.HasIntegers() {
			p.update(func(f *findings) { f.integers = true })
			p.assume(result.AssumesUnboundedIntegers)
		}
		r := p.newRound(g, p.options.chosen(func(r row) bool {
			needless := r.is(integers) && p.options.Engine == "" && !g.encoding.System.HasIntegers() || slots.excludes(r)
			return searchesCircuit(r) && !needless && (r.is(safety) || p.livenessOpen())
		}))
		if !r.runEngines(ctx) {
			return r.refusal()
		}
		if g.stats.Widenings == 1 && !g.options.Unbounded {
			options := g.options
			unbounded.Go(func() { p.attempt(ctx, func(ctx context.Context) error { return p.proveUnbounded(ctx, options) }) })
		}
		if g.stats.Widenings == effortWidenings {
			p.spendAllEffort(circuitSide)
		}
	}
}

// newGuess returns a guess whose work takes turns with the engines.
func (p *portfolio) newGuess(ctx context.Context) *guess {
	j := p.newJob(row{name: encoderName, share: encoderShare}, zeroDepth)
	g := newGuess(p.sliced, p.options.Without)
	p.shareSymmetry(&g.options)
	g.options.Pause = func() { j.pause(ctx) }
	g.work = func(work func()) {
		p.scheduler.admit(j)
		defer p.scheduler.dismiss(j)
		work()
	}
	return g
}

func (p *portfolio) encode(ctx context.Context, g *guess) (err error) {
	p.update(func(f *findings) { f.encoding = g.stats.Widenings + 1 })
	g.work(func() { err = g.encode(ctx) })
	p.update(func(f *findings) { f.encoding, f.circuit = 0, g.stats })
	return err
}

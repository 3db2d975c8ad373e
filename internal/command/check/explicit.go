package check

import (
	"context"
	"sync/atomic"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/interp/replay"
)

// searchStates runs the interpreter's own search, which needs no encoding and so can start at once.
func (p *portfolio) searchStates(ctx context.Context) error {
	defer close(p.explored)
	books := &explorerBooks{portfolio: p, reach: func(property int, claim replay.Claim) {
		p.attempt(ctx, func(ctx context.Context) error { return p.reach(ctx, property, claim, exploreName) })
	}}
	j := &job{name: exploreName, width: p.options.Workers, depth: func() int { return int(books.depth.Load()) }}
	p.scheduler.admit(j)
	defer p.scheduler.dismiss(j)
	options := explore.Options{Workers: j.width, MaxMemory: p.tableMemory(), Pause: func() { j.pause(ctx) }, Cores: j.granted, View: p.view,
		Spill: p.options.Spill, Without: p.options.Without}
	return explore.Search(ctx, p.model, options, books)
}

// explorerBooks is the ledger as an explore.Ledger.
type explorerBooks struct {
	portfolio *portfolio
	reach     func(property int, claim replay.Claim)
	depth     atomic.Int64
}

func (b *explorerBooks) Horizon(property int) int { return b.portfolio.horizon(property) }

func (b *explorerBooks) Reach(property int, claim replay.Claim) { b.reach(property, claim) }

func (b *explorerBooks) MarkSafe(property, depth int) {
	if depth < engine.Unlimited {
		b.depth.Store(max(b.depth.Load(), int64(depth)))
	}
	b.portfolio.clear(property, depth, exploreName)
}

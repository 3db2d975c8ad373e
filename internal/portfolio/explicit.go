package portfolio

import (
	"context"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// explore runs the interpreter's own search, which needs no encoding and so can start at once.
func (p *portfolio) explore(ctx context.Context, r row) error {
	defer p.spendAllEffort(modelSide)
	return p.list(ctx, r, explore.Options{Plan: p.plan, Replanned: p.replanned, Print: p.options.Print}, func(property int, claim replay.Claim) { p.reach(ctx, property, claim, r.name) })
}

func (p *portfolio) list(ctx context.Context, r row, options explore.Options, reach func(int, replay.Claim)) error {
	j := p.newJob(r, p.ledger.Depth)
	p.scheduler.admit(j)
	defer p.scheduler.dismiss(j)
	options.Workers, options.MaxMemory, options.Spill, options.Without = j.width, p.options.tableMemory(), p.options.Spill, p.options.Without
	options.Pause, options.Cores = func() { j.pause(ctx) }, j.granted
	options.Listed = func(listing engine.Listing) {
		j.report(listing)
		p.noteListing(j)
	}
	return explore.Search(ctx, p.model, options, &poster{p, j, reach})
}

func (p *portfolio) noteListing(j *job) {
	if listing := j.listed(); listing.Complete {
		p.update(func(f *findings) {
			f.listed = &result.Listed{States: listing.States, Engine: j.name, Reduced: p.reduced()}
		})
	}
}

// A poster connects the interpreter's search to the ledger.
type poster struct {
	*portfolio
	job     *job
	confirm func(property int, claim replay.Claim)
}

func (p *poster) Horizon(property int) int {
	effort := p.options.Effort
	if effort == nil || p.model.Properties[property].Kind != model.Liveness || p.job.listed().States <= effort.States {
		return p.horizon(property)
	}
	p.spendEffort(property, modelSide)
	return min(p.horizon(property), effort.Depth)
}

func (p *poster) MarkSafe(property, depth int) { p.ledger.MarkSafe(property, depth, p.job.name) }

func (p *poster) Reach(property int, claim replay.Claim) { p.confirm(property, claim) }

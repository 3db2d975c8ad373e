package portfolio

import (
	"time"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/result"
)

// progress tells Options.Progress of each change.
type progress struct {
	reported result.Progress
	// The rate is measured from the time at which the listing had these states.
	since  time.Time
	states int64
	rate   int64
}

func (g *progress) report(p *portfolio, records []record) {
	if p.options.Progress == nil {
		return
	}
	now := result.Progress{Depth: engine.Unlimited, Encoding: p.found().encoding}
	for _, r := range records {
		if !r.Open() {
			continue
		}
		if now.Open++; r.SafeTo < now.Depth {
			now.Depth, now.Engine = r.SafeTo, r.SafeBy
		}
	}
	p.scheduler.inspect(func(running, _ []*job) {
		for _, j := range running {
			if listing := j.listed(); listing.States > now.States {
				now.States, now.Frontier = listing.States, listing.Frontier
			}
		}
	})
	if now.Rate = g.measure(now.States); now != g.reported {
		g.reported = now
		p.options.Progress(now)
	}
}

func (g *progress) measure(states int64) int64 {
	switch span := time.Since(g.since); {
	case g.since.IsZero() || states < g.states:
		g.since, g.states = time.Now(), states
	case span >= rateWindow:
		g.since, g.states, g.rate = time.Now(), states, int64(float64(states-g.states)/span.Seconds())
	}
	return g.rate
}

package check

import (
	"context"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/tla/model"
)

// searchUnderView looks for the lassos that only a VIEW closes. A behaviour whose log grows for ever
// has no lasso, but it is a counterexample for TLC if the view hides the growth.
func (p *portfolio) searchUnderView(ctx context.Context) error {
	m, indexes := *p.model, []int(nil)
	m.Properties = nil
	for i, property := range p.model.Properties {
		if a := p.account(i); property.Kind == model.Liveness && a.trace == nil && a.clear >= p.options.Depth && a.clear < engine.Unlimited {
			m.Properties, indexes = append(m.Properties, property), append(indexes, i)
		}
	}
	if m.Spec.View == nil || len(indexes) == 0 {
		return nil
	}
	options := p.options
	options.Engine = exploreName
	merged := newPortfolio(&m, options)
	merged.view = m.Spec.View
	err := merged.run(ctx)
	accounts, _ := merged.read()
	for i, a := range accounts {
		p.update(indexes[i], func(whole *account) {
			if a.trace != nil || a.clear < p.options.Depth {
				*whole = a
			}
		})
	}
	p.findings.obstacles = append(p.findings.obstacles, merged.findings.obstacles...)
	return err
}

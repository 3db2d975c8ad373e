package portfolio

import (
	"sync"

	"github.com/fathom/fathom/internal/tla/model"
)

// A side is the searches of the model itself, or those of its encodings.
type side uint8

const (
	modelSide side = 1 << iota
	circuitSide
)

// effort records which sides have spent Options.Effort on each liveness property. The search beyond the
// required depth ends only when all have, so a lasso that any of them would find is always found.
type effort struct {
	mutex    sync.Mutex
	expected side
	spent    map[int]side
}

func (e *effort) expect(s side) { e.expected |= s }

func (e *effort) spend(property int, s side) (all bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.spent == nil {
		e.spent = map[int]side{}
	}
	e.spent[property] |= s
	return e.spent[property]&e.expected == e.expected
}

func (p *portfolio) spendEffort(property int, s side) {
	if p.options.Effort != nil && p.model.Properties[property].Kind == model.Liveness && p.effort.spend(property, s) {
		p.ledger.Limit(property, p.options.Effort.Depth)
	}
}

func (p *portfolio) spendAllEffort(s side) {
	for property := range p.model.Properties {
		p.spendEffort(property, s)
	}
}

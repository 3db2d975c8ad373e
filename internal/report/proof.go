package report

import (
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/behaviour"
)

// counterexample writes a trace between the values of its open constants and what is known of its first state.
func (p *Printer) counterexample(r *result.Result, violation result.Property) {
	if len(violation.Constants) > 0 {
		p.Gap()
		p.Line(2, Bold.Of(narrate.Constants(violation.Constants)))
	}
	p.story(narrate.Tell(r.Spec, violation))
	if violation.FirstState != "" {
		p.Gap()
		p.Line(2, Plain.Of(narrate.FirstState(violation.FirstState)))
	}
}

func (p *Printer) instances(instances []result.Instance) {
	p.table(convert(instances, func(i result.Instance) []Piece {
		return []Piece{Plain.Of(i.Constants), statusStyle(result.Status(i.Outcome)).Of(narrate.Instance(i))}
	}))
}

func (p *Printer) missing(conjuncts []string) {
	if len(conjuncts) == 0 {
		return
	}
	p.Gap()
	p.Line(0, Plain.Of("With these conjuncts as well, every obligation holds:"))
	for _, conjunct := range conjuncts {
		p.Line(2, Plain.Of(`/\ `+conjunct))
	}
}

type jsonInstance struct {
	Constants string   `json:"constants"`
	Outcome   string   `json:"outcome"`
	Violated  []string `json:"violated,omitempty"`
}

func instanceJSON(i result.Instance) jsonInstance { return jsonInstance(i) }

func constantsJSON(constants []behaviour.Binding) map[string]string {
	texts := map[string]string{}
	for _, constant := range constants {
		texts[constant.Name] = constant.Value.String()
	}
	return texts
}

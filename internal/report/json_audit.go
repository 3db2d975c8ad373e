package report

import "github.com/fathom/fathom/internal/result"

type jsonFiring struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	Depth  *int   `json:"depth,omitempty"`
	jsonPlace
	Trace *jsonTrace `json:"trace,omitempty"`
}

type jsonMutant struct {
	Action string `json:"action"`
	Guard  string `json:"guard"`
	jsonPlace
	Status   result.Fate `json:"status"`
	Property string      `json:"property,omitempty"`
	Steps    *int        `json:"steps,omitempty"`
	Fairness bool        `json:"fairness,omitempty"`
	NeededBy []string    `json:"needed_by,omitempty"`
}

func (d *Document) addAudit(r *result.Result) {
	if r.Audit == nil {
		return
	}
	d.Actions = convert(r.Audit.Actions, func(f result.Firing) jsonFiring {
		firing := jsonFiring{Name: f.Name, jsonPlace: placeJSON(f.Span), Trace: traceJSON(r.Spec, f.Witness)}
		switch f.Status {
		case result.Violated:
			firing.Status = "fires"
		case result.Proved:
			firing.Status = "dead"
		case result.Bounded:
			firing.Status, firing.Depth = "dead", &f.Depth
		default:
			firing.Status, firing.Depth = string(result.Unknown), &f.Depth
		}
		return firing
	})
	d.Mutants = convert(r.Audit.Mutants, func(m result.Mutant) jsonMutant {
		mutant := jsonMutant{Action: m.Action, Guard: m.Guard.Text(), jsonPlace: placeJSON(m.Guard), Status: m.Fate, Property: m.Property}
		mutant.Fairness, mutant.NeededBy = m.Fairness, m.NeededBy
		if m.Fate == result.Caught {
			mutant.Steps = &m.Steps
		}
		return mutant
	})
}

package report

import (
	"fmt"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
)

func (p *Printer) conformance(r *result.Result) {
	if !r.Conformance.Fails() {
		return
	}
	mismatch := r.Conformance.Mismatch
	p.Gap()
	p.Line(0, Bad.Of(fmt.Sprintf("No step explains line %d of the log.", mismatch.Line.Line())), Faint.Of("  "+narrate.Place(mismatch.Line)))
	p.Gap()
	p.Line(2, Plain.Of(mismatch.Line.Text()))
	for i, possible := range narrate.Possibilities(r.Spec, mismatch) {
		title := "The state before it:"
		if mismatch.Possible > 1 {
			title = fmt.Sprintf("State %d of the %d that are possible before it:", i+1, mismatch.Possible)
		}
		p.Gap()
		p.Line(2, Bold.Of(title))
		for _, assignment := range possible.State {
			p.assignment(detailIndent, Plain.Of(""), assignment)
		}
		for _, exclusion := range possible.Exclusions {
			p.Line(4, Bold.Of(exclusion.Action), Plain.Of(" "+exclusion.Why), Faint.Of("  "+exclusion.Place))
			for _, binding := range exclusion.Bindings {
				p.assignment(detailIndent, Faint.Of("where "), binding)
			}
		}
	}
	p.Gap()
	p.paragraph(0, Cyan.Of("hint: "), Plain, mismatch.Hint)
}

type jsonLog struct {
	Path      string        `json:"path"`
	Lines     int           `json:"lines"`
	Explained int           `json:"explained"`
	Checked   []string      `json:"checked,omitempty"`
	Mismatch  *jsonMismatch `json:"mismatch,omitempty"`
}

type jsonMismatch struct {
	Line     int               `json:"line"`
	Text     string            `json:"text"`
	Possible int               `json:"possible"`
	States   []jsonPossibility `json:"states"`
	Hint     string            `json:"hint"`
}

type jsonPossibility struct {
	State    map[string]string `json:"state"`
	RuledOut []jsonExclusion   `json:"ruled_out"`
}

type jsonExclusion struct {
	Action string `json:"action"`
	Why    string `json:"why"`
	Place  string `json:"place"`
}

func logJSON(r *result.Result) *jsonLog {
	c := r.Conformance
	if c == nil {
		return nil
	}
	log := &jsonLog{Path: c.Log, Lines: c.Lines, Explained: c.Explained, Checked: c.Checked}
	if !c.Fails() {
		return log
	}
	m := c.Mismatch
	log.Mismatch = &jsonMismatch{Line: m.Line.Line(), Text: m.Line.Text(), Possible: m.Possible, States: []jsonPossibility{}, Hint: m.Hint}
	for i, told := range narrate.Possibilities(r.Spec, m) {
		possible := jsonPossibility{State: map[string]string{}, RuledOut: convert(told.Exclusions, exclusionJSON)}
		for _, variable := range r.Spec.Variables {
			possible.State[variable.Name] = m.States[i].State[variable.Index].String()
		}
		log.Mismatch.States = append(log.Mismatch.States, possible)
	}
	return log
}

func exclusionJSON(e narrate.Exclusion) jsonExclusion { return jsonExclusion{e.Action, e.Why, e.Place} }

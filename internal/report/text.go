package report

import (
	"strconv"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
)

// Result writes the whole report: traces first, and last what a reader of a long log needs most.
func (p *Printer) Result(r *result.Result) {
	p.violations(r)
	p.comparisons(r)
	p.conformance(r)
	if r.Audit != nil {
		p.audit(r.Audit)
	}
	table, rest := narrate.Tabulate(r.Properties)
	if table != nil {
		p.obligations(table)
	}
	p.instances(r.Instances)
	p.properties(rest)
	p.missing(r.Missing)
	if r.Listed != nil {
		p.Gap()
		p.Line(2, Plain.Of(narrate.Listed(r.Listed)))
	}
	p.Remarks(r)
	if r.Stats != nil {
		p.stats(r.Stats)
	}
	p.summary(r)
}

func (p *Printer) violations(r *result.Result) {
	for _, violation := range r.Violations() {
		p.Gap()
		p.Line(0, Bad.Of(narrate.Headline(violation)+"."), Faint.Of("  "+narrate.Place(violation.Place())))
		if violation.Trace != nil {
			p.counterexample(r, violation)
		}
	}
}

// Early writes a violation while the search goes on.
func (p *Printer) Early(r *result.Result) {
	p.violations(r)
	p.Gap()
	p.Line(0, Notice.Of("The search goes on for the properties that outrank this one in the exit code. Ctrl-C ends it."))
}

// Remarks writes the result's notes, warnings and diagnostics.
func (p *Printer) Remarks(r *result.Result) {
	notes := narrate.Notes(r)
	if len(notes) > 0 {
		p.Gap()
	}
	for _, note := range notes {
		p.paragraph(0, Cyan.Of("note: "), Plain, note)
	}
	for _, warning := range r.Warnings {
		p.Gap()
		p.remark(Notice, "warning["+warning.Code+"]", warning.Message, warning.Span)
		if warning.Trace != nil {
			p.story(narrate.Tell(r.Spec, result.Property{Trace: warning.Trace}))
		}
	}
	for _, d := range r.Diagnostics {
		p.Gap()
		p.Diagnostic(d)
	}
}

func statusStyle(status result.Status) Style {
	switch status {
	case result.Violated:
		return Bad
	case result.Proved, result.Bounded:
		return Green
	}
	return Notice
}

func (p *Printer) properties(properties []result.Property) {
	p.table(convert(properties, func(property result.Property) []Piece {
		return []Piece{
			statusStyle(property.Status).Of(string(property.Status)), Plain.Of(narrate.Label(property, properties)),
			Plain.Of(narrate.Outcome(property)), Faint.Of(property.Engine),
		}
	}))
}

func (p *Printer) table(rows [][]Piece) {
	if len(rows) > 0 {
		p.Gap()
		p.Columns(2, rows)
	}
}

// obligations numbers the conjuncts, because a dozen names side by side fit no terminal.
func (p *Printer) obligations(table *narrate.Table) {
	header := []Piece{Plain.Of("")}
	var legend [][]Piece
	for i, conjunct := range table.Conjuncts {
		number := Bold.Of(strconv.Itoa(i + 1))
		header, legend = append(header, number), append(legend, []Piece{number, Plain.Of(conjunct)})
	}
	rows := [][]Piece{header}
	for _, row := range table.Rows {
		pieces := []Piece{Plain.Of(row.Name)}
		for _, cell := range row.Cells {
			pieces = append(pieces, statusStyle(cell.Status).Of(cell.Mark()))
		}
		rows = append(rows, pieces)
	}
	p.table(legend)
	p.table(rows)
}

func (p *Printer) comparisons(r *result.Result) {
	var rows [][]Piece
	for _, comparison := range r.Comparisons {
		mark := Green.Of("agree")
		if comparison.Differs {
			mark = Bad.Of("DIFFER")
		}
		rows = append(rows, []Piece{mark, Plain.Of(comparison.Subject), Plain.Of(comparison.Detail)})
		if comparison.Trace != nil {
			p.Gap()
			p.Line(0, Bold.Of("Replayed: "+comparison.Subject))
			p.story(narrate.Tell(r.Spec, result.Property{Trace: comparison.Trace}))
		}
	}
	p.table(rows)
	if r.States != nil {
		p.Gap()
		p.Line(2, Plain.Of(narrate.States(r.States)))
	}
}

func (p *Printer) audit(audit *result.Audit) {
	var actions, mutants [][]Piece
	for _, firing := range audit.Actions {
		style := Notice
		if firing.Status == result.Violated {
			style = Plain
		}
		actions = append(actions, []Piece{Bold.Of(firing.Name), style.Of(narrate.Firing(firing)), Faint.Of(narrate.Place(firing.Span))})
	}
	p.table(actions)
	for _, mutant := range audit.Mutants {
		style := Notice
		if mutant.Fate == result.Caught {
			style = Green
		}
		mutants = append(mutants, []Piece{
			style.Of(string(mutant.Fate)), Bold.Of(mutant.Action), Faint.Of(narrate.Place(mutant.Guard)),
			Plain.Of("without " + narrate.Excerpt(mutant.Guard) + ": " + narrate.Fate(mutant)),
		})
	}
	p.table(mutants)
}

func (p *Printer) stats(s *result.Stats) {
	p.table(convert(s.Engines, func(e result.EngineStats) []Piece { return []Piece{Plain.Of(e.Name), Plain.Of(narrate.Work(e))} }))
	p.Gap()
	p.Line(0, Plain.Of(narrate.Circuit(s)))
}

func (p *Printer) summary(r *result.Result) {
	style := Bad
	switch r.Verdict() {
	case result.VerdictInvalid:
		return
	case result.VerdictOK:
		style = Good
	case result.VerdictUnknown, result.VerdictUnsupported:
		style = Notice
	}
	warnings := ""
	if len(r.Warnings) > 0 && r.Audit == nil {
		warnings = " See " + narrate.Count(len(r.Warnings), "warning") + " above."
	}
	p.Gap()
	p.Line(0, style.Of(narrate.Summary(r)), Notice.Of(warnings), Faint.Of(" ("+narrate.Duration(r.Elapsed)+")"))
}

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

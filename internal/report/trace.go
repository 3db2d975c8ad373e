package report

import (
	"fmt"
	"strings"

	"github.com/fathom/fathom/internal/result/narrate"
)

const (
	detailIndent = 8
	// placeColumn is where a step's source line stands, unless its title is longer.
	placeColumn = 44
	lineWidth   = 110
)

func (p *Printer) story(story narrate.Story) {
	if len(story.Steps) > 0 {
		p.Gap()
	}
	for _, step := range story.Steps {
		p.step(step)
	}
	if story.Loop != nil {
		p.loop(story.Loop)
	}
	if story.Error != nil {
		p.Gap()
		p.Diagnostic(story.Error)
	}
	for i, reason := range story.Reasons {
		label := "because so is"
		if i == 0 {
			p.Gap()
			label = "This is false"
		}
		p.Line(2, Bad.Of(label+":  "), Plain.Of(reason.Text), Faint.Of("  "+reason.Place))
		for _, binding := range reason.Bindings {
			p.assignment(len(label)+5, Faint.Of("where "), binding)
		}
	}
}

// Printed writes a line of the spec's Print, in place of a terminal's progress line.
func (p *Printer) Printed(line string) {
	if terminalWidth(p.out) > 0 {
		fmt.Fprint(p.out, eraseLine)
	}
	p.Line(0, Plain.Of(line))
}

func (p *Printer) step(step narrate.Step) {
	title := Bold.Of(step.Title)
	p.Line(0, Faint.Of(fmt.Sprintf("%4d  ", step.Number)), title, spaces(max(placeColumn-Cells(title.text), 2)), Faint.Of(step.Place))
	switch {
	case step.Number == 0:
		for _, assignment := range step.State {
			p.assignment(detailIndent, Plain.Of(""), assignment)
		}
	case len(step.State) == 0:
		p.Line(detailIndent, Red.Of("(this step cannot be evaluated)"))
	case len(step.Changes) == 0:
		p.Line(detailIndent, Faint.Of("(nothing changes)"))
	}
	p.changes(step.Changes)
	if step.StartsLoop {
		p.Line(2, Notice.Of(fmt.Sprintf("--- the loop starts here, in state %d %s", step.Number, strings.Repeat("-", 20))))
	}
}

// assignment breaks a long value after its commas.
func (p *Printer) assignment(indent int, lead Piece, a narrate.Assignment) {
	line := []Piece{lead, Cyan.Of(a.Path), Plain.Of(" = ")}
	hanging := min(Cells(lead.text+a.Path)+len(" = ["), lineWidth/3)
	used := indent + hanging
	for i, part := range strings.SplitAfter(a.Value, ", ") {
		if i > 0 && used+Cells(part) > lineWidth {
			p.Line(indent, line...)
			line, used = []Piece{spaces(hanging)}, indent+hanging
		}
		line, used = append(line, Plain.Of(part)), used+Cells(part)
	}
	p.Line(indent, line...)
}

func (p *Printer) changes(changes []narrate.Change) {
	for _, change := range changes {
		path := Cyan.Of(change.Path)
		switch {
		case change.Before == "":
			p.Line(detailIndent, path, Plain.Of(": "), Green.Of("+ "+change.After))
		case change.After == "":
			p.Line(detailIndent, path, Plain.Of(": "), Red.Of("- "+change.Before))
		default:
			p.Line(detailIndent, path, Plain.Of(": "+change.Before+" -> "), Green.Of(change.After))
		}
	}
}

func (p *Printer) loop(loop *narrate.Loop) {
	p.Line(2, Notice.Of("--> "+loop.Closing))
	p.changes(loop.Changes)
	p.list("What goes wrong:", loop.Never)
	p.list("The loop is fair:", loop.Fairness)
}

func (p *Printer) list(title string, items []string) {
	if len(items) == 0 {
		return
	}
	p.Gap()
	p.Line(2, Bold.Of(title))
	for _, item := range items {
		p.paragraph(4, Plain.Of(""), Plain, item)
	}
}

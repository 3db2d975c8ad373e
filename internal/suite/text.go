package suite

import (
	"fmt"
	"strings"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
)

// Lines are printed before the longest name is known, so most names must fit this.
const nameWidth = 28

func (o Outcome) mark() (string, report.Style) {
	switch {
	case o.Updated:
		return "new", report.Notice
	case o.OK:
		return "ok", report.Green
	}
	return "FAIL", report.Bad
}

// print writes the model's line, and under a failure's the difference.
func (o Outcome) print(p *report.Printer) {
	mark, style := o.mark()
	head := []report.Piece{
		style.Of(fmt.Sprintf("%-6s", mark)), report.Bold.Of(fmt.Sprintf("%-*s", nameWidth, o.Model.Name)),
		report.Faint.Of(fmt.Sprintf(" %7s  ", narrate.Duration(o.Result.Elapsed))),
	}
	if o.OK {
		p.Line(0, append(head, report.Plain.Of(o.Actual))...)
		return
	}
	p.Line(0, head...)
	for _, line := range [][2]string{{"expected: ", o.Expected}, {"actual:   ", o.Actual}, {"output:   ", o.Saved}, {"", o.Advice}} {
		if line[1] != "" {
			p.Line(6, report.Faint.Of(line[0]), report.Plain.Of(line[1]))
		}
	}
}

// print writes the closing line.
func (r Report) print(p *report.Printer) {
	style := report.Bad
	if verdict, _ := r.Verdict(); verdict == result.VerdictOK {
		style = report.Good
	}
	p.Gap()
	p.Line(0, style.Of(r.tally()), report.Faint.Of(" ("+narrate.Duration(r.elapsed())+")"))
}

func (r Report) tally() string {
	var parts []string
	add := func(count int, what string) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, what))
		}
	}
	add(r.count(func(o Outcome) bool { return o.OK && !o.Updated }), "as recorded")
	add(r.count(func(o Outcome) bool { return o.Updated }), "newly recorded in "+r.Path)
	add(r.failures(), "failed")
	add(len(r.NotRun), "not run")
	if len(parts) == 0 {
		return "This shard has no model."
	}
	return narrate.Count(len(r.Outcomes)+len(r.NotRun), "model") + ": " + strings.Join(parts, ", ") + "."
}

// fullText is the difference, and then all that the model's own command would have printed.
func (o Outcome) fullText() string {
	var text strings.Builder
	p := report.NewPrinter(&text)
	p.Line(0, report.Plain.Of(o.Model.Name+": "+o.difference()))
	p.Result(o.Result)
	return text.String()
}

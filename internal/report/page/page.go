// Package page renders a result as one HTML file that needs no network and runs no script.
package page

import (
	_ "embed"
	"html/template"
	"io"
	"strconv"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/source"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
)

// document is what the template shows.
type document struct {
	*result.Result
	Remarks     []string
	Title       string
	Style       template.CSS
	Chart       template.HTML
	Rows        []propertyRow
	Obligations *narrate.Table
	Traces      []traceSection
}

// propertyRow is a property, with the anchor of its trace if it has one.
type propertyRow struct {
	result.Property
	Anchor string
}

// Write renders the result. The chart, if not empty, is an SVG drawing whose text is already escaped.
func Write(out io.Writer, r *result.Result, chart template.HTML) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"summary": narrate.Summary, "outcome": narrate.Outcome, "duration": narrate.Duration,
		"place": narrate.Place, "excerpt": narrate.Excerpt, "states": narrate.States,
		"firing": narrate.Firing, "fate": narrate.Fate, "anchor": anchor, "quote": quote,
	}).Parse(layout)
	if err != nil {
		return err
	}
	d := document{Result: r, Remarks: narrate.Notes(r), Title: "fathom " + r.Command, Style: template.CSS(style), Chart: chart}
	if r.Spec != nil {
		d.Title = r.Spec.Name
	}
	d.Obligations, _ = narrate.Tabulate(r.Properties)
	d.addProperties()
	d.addOtherTraces()
	return page.Execute(out, d)
}

func anchor(kind string, index int) string { return kind + "-" + strconv.Itoa(index+1) }

func (d *document) addProperties() {
	for i, p := range d.Properties {
		row := propertyRow{Property: p}
		if p.Trace != nil {
			row.Anchor = anchor("property", i)
			d.addTrace(row.Anchor, narrate.Headline(p), p, true)
		}
		if p.Obligation == nil || p.Obligation.Implied != "" {
			d.Rows = append(d.Rows, row)
		}
	}
}

func (d *document) addOtherTraces() {
	for i, warning := range d.Warnings {
		d.addTrace(anchor("warning", i), "The behaviour behind "+warning.Code, result.Property{Trace: warning.Trace}, true)
	}
	for i, comparison := range d.Comparisons {
		d.addTrace(anchor("comparison", i), "Replayed: "+comparison.Subject, result.Property{Trace: comparison.Trace}, true)
	}
	if d.Audit != nil {
		for i, firing := range d.Audit.Actions {
			d.addTrace(anchor("action", i), "How "+firing.Name+" can fire", result.Property{Trace: firing.Witness}, false)
		}
	}
}

func (d *document) addTrace(id, headline string, p result.Property, open bool) {
	if p.Trace == nil {
		return
	}
	story := narrate.Tell(d.Spec, p)
	lanes, steps := inLanes(story.Steps)
	d.Traces = append(d.Traces, traceSection{ID: id, Headline: headline, Open: open, Story: story, Lanes: lanes, Steps: steps})
}

// quotation is a line of the user's text around a span.
type quotation struct{ Before, Marked, After string }

func quote(span source.Span) quotation {
	span = span.Written()
	line := []rune(span.File.Line(span.Line()))
	start := min(span.Column()-1, len(line))
	end := min(start+len([]rune(span.Text())), len(line))
	return quotation{Before: string(line[:start]), Marked: string(line[start:end]), After: string(line[end:])}
}

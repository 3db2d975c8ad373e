package output

import (
	"errors"
	"io"

	"github.com/fathom/fathom/internal/chart"
	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
)

// ChartFormats lists the formats that DeliverChart takes.
func ChartFormats() []string { return []string{"mermaid", "dot", "svg"} }

// DeliverChart keeps out for the drawing alone, so that it can be piped, and reports to log.
func (o Options) DeliverChart(out, log io.Writer, format string, c chart.Chart, r *result.Result) (err error) {
	r.Stats = nil
	if o.HTML != "" {
		err = WritePage(o.HTML, r, c.SVG())
	}
	if o.JSON {
		return errors.Join(err, report.WriteJSON(out, struct {
			report.Document
			chart.Chart
		}{report.NewDocument(r), c}))
	}
	if len(c.Nodes) > 0 {
		_, writeErr := io.WriteString(out, drawing(c, format))
		err = errors.Join(err, writeErr)
	}
	report.NewPrinter(log).Result(r)
	return err
}

func drawing(c chart.Chart, format string) string {
	switch format {
	case "dot":
		return c.DOT()
	case "svg":
		return string(c.SVG())
	}
	return c.Mermaid()
}

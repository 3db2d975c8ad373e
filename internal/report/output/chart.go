package output

import (
	"errors"
	"io"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/report/drawing"
	"github.com/fathom/fathom/internal/result"
)

// ChartFormats lists the formats that DeliverChart takes.
func ChartFormats() []string { return []string{"mermaid", "dot", "svg"} }

// DeliverChart keeps out for the drawing alone, so that it can be piped, and reports to log.
func (o Options) DeliverChart(out, log io.Writer, format string, r *result.Result) (err error) {
	c := r.Chart
	r.Stats = nil
	if err = o.Inputs.With(r).Protect(o.HTML); err == nil {
		err = o.writePage(r, drawing.SVG(c))
	}
	if o.JSON {
		return errors.Join(err, report.WriteJSON(out, struct {
			report.Document
			result.Chart
		}{report.NewDocument(r), c}))
	}
	if len(c.Nodes) > 0 {
		_, writeErr := io.WriteString(out, draw(c, format))
		err = errors.Join(err, writeErr)
	}
	report.NewPrinter(log).Result(r)
	return err
}

func draw(c result.Chart, format string) string {
	switch format {
	case "dot":
		return drawing.DOT(c)
	case "svg":
		return string(drawing.SVG(c))
	}
	return drawing.Mermaid(c)
}

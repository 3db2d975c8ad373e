package suite

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/report/output"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/source"
)

// gitHub is a job of GitHub Actions, as its environment describes it.
type gitHub struct{ workspace, summary string }

// findGitHub reports false outside such a job.
func findGitHub() (gitHub, bool) {
	return gitHub{workspace: os.Getenv("GITHUB_WORKSPACE"), summary: os.Getenv("GITHUB_STEP_SUMMARY")}, os.Getenv("GITHUB_ACTIONS") == "true"
}

// publish marks the lines behind failures and warnings, and adds a table to the job's summary.
func (g gitHub) publish(log io.Writer, r Report) error {
	for _, o := range r.Outcomes {
		if !o.OK {
			g.annotate(log, "error", o.place(), o.Model.Name, o.difference())
		}
		for _, warning := range o.Result.Warnings {
			if !o.Model.Expects(warning.Code) {
				g.annotate(log, "warning", warning.Span, o.Model.Name+": "+warning.Code, warning.Message)
			}
		}
	}
	if g.summary == "" {
		return nil
	}
	return output.Append(g.summary, r.writeMarkdown)
}

// annotateFaults marks the faults of a manifest that does not load.
func (g gitHub) annotateFaults(log io.Writer, faults source.Diagnostics) {
	for _, d := range faults {
		g.annotate(log, "error", d.Span, "fathom suite", d.Message)
	}
}

func (g gitHub) annotate(log io.Writer, level string, span source.Span, title, message string) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := func(text string) string {
		return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(text))
	}
	place := ""
	if span.File != nil {
		place = fmt.Sprintf("file=%s,line=%d,col=%d,", property(g.relative(span.Path())), span.Line(), span.Column())
	}
	fmt.Fprintln(log, report.Printable(fmt.Sprintf("::%s %stitle=%s::%s", level, place, property(title), data.Replace(message))))
}

// relative gives a path from the root of the checkout, wherever the step runs.
func (g gitHub) relative(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		if inside, err := filepath.Rel(g.workspace, absolute); err == nil && filepath.IsLocal(inside) {
			return inside
		}
	}
	return path
}

func (r Report) writeMarkdown(out io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "### fathom\n\n%s\n\n| | Model | Expected | Actual | Time |\n|---|---|---|---|--:|\n", markdown(r.tally()))
	for _, o := range r.Outcomes {
		mark, _ := o.mark()
		if !o.OK {
			mark = "**" + mark + "**"
		}
		fmt.Fprintf(&text, "| %s | %s | %s | %s | %s |\n",
			mark, markdown(o.Model.Name), markdown(o.Expected), markdown(o.Actual), narrate.Duration(o.Result.Elapsed))
	}
	_, err := fmt.Fprintln(out, text.String())
	return err
}

// markdown escapes every character that could be markup.
func markdown(text string) string {
	var escaped strings.Builder
	for _, r := range report.Printable(text) {
		if r < unicode.MaxASCII && (unicode.IsPunct(r) || unicode.IsSymbol(r)) && !strings.ContainsRune(",/", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

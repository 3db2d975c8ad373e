package suite

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/report/output"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/source"
)

// Delivery says in which forms a session's results are wanted.
type Delivery struct {
	// Out takes the text or the JSON. Beside JSON, the text goes to Log.
	Out, Log io.Writer
	JSON     bool
	JUnit    string
}

// Run runs the work, printing each outcome as it comes, and returns the exit code.
func (d Delivery) Run(ctx context.Context, s *Session, work func(context.Context) (Report, error)) (int, error) {
	inputs := output.Inputs{s.Path}
	if err := cmp.Or(inputs.Protect(d.JUnit), output.ProtectSources(d.JUnit)); err != nil {
		return result.ExitUsage, err
	}
	printer := report.NewPrinter(d.Out)
	if d.JSON {
		printer = report.NewPrinter(d.Log)
	}
	s.Log, s.Done = d.Log, func(o Outcome) { o.print(printer) }
	summary, err := work(ctx)
	github, onGitHub := findGitHub()
	if faults, ok := errors.AsType[source.Diagnostics](err); ok {
		if onGitHub {
			github.annotateFaults(d.Log, faults)
		}
		invalid := &result.Result{Command: "suite", Diagnostics: faults}
		return invalid.ExitCode(false), output.Options{JSON: d.JSON}.Deliver(ctx, d.Out, invalid)
	}
	if err != nil {
		return result.ExitUsage, err
	}
	summary.print(printer)
	errs := []error{printer.Err()}
	if d.JSON {
		errs = append(errs, summary.writeJSON(d.Out))
	}
	for _, o := range summary.Outcomes {
		inputs = inputs.With(o.Result)
	}
	if err := inputs.Protect(d.JUnit); err != nil {
		errs = append(errs, err)
	} else if d.JUnit != "" {
		errs = append(errs, output.Write(d.JUnit, summary.writeJUnit))
	}
	if onGitHub {
		errs = append(errs, github.publish(d.Log, summary))
	}
	_, exitCode := summary.Verdict()
	return exitCode, errors.Join(errs...)
}

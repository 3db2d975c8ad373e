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

// Of runs the work, printing each outcome as it comes, and returns the exit code.
func (d Delivery) Of(ctx context.Context, s *Session, work func(context.Context) (Report, error)) (int, error) {
	inputs := output.Inputs{s.Path}
	if err := cmp.Or(inputs.Spare(d.JUnit), output.SpareSources(d.JUnit)); err != nil {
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
			github.refuse(d.Log, faults)
		}
		refusal := &result.Result{Command: "suite", Diagnostics: faults}
		return refusal.ExitCode(false), output.Options{JSON: d.JSON}.Deliver(ctx, d.Out, refusal)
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
	if err := inputs.Spare(d.JUnit); err != nil {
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

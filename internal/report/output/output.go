package output

import (
	"cmp"
	"context"
	"errors"
	"html/template"
	"io"
	"path/filepath"
	"slices"

	"github.com/fathom/fathom/internal/interop/tlcreplay"
	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/report/page"
	"github.com/fathom/fathom/internal/result"
)

// Options say in which forms a result is wanted. An empty path asks for no file.
type Options struct {
	JSON, Stats          bool
	ITF, HTML, Invariant string
	// Replay is a folder, for the model with which TLC confirms a violation.
	Replay string
	// Behaviours is a folder, for those of a simulation.
	Behaviours string
	// Witnesses is a folder, for the behaviour with which an audit first takes each action.
	Witnesses string
	Inputs    Inputs
}

// Deliver writes the files, and then the report, whose notes say what there was nothing to write for.
// A file that cannot be written does not cost the user the report.
func (o Options) Deliver(ctx context.Context, out io.Writer, r *result.Result) error {
	if !o.Stats {
		r.Stats = nil
	}
	o.Inputs = o.Inputs.With(r)
	err := o.Protect()
	if err == nil {
		err = errors.Join(o.writeTrace(r), o.writeWitnesses(r), o.writeBehaviours(r), o.writeInvariant(r), o.writeReplay(ctx, r), o.writePage(r, ""))
	}
	if o.JSON {
		return errors.Join(err, report.WriteJSON(out, report.NewDocument(r)))
	}
	printer := report.NewPrinter(out)
	printer.Result(r)
	return errors.Join(err, printer.Err())
}

// Protect refuses the outputs that would replace the user's own work.
func (o Options) Protect() error {
	return cmp.Or(o.Inputs.Protect(o.HTML, o.ITF, o.Invariant), ProtectSources(o.HTML, o.ITF))
}

func (o Options) writePage(r *result.Result, chart template.HTML) error {
	if o.HTML == "" {
		return nil
	}
	return WritePage(o.HTML, r, chart)
}

// WritePage writes the result as an HTML file, with a chart if there is one.
func WritePage(path string, r *result.Result, chart template.HTML) error {
	return Write(path, func(out io.Writer) error { return page.Write(out, r, chart) })
}

func (o Options) writeInvariant(r *result.Result) error {
	switch {
	case o.Invariant == "":
		return nil
	case r.Invariant == "":
		noteNotWritten(r, o.Invariant, "invariant")
		return nil
	}
	r.Notes = append(r.Notes, "The invariant is in "+filepath.Clean(o.Invariant)+".")
	return WriteText(o.Invariant, r.Invariant)
}

func (o Options) writeReplay(ctx context.Context, r *result.Result) error {
	if o.Replay == "" {
		return nil
	}
	first := slices.IndexFunc(r.Properties, func(p result.Property) bool { return p.Status == result.Violated && p.Trace != nil })
	if first < 0 {
		noteNotWritten(r, o.Replay, "counterexample")
		return nil
	}
	// What was found before an interrupt is still worth writing.
	files := tlcreplay.Files(context.WithoutCancel(ctx), r.Spec, r.Properties[first])
	for _, file := range files {
		if path := filepath.Join(o.Replay, file.Name); !SameFile(path, file.CopyOf) {
			if err := o.Inputs.Protect(path); err != nil {
				return err
			}
			if err := WriteText(path, file.Text); err != nil {
				return err
			}
		}
	}
	r.Notes = append(r.Notes, "To confirm the violation of "+r.Properties[first].Name+", run TLC on "+filepath.Join(o.Replay, files[0].Name)+".")
	return nil
}

func noteNotWritten(r *result.Result, path, what string) {
	if r.Spec != nil {
		r.Notes = append(r.Notes, "There is no "+what+", so "+path+" was not written.")
	}
}

package output

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"path/filepath"

	"github.com/fathom/fathom/internal/interop/itf"
	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/behaviour"
)

// writeWitnesses writes, for each action that an audit saw fire, the behaviour that ends in it.
func (o Options) writeWitnesses(r *result.Result) error {
	if o.Witnesses == "" {
		return nil
	}
	var paths []string
	var traces []*behaviour.Trace
	for _, firing := range cmp.Or(r.Audit, &result.Audit{}).Actions {
		if firing.Witness != nil {
			paths, traces = append(paths, filepath.Join(o.Witnesses, url.QueryEscape(firing.Name)+".itf.json")), append(traces, firing.Witness)
		}
	}
	if len(traces) == 0 {
		noteNotWritten(r, o.Witnesses, "witness")
		return nil
	}
	if err := o.Inputs.Protect(paths...); err != nil {
		return err
	}
	for i, text := range itf.Behaviours(r.Spec, traces...) {
		if err := WriteText(paths[i], string(text)+"\n"); err != nil {
			return err
		}
	}
	r.Notes = append(r.Notes, filepath.Clean(o.Witnesses)+" has a witness for "+narrate.Count(len(traces), "action")+".")
	return nil
}

// writeBehaviours names each file after the seed and the shard too, so that several runs can share a folder.
func (o Options) writeBehaviours(r *result.Result) error {
	s := r.Simulation
	if o.Behaviours == "" || s == nil {
		return nil
	}
	for i, trace := range itf.Behaviours(r.Spec, s.Behaviours...) {
		path := filepath.Join(o.Behaviours, fmt.Sprintf("%s-%d-%d-%04d.itf.json", r.Spec.Name, s.Seed, s.Shard+1, i+1))
		if err := o.Inputs.Protect(path); err != nil {
			return err
		}
		if err := Write(path, func(out io.Writer) error { return report.WriteJSON(out, trace) }); err != nil {
			return err
		}
	}
	r.Notes = append(r.Notes, "Wrote "+narrate.Count(len(s.Behaviours), "behaviour")+" to "+filepath.Clean(o.Behaviours)+".")
	return nil
}

func (o Options) writeTrace(r *result.Result) error {
	if o.ITF == "" {
		return nil
	}
	trace := firstTrace(r)
	if trace == nil {
		noteNotWritten(r, o.ITF, "trace")
		return nil
	}
	return Write(o.ITF, func(out io.Writer) error { return report.WriteJSON(out, itf.Marshal(r.Spec, trace)) })
}

// firstTrace is the first that the report shows, or nil.
func firstTrace(r *result.Result) (trace *behaviour.Trace) {
	for _, violation := range r.Violations() {
		trace = cmp.Or(trace, violation.Trace)
	}
	for _, comparison := range r.Comparisons {
		trace = cmp.Or(trace, comparison.Trace)
	}
	for _, warning := range r.Warnings {
		trace = cmp.Or(trace, warning.Trace)
	}
	return trace
}

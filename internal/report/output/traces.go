package output

import (
	"net/url"
	"path/filepath"

	"github.com/fathom/fathom/internal/interop/itf"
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
	for i := 0; r.Audit != nil && i < len(r.Audit.Actions); i++ {
		if firing := r.Audit.Actions[i]; firing.Witness != nil {
			paths, traces = append(paths, filepath.Join(o.Witnesses, url.QueryEscape(firing.Name)+".itf.json")), append(traces, firing.Witness)
		}
	}
	if len(traces) == 0 {
		skip(r, o.Witnesses, "witness")
		return nil
	}
	if err := o.Inputs.Spare(paths...); err != nil {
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

package output

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/fathom/fathom/internal/interop/itf"
	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
)

// writeBehaviours names each file after the seed and the shard too, so that several runs can share a folder.
func (o Options) writeBehaviours(r *result.Result) error {
	s := r.Simulation
	if o.Behaviours == "" || s == nil {
		return nil
	}
	for i, trace := range itf.Behaviours(r.Spec, s.Behaviours...) {
		path := filepath.Join(o.Behaviours, fmt.Sprintf("%s-%d-%d-%04d.itf.json", r.Spec.Name, s.Seed, s.Shard+1, i+1))
		if err := o.Inputs.Spare(path); err != nil {
			return err
		}
		if err := Write(path, func(out io.Writer) error { return report.WriteJSON(out, trace) }); err != nil {
			return err
		}
	}
	r.Notes = append(r.Notes, "Wrote "+narrate.Count(len(s.Behaviours), "behaviour")+" to "+filepath.Clean(o.Behaviours)+".")
	return nil
}

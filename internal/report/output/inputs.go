package output

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/fathom/fathom/internal/result"
)

// Inputs are the paths of the files that a run reads. No output may replace one.
type Inputs []string

// With adds the files that a run turned out to read.
func (in Inputs) With(r *result.Result) Inputs {
	in = slices.Clone(in)
	for _, d := range r.Diagnostics {
		in = append(in, d.Span.Path())
	}
	if r.Spec != nil {
		in = slices.Concat(in, r.Spec.Files, r.Spec.Data.Paths())
	}
	return in
}

// Protect refuses the outputs that are inputs.
func (in Inputs) Protect(outputs ...string) error {
	for _, path := range outputs {
		if slices.ContainsFunc(in, func(input string) bool { return SameFile(path, input) }) {
			return fmt.Errorf("%w %s: it is an input of this run; name another file", ErrCannotWrite, path)
		}
	}
	return nil
}

// ProtectSources refuses to put a report in place of a module or a config. It works before a run, and
// after one that failed to load, when it is not known which of them are inputs.
func ProtectSources(reports ...string) error {
	for _, path := range reports {
		if ext := filepath.Ext(path); (ext == ".tla" || ext == ".cfg") && SameFile(path, path) {
			return fmt.Errorf("%w %s: it is a module or a config; name another file", ErrCannotWrite, path)
		}
	}
	return nil
}

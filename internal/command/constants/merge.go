package constants

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// excluded reports that an ASSUME is false. One that cannot be evaluated is a violation.
func (i instance) excluded() bool {
	return i.Has(func(p result.Property) bool {
		return p.Kind == model.Assumption && p.Status == result.Violated && (p.Trace == nil || p.Trace.Error == nil)
	})
}

func (i instance) violated() (names []string) {
	for _, p := range i.Violations() {
		if !i.excluded() && !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
	}
	return names
}

func (i instance) row() result.Instance {
	row := result.Instance{Constants: strings.Trim(narrate.Constants(i.fixed)+", "+i.open, ", "), Outcome: string(i.Verdict()), Violated: i.violated()}
	switch {
	case i.excluded():
		row.Outcome = result.Excluded
	case i.Verdict() != result.VerdictOK:
	case i.Has(func(p result.Property) bool { return p.Status == result.Bounded }):
		row.Outcome = string(result.Bounded)
	default:
		row.Outcome = string(result.Proved)
	}
	return row
}

// table has a row for each instance, or for each run of consecutive integers with one outcome.
func (s *coverage) table() (rows []result.Instance) {
	first := 0
	for at, i := range s.instances {
		row := i.row()
		if at == 0 || !i.follows(s.instances[at-1]) {
			first, rows = at, append(rows, row)
			continue
		}
		last := len(i.fixed) - 1
		run := fmt.Sprintf(`%s \in %s..%s`, i.fixed[last].Name, s.instances[first].fixed[last].Value, i.fixed[last].Value)
		rows[len(rows)-1].Constants = strings.Trim(narrate.Constants(i.fixed[:last])+", "+run+", "+i.open, ", ")
	}
	return rows
}

// follows reports that the instance differs from another only in that its last fixed value is one more.
func (i instance) follows(before instance) bool {
	if len(i.fixed) == 0 {
		return false
	}
	n, isInteger := i.fixed[len(i.fixed)-1].Value.(value.Int)
	i.fixed = slices.Clone(i.fixed)
	i.fixed[len(i.fixed)-1].Value = n - 1
	a, b := i.row(), before.row()
	return isInteger && a.Constants == b.Constants && a.Outcome == b.Outcome && slices.Equal(a.Violated, b.Violated)
}

// merge gives each property its worst result, and of equal ones the first.
func (s *coverage) merge() *result.Result {
	if len(s.instances) == 0 {
		return result.Failed(nil, &source.Diagnostic{Class: source.BadConfig, Message: "the set of an open constant is empty", Hint: "Give it at least one value."})
	}
	if len(s.instances) == 1 && len(s.instances[0].fixed) == 0 {
		return s.instances[0].Result
	}
	allowed := slices.DeleteFunc(slices.Clone(s.instances), instance.excluded)
	if len(allowed) == 0 {
		s.instances[0].Instances = s.table()
		return s.instances[0].Result
	}
	r := &result.Result{Spec: allowed[0].Spec, Instances: s.table()}
	complete := !s.cut
	for _, i := range allowed {
		i.addTo(r)
		complete = complete && len(i.Diagnostics) == 0 && i.Stopped == ""
	}
	for at, p := range r.Properties {
		if !complete && p.Status != result.Violated && p.Kind != model.Assumption {
			r.Properties[at].Status, r.Properties[at].Depth = result.Unknown, -1
		}
	}
	return r
}

func (i instance) addTo(r *result.Result) {
	for _, p := range i.Properties {
		if p.Status == result.Violated && p.Constants == nil {
			p.Constants = i.fixed
		}
		at := slices.IndexFunc(r.Properties, func(q result.Property) bool {
			return q.Name == p.Name && q.Kind == p.Kind && q.LastAction == p.LastAction
		})
		if at < 0 {
			r.Properties = append(r.Properties, p)
		} else {
			r.Properties[at] = worse(r.Properties[at], p)
		}
	}
	for _, warning := range i.Warnings {
		if !slices.ContainsFunc(r.Warnings, func(w result.Warning) bool { return w.Code == warning.Code && w.Span.String() == warning.Span.String() }) {
			r.Warnings = append(r.Warnings, warning)
		}
	}
	for _, d := range i.Diagnostics {
		if !slices.ContainsFunc(r.Diagnostics, func(e *source.Diagnostic) bool { return e.Class == d.Class && e.Span.String() == d.Span.String() }) {
			placed := *d
			placed.Message = "with " + i.row().Constants + ": " + d.Message
			r.Diagnostics = append(r.Diagnostics, &placed)
		}
	}
	for _, note := range i.Notes {
		if !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}
	r.Stopped, r.Stats = cmp.Or(r.Stopped, i.Stopped), cmp.Or(i.Stats, r.Stats)
	if i.Invariant != "" {
		r.Invariant = i.Invariant
		r.InvariantNotes = slices.Concat([]string{"The written invariant is the one for " + i.row().Constants + "."}, i.InvariantNotes)
	}
}

func worse(first, second result.Property) result.Property {
	order := []result.Status{result.Violated, result.Unknown, result.Bounded, result.Proved}
	a, b := slices.Index(order, first.Status), slices.Index(order, second.Status)
	assumes, elapsed := slices.Concat(first.Assumes, second.Assumes), first.Elapsed+second.Elapsed
	if b < a || a == b && first.Status != result.Violated && second.Depth < first.Depth {
		first = second
	}
	if first.Elapsed = elapsed; first.Status != result.Violated {
		slices.Sort(assumes)
		first.Assumes = slices.Compact(assumes)
	}
	return first
}

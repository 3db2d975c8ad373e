package narrate

import (
	"slices"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// Label is a property's name, with its part if the results have parts of other kinds under that name.
func Label(p result.Property, all []result.Property) string {
	has := func(kind model.Kind) bool {
		return kind != p.Kind && slices.ContainsFunc(all, func(q result.Property) bool { return q.Name == p.Name && q.Kind == kind })
	}
	switch {
	case p.Kind == model.Liveness && (has(model.Invariant) || has(model.ActionProperty)):
		return p.Name + " (liveness)"
	case p.Kind == model.Invariant && has(model.ActionProperty):
		return p.Name + " (invariant)"
	case p.Kind == model.ActionProperty && has(model.Invariant):
		return p.Name + " (steps)"
	case (p.Kind == model.Invariant || p.Kind == model.ActionProperty) && has(model.Liveness):
		return p.Name + " (safety)"
	}
	return p.Name
}

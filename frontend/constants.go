package frontend

import (
	"slices"

	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
)

// splitOpen sorts the constants by form. One that is given again later is no longer open.
func splitOpen(constants []string) (fixed, open []string) {
	for i, text := range constants {
		name, isOpen := syntax.ConstantOf(text)
		replaced := slices.ContainsFunc(constants[i+1:], func(later string) bool {
			other, _ := syntax.ConstantOf(later)
			return other == name
		})
		if !isOpen {
			fixed = append(fixed, text)
		} else if !replaced {
			open = append(open, text)
		}
	}
	return fixed, open
}

func (r Request) reload(constants, extra []string) (*model.Spec, error) {
	r.Constants, r.Extra = slices.Concat(r.Constants, constants), slices.Concat(r.Extra, extra)
	return Load(r)
}

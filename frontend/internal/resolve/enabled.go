package resolve

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
)

func appliesEnabled(e *model.Expr) bool {
	return e.Op == model.Enabled || e.Op == model.WeakFair || e.Op == model.StrongFair
}

// instanceCall applies an operator of an instance from outside it.
type instanceCall struct {
	call *model.Expr
	// mapped stand for the instance's variables.
	mapped []*model.Def
}

// refuseCapturedActions deals with I!Op(I!A), where Op applies ENABLED. That ENABLED is about the variables of
// the instance, but the argument has been substituted already, and the model cannot tell the two apart.
func (r *resolver) refuseCapturedActions() {
	for _, c := range r.instanceCalls {
		isMapped := func(e *model.Expr) bool { return e.Op == model.Call && slices.Contains(c.mapped, e.Def) }
		captured := slices.ContainsFunc(c.call.Args, func(arg *model.Expr) bool {
			return arg.Level == model.ActionLevel && slices.ContainsFunc(model.Reachable(arg), isMapped)
		})
		if captured && slices.ContainsFunc(model.Reachable(c.call.Def.Body), func(e *model.Expr) bool { return e.Mapped != nil }) {
			r.refuse(c.call, "passing an action of an instance to an ENABLED or a fairness condition of the same instance")
		}
	}
}

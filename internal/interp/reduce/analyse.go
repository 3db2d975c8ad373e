package reduce

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// An analysis is what is known of a model. Nothing changes it once Analyse has returned.
type analysis struct {
	Options
	*inference
	model     *model.Model
	constants *constants
	// classes are the sets of values that no constant tells apart.
	classes [][]value.Value
	// listed is set if the classes are only the orbits of a group, and lists that.
	listed []*value.Func
	// declared is nil if the config has no SYMMETRY, or one that is malformed.
	declared  *permutationGroup
	malformed string
}

// Analyse returns the reductions for a search of m. If m has liveness properties, the errors of their
// atoms are preserved, but not their verdicts.
func Analyse(ctx context.Context, m *model.Model, options Options) Plan {
	if m.Init == nil || options.OnlyConfig && !options.TrustConfig {
		return Plan{}
	}
	a := &analysis{Options: options, model: m}
	roots := conditions(m)
	if view := m.Spec.View; view != nil && options.TrustConfig {
		if _, onlyVariables := view.Variables(nil); !onlyVariables {
			roots = append(roots, view)
		}
	}
	a.constants = collectConstants(ctx, m.Spec, slices.Concat([]*model.Expr{m.Init, m.Next}, roots, invariants(m)))
	if !slices.Contains(options.Without, Symmetry) {
		a.findGroup(ctx)
	}
	a.inference = infer(ctx, m, roots, a.constants.values, a.classes)
	a.closeReads()
	return a.plan(nil).probe(ctx)
}

func invariants(m *model.Model) []*model.Expr {
	var list []*model.Expr
	for _, p := range m.Properties {
		if p.Always != nil {
			list = append(list, p.Always)
		}
	}
	return list
}

// conditions lists what a search evaluates besides Init, Next and the invariants.
func conditions(m *model.Model) []*model.Expr {
	var roots []*model.Expr
	for _, named := range slices.Concat(m.Constraints, m.ActionConstraints) {
		roots = append(roots, named.Expr)
	}
	for _, p := range m.Properties {
		roots = append(roots, p.Initially, p.Step)
	}
	for _, atom := range replay.Atoms(m) {
		roots = append(roots, atom.Atom)
	}
	return slices.DeleteFunc(roots, func(e *model.Expr) bool { return e == nil })
}

func (a *analysis) plan(failed []hazard) Plan {
	p := Plan{analysis: a, failed: failed}
	a.planSymmetry(&p)
	a.planView(&p)
	return p
}

// warnUnused explains why a setting of the config is not used.
func (p *Plan) warnUnused(setting string, at source.Span, cause string) {
	message := fmt.Sprintf("%s: %s; --trust-config merges states by it all the same, as TLC does", setting, cause)
	p.Obstacles = append(p.Obstacles, source.Warning{Code: "ignored-setting", Span: at, Message: message})
}

// cause puts a hazard into words.
func (h hazard) cause() string {
	const room = 48
	quoted := []rune(strings.Join(strings.Fields(h.span.Text()), " "))
	if len(quoted) > room {
		quoted = append(quoted[:room], []rune("...")...)
	}
	return fmt.Sprintf("`%s` on line %d %s", string(quoted), h.span.Line(), h.reason)
}

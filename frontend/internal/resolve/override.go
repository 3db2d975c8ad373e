package resolve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/config"
	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// target is what an override replaces. As in TLC, `Op <- X` reaches the uses of the root module's
// Op, and so not those inside an INSTANCE that Op came from. `Op <- [M] X` replaces the body of M's Op,
// and so reaches every copy that an INSTANCE makes of it.
type target struct {
	unit     *syntax.Unit
	reexport *symbol
	body     body
}

// body identifies the body of a definition or, if instance is set, that body under the instance's substitutions.
type body struct {
	definition, instance *syntax.Unit
	name                 string // inside the instance
}

// bodies lists the symbol's body, and then those inside it.
func (s *symbol) bodies() (all []body) {
	for ; s.copyOf != nil; s = s.copyOf {
		if s.substitutedBody.instance != nil {
			all = append(all, s.substitutedBody)
		}
	}
	return append(all, body{definition: s.origin})
}

func targetOf(s *symbol) target {
	if s.copyOf != nil {
		return target{reexport: s}
	}
	return target{unit: s.origin}
}

// replacement is nil for a symbol that is not overridden.
func (r *resolver) replacement(s *symbol) *symbol {
	if s.origin == nil || s.substituted {
		return nil
	}
	replacement := r.overrides[targetOf(s)]
	for _, body := range s.bodies() {
		replacement = cmp.Or(replacement, r.overrides[target{body: body}])
	}
	return replacement
}

// assign takes the replacements last: as in TLC, they win over values.
func (r *resolver) assign(assignments []config.Assignment) {
	rows := map[target][]row{}
	for _, a := range assignments {
		if a.Replacement.Text != "" {
			continue
		}
		r.noteModelValues(append([]value.Value{a.Value}, a.Args...))
		switch s, key := r.assignee(a); {
		case s == nil:
		case a.Args == nil:
			r.overrides[key] = r.assignedValue(a, s.params)
		case len(a.Args) != len(s.params):
			r.failConfig(a.Target.Span, fmt.Sprintf("`%s` takes %s, but is given %d", a.Target.Text, arguments(len(s.params)), len(a.Args)), "")
		default:
			rows[key] = append(rows[key], row{a.Args, r.assignedValue(a, nil)})
			r.overrides[key] = r.tabulated(rows[key])
		}
	}
	for _, a := range assignments {
		if a.Replacement.Text == "" {
			continue
		}
		if s, key := r.assignee(a); s != nil {
			r.replace(s, key, a)
		}
	}
}

func (r *resolver) assignedValue(a config.Assignment, params []int) *symbol {
	if a.Expr != nil {
		return r.constantValue(a.Target.Text, a.Expr, params)
	}
	return &symbol{build: literal(a.Value)}
}

// assignee finds the left side of an assignment. It is nil if there is nothing to assign to.
func (r *resolver) assignee(a config.Assignment) (*symbol, target) {
	t, name := r.assigneeTable(a.Module), a.Target.Text
	if t == nil {
		return nil, target{}
	}
	s := t.own(name)
	switch {
	case s == nil && a.Replacement.Text != "":
		r.failConfig(a.Target.Span, "the spec has no constant or definition `"+name+"` to replace", spell.Hint(name, t.scope().names(), ""))
	case s == nil || a.Replacement.Text == "" && (s.origin.Kind == syntax.Theorem || s.origin.Kind == syntax.Assumption):
		// TLC gives no value to the name of a statement either.
		// `a = a` is the usual way to introduce a model value, whether the spec names it or not.
		if m, ok := a.Value.(*value.Model); !ok || m.Name != name {
			r.ignore(a.Target.Span, "the spec has no constant `"+name+"`, so this value has no effect. "+spell.Hint(name, t.scope().names(), ""))
		}
	case !s.isOperator() || s.origin.Kind == syntax.Variable:
		r.failConfig(a.Target.Span, "`"+name+"` is neither a constant nor a definition", "")
	case a.Module.Text == "":
		return s, targetOf(s)
	case s.origin.Kind == syntax.Constant && !slices.ContainsFunc(r.constants, func(c *symbol) bool { return c.origin == s.origin }):
		r.ignore(a.Target.Span, "`"+name+"` gets its value from an INSTANCE of "+a.Module.Text+", so this entry has no effect.")
	default:
		return s, target{body: s.bodies()[0]}
	}
	return nil, target{}
}

func (r *resolver) assigneeTable(module syntax.Name) *table {
	if module.Text == "" {
		return r.root
	}
	file := r.library.Modules[module.Text]
	if file == nil {
		r.failConfig(module.Span, "the spec uses no module "+module.Text, "")
		return nil
	}
	return r.elaborateAlone(r.fileModule(file), nil)
}

func (r *resolver) replace(s *symbol, key target, a config.Assignment) {
	replacement := r.rootOperator(a.Replacement)
	if replacement == nil {
		return
	}
	if !slices.Equal(s.params, replacement.params) {
		r.failConfig(a.Replacement.Span, fmt.Sprintf("`%s` takes %s, and `%s` does not take the same", a.Target.Text, arguments(len(s.params)), a.Replacement.Text), "")
		return
	}
	for next := replacement; next != nil; next = r.replacement(next) {
		if targetOf(next) == key || next.origin != nil && slices.Contains(next.bodies(), key.body) {
			r.failConfig(a.Replacement.Span, "`"+a.Target.Text+"` is replaced by itself", "")
			return
		}
	}
	r.overrides[key] = replacement
	// TLC evaluates such a constant before the search. One with parameters may stand for an action.
	if s.origin.Kind == syntax.Constant && len(s.params) == 0 {
		r.replacedConstants = append(r.replacedConstants, a)
	}
}

// row is one entry `C(a, b) = v`.
type row struct {
	args   []value.Value
	result *symbol
}

// tabulated is the operator that the rows define. As in TLC, the first row that matches wins.
// For other arguments it has no value.
func (r *resolver) tabulated(rows []row) *symbol {
	build := func(span source.Span, args []*model.Expr) *model.Expr {
		var arms []*model.Expr
		for _, row := range rows {
			matches := model.Build(model.Equal, span, model.Build(model.Tuple, span, args...), model.Constant(value.NewTuple(row.args...), span))
			arms = append(arms, matches, r.apply(env{}, row.result, span, nil))
		}
		return model.Build(model.Case, span, arms...)
	}
	return &symbol{params: make([]int, len(rows[0].args)), build: build}
}

package resolve

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/config"
	"github.com/fathom/fathom/frontend/internal/level"
	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// target is what an override replaces. As in TLC, `Op <- X` reaches the uses of the root module's
// Op, and so not those inside an INSTANCE that Op came from; `Op <- [M] X` reaches all of them.
type target struct {
	unit       *syntax.Unit
	reexport   *symbol
	everywhere bool
}

func targetOf(s *symbol) target {
	if s.reexported {
		return target{reexport: s}
	}
	return target{unit: s.origin}
}

// replacement is nil for a symbol that is not overridden.
func (r *resolver) replacement(s *symbol) *symbol {
	if s.origin == nil || s.substituted {
		return nil
	}
	if replacement := r.overrides[targetOf(s)]; replacement != nil {
		return replacement
	}
	return r.overrides[target{unit: s.origin, everywhere: true}]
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
		case a.Args == nil && a.Expr != nil:
			r.overrides[key] = r.constantValue(a.Target.Text, a.Expr, s.params)
		case a.Args == nil:
			r.overrides[key] = &symbol{build: literal(a.Value)}
		case len(a.Args) != len(s.params):
			r.misfit(a.Target.Span, fmt.Sprintf("`%s` takes %s, but is given %d", a.Target.Text, arguments(len(s.params)), len(a.Args)), "")
		default:
			rows[key] = append(rows[key], r.row(a))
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

// assignee finds the left side of an assignment. It is nil if there is nothing to assign to.
func (r *resolver) assignee(a config.Assignment) (*symbol, target) {
	t, name := r.assigneeTable(a.Module), a.Target.Text
	if t == nil {
		return nil, target{}
	}
	s := t.own(name)
	switch {
	case s == nil && a.Replacement.Text != "":
		r.misfit(a.Target.Span, "the spec has no constant or definition `"+name+"` to replace", spell.Hint(name, t.scope().names(), ""))
	case s == nil:
		// `a = a` is the usual way to introduce a model value, whether the spec names it or not.
		if m, ok := a.Value.(*value.Model); !ok || m.Name != name {
			r.ignore(a.Target.Span, "the spec has no constant `"+name+"`, so this value has no effect. "+spell.Hint(name, t.scope().names(), ""))
		}
	case !s.isOperator() || s.origin.Kind == syntax.Variable:
		r.misfit(a.Target.Span, "`"+name+"` is neither a constant nor a definition", "")
	case a.Module.Text == "":
		return s, targetOf(s)
	case s.origin.Kind == syntax.Constant && !slices.ContainsFunc(r.constants, func(c *symbol) bool { return c.origin == s.origin }):
		r.ignore(a.Target.Span, "`"+name+"` gets its value from an INSTANCE of "+a.Module.Text+", so this entry has no effect.")
	default:
		return s, target{unit: s.origin, everywhere: true}
	}
	return nil, target{}
}

func (r *resolver) assigneeTable(module syntax.Name) *table {
	if module.Text == "" {
		return r.root
	}
	file := r.library.Modules[module.Text]
	if file == nil {
		r.misfit(module.Span, "the spec uses no module "+module.Text, "")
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
		r.misfit(a.Replacement.Span, fmt.Sprintf("`%s` takes %s, and `%s` does not take the same", a.Target.Text, arguments(len(s.params)), a.Replacement.Text), "")
		return
	}
	for next := replacement; next != nil; next = r.replacement(next) {
		if targetOf(next) == key || key.everywhere && next.origin == key.unit {
			r.misfit(a.Replacement.Span, "`"+a.Target.Text+"` is replaced by itself", "")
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

func (r *resolver) row(a config.Assignment) row {
	if a.Expr != nil {
		return row{a.Args, r.constantValue(a.Target.Text, a.Expr, nil)}
	}
	return row{a.Args, &symbol{build: literal(a.Value)}}
}

// tabulated is the operator that the rows define. For other arguments it has no value.
func (r *resolver) tabulated(rows []row) *symbol {
	build := func(span source.Span, args []*model.Expr) *model.Expr {
		var arms []*model.Expr
		for _, row := range slices.Backward(rows) {
			matches := model.Build(model.Equal, span, model.Build(model.Tuple, span, args...), model.Constant(value.NewTuple(row.args...), span))
			arms = append(arms, matches, r.apply(env{}, row.result, span, nil))
		}
		return model.Build(model.Case, span, arms...)
	}
	return &symbol{params: make([]int, len(rows[0].args)), build: build}
}

// setConstant applies one --const.
func (r *resolver) setConstant(constant *syntax.Field) {
	name := constant.Name
	s := r.rootOperator(name)
	if s == nil {
		return
	}
	if s.origin.Kind == syntax.Variable {
		r.misfit(name.Span, "`"+name.Text+"` is a variable", "")
		return
	}
	if bare, _ := constant.Value.Bare(); bare.Text == name.Text {
		r.overrides[targetOf(s)] = &symbol{build: literal(r.modelValue(name.Text))}
		return
	}
	r.overrides[targetOf(s)] = r.constantValue(name.Text, constant.Value, s.params)
}

// constantValue is an expression from the config or from --const.
func (r *resolver) constantValue(name string, e *syntax.Expr, params []int) *symbol {
	in := r.outside(e)
	in.unknownsAreModelValues = true
	d := r.substitution(in, name, e, len(params))
	r.limits = append(r.limits, level.Limit{Def: d.def, Most: model.ConstantLevel, Role: "the value of a constant"})
	return &symbol{params: params, definition: d}
}

// outside is the scope of an expression that stands in no module. It has the standard operators
// even if the spec does not extend their modules.
func (r *resolver) outside(e *syntax.Expr) env {
	r.external[e.Span.File] = true
	withNatives := *r.root
	withNatives.outer = r.native
	return env{scope: withNatives.scope(), instance: &instance{}}
}

func (r *resolver) checkConstantsEnd() {
	for _, def := range r.defs {
		if def.Recursive && def.Substitution && r.external[def.Span.File] {
			r.misfit(def.Span, "the value of `"+def.Name+"` depends on itself", "It replaces every other value of `"+def.Name+"`, and so cannot refer to one.")
		}
	}
}

// readsAsModelValue holds for a name outside the modules that the spec does not define: in the value
// of a constant for any such name, and elsewhere for one that has been introduced.
func (r *resolver) readsAsModelValue(in env, e *syntax.Expr) bool {
	name, bare := e.Bare()
	return bare && r.external[e.Span.File] && in.scope.lookup(name.Text) == nil && (in.unknownsAreModelValues || r.modelValues[name.Text])
}

func (r *resolver) modelValue(name string) *value.Model {
	r.modelValues[name] = true
	return r.spec.Names.Model(name)
}

func (r *resolver) noteModelValues(values []value.Value) {
	for _, v := range values {
		switch v := v.(type) {
		case *value.Model:
			r.modelValue(v.Name)
		case *value.Set:
			r.noteModelValues(v.Elements())
		}
	}
}

func (r *resolver) checkReplacementsAreConstant() {
	for _, a := range r.replacedConstants {
		if s, key := r.assignee(a); r.overrides[key] != r.root.own(a.Replacement.Text) || r.replacement(s) != r.overrides[key] {
			continue // A later entry, or --const, has won.
		}
		use := r.named(a.Replacement).Expr
		use.Span = a.Replacement.Span
		r.limits = append(r.limits, level.Limit{Def: &model.Def{Body: use}, Most: model.ConstantLevel, Class: source.BadConfig,
			Role: "the value of the constant `" + a.Target.Text + "`", Hint: "Replace it by a definition that reads no variable."})
	}
}

func (r *resolver) checkConstantsAreSet() {
	for _, constant := range r.constants {
		name := constant.name.Text
		if r.replacement(constant) != nil {
			continue
		}
		if first := r.root.own(name); first != nil && first != constant && r.replacement(first) != nil {
			// Two extended modules declare it.
			r.overrides[targetOf(constant)] = first
			continue
		}
		r.misfit(constant.name.Span, "the constant `"+name+"` has no value",
			fmt.Sprintf("Add `CONSTANT %s = ...` to the config, or pass --const %s=...", name, name))
	}
}

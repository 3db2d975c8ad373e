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
	if s.origin == nil {
		return nil
	}
	if replacement := r.overrides[targetOf(s)]; replacement != nil {
		return replacement
	}
	return r.overrides[target{unit: s.origin, everywhere: true}]
}

func (r *resolver) assign(assignments []config.Assignment) {
	rows := map[target][]config.Assignment{}
	for _, a := range assignments {
		r.noteModelValues(append([]value.Value{a.Value}, a.Args...))
		s, key := r.assignee(a)
		switch {
		case s == nil:
		case a.Value == nil:
			r.replace(s, key, a)
		case a.Args == nil:
			r.overrides[key] = &symbol{build: literal(a.Value)}
		case len(a.Args) != len(s.params):
			r.misfit(a.Target.Span, fmt.Sprintf("`%s` takes %s, but is given %d", a.Target.Text, arguments(len(s.params)), len(a.Args)), "")
		default:
			rows[key] = append(rows[key], a)
			r.overrides[key] = tabulated(rows[key])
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
	case s == nil && a.Value == nil:
		r.misfit(a.Target.Span, "the spec has no constant or definition `"+name+"` to replace", spell.Hint(name, t.scope().names(), ""))
	case s == nil:
		// `a = a` is the usual way to introduce a model value, whether the spec names it or not.
		if m, ok := a.Value.(*value.Model); !ok || m.Name != name {
			r.ignore(a.Target.Span, "the spec has no constant `"+name+"`, so this value has no effect. "+spell.Hint(name, t.scope().names(), ""))
		}
	case !s.isOperator() || s.origin.Kind == syntax.Variable:
		r.misfit(a.Target.Span, "`"+name+"` is neither a constant nor a definition", "")
	case a.Module.Text == "" || s.origin.Kind == syntax.Constant:
		return s, targetOf(s)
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
}

// tabulated is the operator that the rows `C(a, b) = v` define. For other arguments it has no value.
func tabulated(rows []config.Assignment) *symbol {
	build := func(span source.Span, args []*model.Expr) *model.Expr {
		var arms []*model.Expr
		for _, row := range slices.Backward(rows) {
			matches := model.Build(model.Equal, span, model.Build(model.Tuple, span, args...), model.Constant(value.NewTuple(row.Args...), span))
			arms = append(arms, matches, model.Constant(row.Value, span))
		}
		return model.Build(model.Case, span, arms...)
	}
	return &symbol{params: make([]int, len(rows[0].Args)), build: build}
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
	// The standard operators are there even if the spec does not extend their modules.
	r.commandLine[name.Span.File] = true
	withNatives := *r.root
	withNatives.outer = r.native
	d := r.substitution(env{scope: withNatives.scope(), instance: &instance{}, unknownsAreModelValues: true}, name.Text, constant.Value, len(s.params))
	r.limits = append(r.limits, level.Limit{Def: d.def, Most: model.ConstantLevel, Role: "the value of a constant"})
	r.overrides[targetOf(s)] = &symbol{params: s.params, definition: d}
}

func (r *resolver) checkConstantsEnd() {
	for _, def := range r.defs {
		if def.Recursive && def.Substitution && r.commandLine[def.Span.File] {
			r.misfit(def.Span, "the value of `"+def.Name+"` depends on itself", "--const replaces the config's value, and cannot refer to it.")
		}
	}
}

// readsAsModelValue holds for a name on the command line that the spec does not define: in a --const
// for any such name, as in a config, and elsewhere for one that has been introduced.
func (r *resolver) readsAsModelValue(in env, e *syntax.Expr) bool {
	name, bare := e.Bare()
	return bare && r.commandLine[e.Span.File] && in.scope.lookup(name.Text) == nil && (in.unknownsAreModelValues || r.modelValues[name.Text])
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

package resolve

import (
	"fmt"

	"github.com/fathom/fathom/frontend/internal/level"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// setConstant applies one --const.
func (r *resolver) setConstant(constant *syntax.Field) {
	name := constant.Name
	s := r.rootOperator(name)
	if s == nil {
		return
	}
	if s.origin.Kind == syntax.Variable {
		r.failConfig(name.Span, "`"+name.Text+"` is a variable", "")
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
			r.failConfig(def.Span, "the value of `"+def.Name+"` depends on itself", "It replaces every other value of `"+def.Name+"`, and so cannot refer to one.")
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
		r.failConfig(constant.name.Span, "the constant `"+name+"` has no value",
			fmt.Sprintf("Add `CONSTANT %s = ...` to the config, or pass --const %s=...", name, name))
	}
}

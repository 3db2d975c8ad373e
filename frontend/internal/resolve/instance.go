package resolve

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fathom/fathom/frontend/internal/level"
	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
)

// instance is one reading of a module and of those that it extends.
type instance struct {
	// declare says what a constant or a variable stands for.
	declare func(*syntax.Unit) *symbol
	// prefix is the I! that the names of definitions get inside the instance I.
	prefix   string
	captured []*symbol
	tables   map[*syntax.Module]*table
	// mapped are the Substitutions that stand for variables, here and in the instances around this one.
	mapped []*model.Def
	// aliased are the variables of the outer module that stand for one of this instance.
	aliased []*symbol
}

func newInstance(declare func(*syntax.Unit) *symbol) *instance {
	return &instance{declare: declare, tables: map[*syntax.Module]*table{}}
}

// instantiate adds the definitions of an INSTANCE to t.
func (r *resolver) instantiate(t *table, outer env, unit *syntax.Unit) {
	if r.symbols > maxSymbols {
		r.fail(unit.Of.Span, fmt.Sprintf("the instances make more than %d definitions", maxSymbols), "Instantiate fewer modules inside one another.")
		return
	}
	m := r.findModule(outer.scope, unit.Of)
	if m == nil {
		return
	}
	in, _ := r.bind(outer, unit.Params)
	declared := map[string]*symbol{}
	of := newInstance(nil)
	of.prefix, of.captured, of.mapped = outer.instance.prefix+qualifier(unit), in.bound, slices.Clip(outer.instance.mapped)
	of.declare = func(parameter *syntax.Unit) *symbol {
		// Several extended modules can declare the same name, which then has one substitute.
		name := parameter.Name.Text
		if known := declared[name]; known == nil || len(known.params) != len(parameter.Params) {
			declared[name] = r.substitute(in, of, unit, parameter)
		}
		return declared[name]
	}
	inner := r.elaborate(m, of)
	r.checkTargets(unit, declared)

	visible := public
	if unit.Local {
		visible = private
	}
	if unit.Name.Text != "" {
		r.enter(t, outer, entry{name: unit.Name.Text, symbol: &symbol{name: unit.Name, origin: unit, params: arities(unit.Params)}, visibility: visible})
	}
	for _, e := range inner.entries {
		if e.visibility != public {
			continue
		}
		name, exported := qualifier(unit)+e.name, reexport(e.symbol, unit, of.mapped[len(outer.instance.mapped):])
		if len(declared) > 0 && (unit.Name.Text != "" || !e.symbol.parameterless) {
			exported.substitutedBody = body{e.symbol.origin, unit, e.name}
		}
		// As in TLC, an INSTANCE in a nested module hides no name of the module around it.
		if around := t.outer.taken(name); around == nil || around.origin == nil || around == exported {
			r.addImported(t, unit.Of.Span, entry{name, exported, visible, e.shadowable})
		}
	}
}

func qualifier(unit *syntax.Unit) string {
	if unit.Name.Text == "" {
		return ""
	}
	return unit.Name.Text + "!"
}

// reexport is the symbol as seen from outside, where the instance's parameters are given as arguments.
func reexport(inner *symbol, unit *syntax.Unit, mapped []*model.Def) *symbol {
	if inner.parameterless && unit.Name.Text == "" && !unit.Local {
		return inner
	}
	outer := *inner
	outer.copyOf, outer.substitutedBody = inner, body{}
	outer.params = append(arities(unit.Params), inner.params...)
	outer.mapped = slices.Concat(inner.mapped, mapped)
	if len(inner.captured) == 0 {
		outer.ignored += len(unit.Params)
	} else {
		outer.captured = inner.captured[:len(inner.captured)-len(unit.Params)]
	}
	return &outer
}

func (r *resolver) checkTargets(unit *syntax.Unit, declared map[string]*symbol) {
	given := map[string]bool{}
	for _, with := range unit.With {
		switch name := with.Name; {
		case declared[name.Text] == nil:
			r.fail(name.Span, fmt.Sprintf("module %s has no constant or variable `%s`", unit.Of.Text, name.Text), spell.Hint(name.Text, maps.Keys(declared), ""))
		case given[name.Text]:
			r.fail(name.Span, "`"+name.Text+"` is substituted twice", "")
		}
		given[with.Name.Text] = true
	}
}

// substitute is what the instance puts in the place of a constant or a variable: the right side of
// its WITH, or else whatever has the same name.
func (r *resolver) substitute(in env, of *instance, unit, parameter *syntax.Unit) *symbol {
	name, arity := parameter.Name.Text, len(parameter.Params)
	at := slices.IndexFunc(unit.With, func(with syntax.Field) bool { return with.Name.Text == name })
	right := &syntax.Expr{Kind: syntax.Call, Span: unit.Of.Span, Path: []syntax.Selector{{Name: syntax.Name{Text: name, Span: unit.Of.Span}}}}
	if at >= 0 {
		right = unit.With[at].Value
	} else if in.scope.lookup(name) == nil {
		r.fail(unit.Of.Span, fmt.Sprintf("this INSTANCE gives no value to `%s` of module %s", name, unit.Of.Text),
			fmt.Sprintf("Add `WITH %s <- ...`, or declare or define `%s` above it.", name, name))
		return r.placeholder(parameter)
	}

	d := r.substitution(in, name, right, arity)
	own := &symbol{name: parameter.Name, origin: parameter, params: arities(parameter.Params), definition: d, captured: in.bound, substituted: true}
	bare, _ := right.Bare()
	named := in.scope.lookup(bare.Text)
	if parameter.Kind == syntax.Variable {
		return r.substituteVariable(of, own, named)
	}
	if named != nil && named.isOperator() && len(named.params) == arity {
		return named
	}
	return own
}

// substituteVariable lets an outer variable stand for itself, once. Any other substitute keeps its
// own definition, which ENABLED can then take for a variable.
func (r *resolver) substituteVariable(of *instance, own, named *symbol) *symbol {
	if named != nil && named.origin != nil && named.origin.Kind == syntax.Variable && !slices.Contains(of.aliased, named) {
		of.aliased = append(of.aliased, named)
		return named
	}
	def := own.definition.def
	of.mapped, r.mapped[def] = append(of.mapped, def), true
	r.limits = append(r.limits, level.Limit{Def: def, Most: model.StateLevel, Role: "the substitute of a variable"})
	return own
}

// withMapped tells an ENABLED, or a fairness condition, which variables the instance around it has.
func (in env) withMapped(e *model.Expr) *model.Expr {
	if appliesEnabled(e) {
		e.Mapped = in.instance.mapped
	}
	return e
}

func (r *resolver) substitution(in env, name string, right *syntax.Expr, arity int) *definition {
	d := &definition{def: &model.Def{Name: name, Span: right.Span, Substitution: true}, env: in}
	d.body = func(in env) ([]*model.Local, *model.Expr) {
		if arity == 0 {
			return nil, r.expr(in, right)
		}
		return r.operator(in, right, arity)
	}
	r.require(d)
	return d
}

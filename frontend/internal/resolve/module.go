package resolve

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// module is a module's text with the scope around it.
type module struct {
	*syntax.Module
	outer           scope
	bundled, nested bool
	// community says that it is bundled, but no standard module.
	community bool
}

func (r *resolver) fileModule(file *library.Module) *module {
	if file.Bundled {
		return &module{Module: file.Module, outer: r.native, bundled: true, community: !library.IsStandard(file.Name.Text)}
	}
	return &module{Module: file.Module, outer: r.builtin}
}

// findModule is nil after a fault.
func (r *resolver) findModule(in scope, name syntax.Name) *module {
	if nested := in.lookup(name.Text); nested != nil && nested.module != nil {
		return nested.module
	}
	if file := r.library.Modules[name.Text]; file != nil {
		return r.fileModule(file)
	}
	r.fail(name.Span, "module "+name.Text+" is not visible here", "A nested module can be used only below its end, inside the module around it.")
	return nil
}

// elaborate makes the table of a module, once for each instance of it.
func (r *resolver) elaborate(m *module, of *instance) *table {
	tables, parameterless := of.tables, !m.nested && !r.hasParameters(m.Module)
	in := env{bundled: m.bundled, instance: of, bound: of.captured}
	if parameterless {
		tables, in = r.shared, env{bundled: m.bundled, instance: &instance{}}
	}
	if t := tables[m.Module]; t != nil {
		return t
	}
	t := newTable(m.outer)
	tables[m.Module] = t
	for _, name := range m.Extends {
		r.extend(t, name, of)
	}
	for _, unit := range m.Units {
		in.scope = t.scope()
		r.unit(t, in, unit, of)
	}
	r.checkRecursiveAreDefined(t, m.Units)
	for i, e := range t.entries {
		e.symbol.parameterless, t.entries[i].shadowable = e.symbol.parameterless || parameterless, e.shadowable || m.community
	}
	return t
}

func (r *resolver) hasParameters(m *syntax.Module) bool {
	answer, known := r.parameterised[m]
	if !known {
		answer = slices.ContainsFunc(m.Units, func(u *syntax.Unit) bool { return u.Kind == syntax.Constant || u.Kind == syntax.Variable }) ||
			slices.ContainsFunc(m.Extends, func(name syntax.Name) bool {
				file := r.library.Modules[name.Text]
				return file != nil && r.hasParameters(file.Module)
			})
		r.parameterised[m] = answer
	}
	return answer
}

func (r *resolver) extend(t *table, name syntax.Name, of *instance) {
	m := r.findModule(t.scope(), name)
	if m == nil {
		return
	}
	extended := r.elaborate(m, of)
	for _, e := range extended.entries {
		if e.visibility != private {
			r.addImported(t, name.Span, e)
		}
	}
	for _, assumption := range extended.assumptions {
		if !slices.Contains(t.assumptions, assumption) {
			t.assumptions = append(t.assumptions, assumption)
		}
	}
}

func (r *resolver) unit(t *table, in env, unit *syntax.Unit, of *instance) {
	switch unit.Kind {
	case syntax.Constant, syntax.Variable:
		r.declare(t, unit, of)
	case syntax.Recursive:
		r.enter(t, in, entry{name: unit.Name.Text, symbol: r.newOperator(in, unit)})
	case syntax.Operator, syntax.Function:
		if !isRespelling(unit) || in.scope.lookup(unit.Name.Text) == nil {
			r.define(t, in, unit)
		}
	case syntax.Assumption:
		t.assumptions = append(t.assumptions, r.define(t, in, unit))
	case syntax.Theorem:
		r.define(t, in, unit)
	case syntax.Instance:
		r.instantiate(t, in, unit)
	case syntax.Submodule:
		nested := &module{Module: unit.Module, outer: in.scope, bundled: in.bundled, nested: true}
		r.enter(t, in, entry{name: unit.Name.Text, symbol: &symbol{name: unit.Name, origin: unit, module: nested}, visibility: extendersOnly})
		if r.firstVisit(unit) {
			r.elaborateAlone(nested, in.bound)
		}
	}
}

// isRespelling holds for a definition such as ℕ ≜ Nat, of a name as another spelling of itself.
func isRespelling(unit *syntax.Unit) bool {
	body, _ := unit.Body.Bare()
	return len(unit.Params) == 0 && body.Text == unit.Name.Text && body.Span.Text() != unit.Name.Span.Text()
}

func (r *resolver) firstVisit(unit *syntax.Unit) bool {
	first := !r.seen[unit]
	r.seen[unit] = true
	return first
}

// elaborateAlone makes a table in which the constants and variables stand for nothing.
func (r *resolver) elaborateAlone(m *module, captured []*symbol) *table {
	alone := newInstance(r.placeholder)
	alone.captured = captured
	return r.elaborate(m, alone)
}

func (r *resolver) placeholder(unit *syntax.Unit) *symbol {
	return &symbol{name: unit.Name, origin: unit, params: arities(unit.Params), build: r.unavailableBuilder(unit.Name.Text)}
}

func (r *resolver) declare(t *table, unit *syntax.Unit, of *instance) {
	switch known := t.scope().taken(unit.Name.Text); {
	case known == nil:
		t.add(entry{name: unit.Name.Text, symbol: of.declare(unit), visibility: extendersOnly})
	case t.own(unit.Name.Text) == nil || t.entries[t.index[unit.Name.Text]].visibility != extendersOnly:
		r.conflict(unit.Name.Span, unit.Name.Text, known)
	}
}

func (r *resolver) declareInRoot(unit *syntax.Unit) *symbol {
	declared := r.placeholder(unit)
	if unit.Kind == syntax.Constant {
		r.constants = append(r.constants, declared)
		return declared
	}
	// As in TLC, a variable that several extended modules declare is one variable.
	variable := r.variables[unit.Name.Text]
	if variable == nil {
		variable = &model.Variable{Name: unit.Name.Text, Index: len(r.spec.Variables), Span: unit.Name.Span}
		r.spec.Variables, r.variables[variable.Name] = append(r.spec.Variables, variable), variable
	}
	declared.build = func(span source.Span, _ []*model.Expr) *model.Expr {
		return &model.Expr{Op: model.Var, Span: span, Var: variable}
	}
	return declared
}

// define adds an operator, a function or a statement, and returns its definition unless it is native.
func (r *resolver) define(t *table, in env, unit *syntax.Unit) *definition {
	e := entry{name: unit.Name.Text, symbol: r.declaredRecursive(t, unit)}
	if unit.Local {
		e.visibility = private
	}
	if e.symbol != nil {
		t.entries[t.index[e.name]] = e
	} else if e.symbol = r.newOperator(in, unit); e.name != "" {
		r.enter(t, in, e)
	}
	if in.bundled {
		if e.symbol.build = r.nativeBuilder(unit); e.symbol.build != nil {
			e.symbol.definition = nil
			return nil
		}
	}
	d := e.symbol.definition
	d.env, d.unit = in, unit
	if r.firstVisit(unit) && !in.bundled {
		r.require(d)
	}
	return d
}

func (r *resolver) newOperator(in env, unit *syntax.Unit) *symbol {
	r.symbols++
	d := &definition{def: &model.Def{Name: in.instance.prefix + unit.Name.Text, Span: unit.Name.Span}}
	return &symbol{name: unit.Name, origin: unit, params: arities(unit.Params), definition: d, captured: in.bound}
}

// declaredRecursive returns the symbol that a RECURSIVE made for the unit, if there is one.
func (r *resolver) declaredRecursive(t *table, unit *syntax.Unit) *symbol {
	s := t.own(unit.Name.Text)
	if s == nil || s.origin == nil || s.origin.Kind != syntax.Recursive {
		return nil
	}
	if len(s.params) != len(unit.Params) {
		r.fail(unit.Name.Span, fmt.Sprintf("`%s` is declared RECURSIVE with %s", unit.Name.Text, arguments(len(s.params))),
			"Give it that many parameters.")
	} else {
		s.params = arities(unit.Params)
	}
	s.name, s.origin = unit.Name, unit
	return s
}

func (r *resolver) checkRecursiveAreDefined(t *table, units []*syntax.Unit) {
	for _, unit := range units {
		if s := t.own(unit.Name.Text); unit.Kind == syntax.Recursive && s != nil && s.origin == unit {
			r.fail(unit.Name.Span, "`"+unit.Name.Text+"` is declared RECURSIVE but never defined", "")
		}
	}
}

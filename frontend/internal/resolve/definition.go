package resolve

import (
	"slices"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
)

// definition is a module-level Def whose body is resolved on demand: from unit, or else by body.
type definition struct {
	def      *model.Def
	env      env
	unit     *syntax.Unit
	body     func(env) ([]*model.Local, *model.Expr)
	required bool
}

func (r *resolver) require(d *definition) {
	if !d.required {
		d.required = true
		r.pending = append(r.pending, d)
	}
}

func (r *resolver) fillPending() {
	for len(r.pending) > 0 && len(r.faults) < maxFaults {
		next := r.pending[0]
		r.pending = r.pending[1:]
		r.fill(next)
	}
}

func (r *resolver) fill(d *definition) {
	in := d.env
	in.renamed, in.update = map[*symbol]*model.Local{}, nil
	for _, captured := range in.bound {
		in.renamed[captured] = &model.Local{Name: captured.name.Text, Arity: len(captured.params)}
		d.def.Params = append(d.def.Params, in.renamed[captured])
	}
	switch {
	case d.unit != nil:
		r.fillFrom(d.def, in, d.unit)
	case d.body != nil:
		params, body := d.body(in)
		d.def.Params, d.def.Body = append(d.def.Params, params...), body
	default:
		return // declared RECURSIVE and never defined, which has been reported
	}
	r.defs = append(r.defs, d.def)
	// The NEW names of a theorem have levels that the model does not record.
	if !in.bundled && (d.unit == nil || d.unit.Kind != syntax.Theorem) {
		r.checked = append(r.checked, d.def)
	}
}

func (r *resolver) fillFrom(def *model.Def, in env, unit *syntax.Unit) {
	def.Span, def.Comment = unit.Name.Span, scan.CommentText(unit.Comment)
	if unit.Kind == syntax.Function {
		def.Body = r.functionDefinition(in, unit)
		return
	}
	in, params := r.bind(in, unit.Params)
	def.Params, def.Body = append(def.Params, params...), r.expr(in, unit.Body)
}

// functionDefinition resolves f[x \in S] == e, in which e may refer to f.
func (r *resolver) functionDefinition(in env, unit *syntax.Unit) *model.Expr {
	local := &model.Local{Name: unit.Name.Text}
	self, own := &symbol{name: unit.Name, local: local}, newTable(in.scope)
	own.add(entry{name: local.Name, symbol: self})
	function := &model.Expr{Op: model.Function, Span: unit.Body.Span}
	inner := in
	inner.scope, inner.bound = own.scope(), append(slices.Clip(in.bound), self)
	inner, function.Bounds = r.bounds(in, inner, unit.Body.Bounds)
	function.Args = r.exprs(inner, unit.Body.Args)
	if function.Args[0].Mentions(local) {
		function.Local = local
	}
	return function
}

// definedArities looks ahead from a RECURSIVE, which does not say which parameters are operators.
func definedArities(unit *syntax.Unit, units []*syntax.Unit) []int {
	for _, later := range units {
		if unit.Kind == syntax.Recursive && later.Kind == syntax.Operator && later.Name.Text == unit.Name.Text && len(later.Params) == len(unit.Params) {
			return arities(later.Params)
		}
	}
	return arities(unit.Params)
}

// let resolves the definitions of a LET, and within them what body makes.
func (r *resolver) let(in env, e *syntax.Expr, body func(env) *model.Expr) *model.Expr {
	t, let := newTable(in.scope), &model.Expr{Op: model.Let, Span: e.Span}
	in.bound = slices.Clip(in.bound)
	for _, unit := range e.Units {
		in.scope = t.scope()
		if unit.Kind == syntax.Instance {
			r.instantiate(t, in, unit)
			continue
		}
		outer, s := in, r.declaredRecursive(t, unit)
		if s == nil {
			s = &symbol{name: unit.Name, origin: unit, params: definedArities(unit, e.Units), local: &model.Local{Name: unit.Name.Text, Arity: len(unit.Params)}}
			r.enter(t, in, entry{name: unit.Name.Text, symbol: s})
			in.bound = append(in.bound, s)
		}
		if unit.Kind != syntax.Recursive {
			def := &model.Def{Name: unit.Name.Text, Local: s.local}
			s.inLet = &definition{env: outer, unit: unit}
			r.fillFrom(def, outer, unit)
			let.Defs = append(let.Defs, def)
		}
	}
	r.checkRecursiveAreDefined(t, e.Units)
	in.scope = t.scope()
	let.Args = []*model.Expr{body(in)}
	return let
}

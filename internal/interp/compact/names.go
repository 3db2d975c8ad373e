package compact

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
)

// A scope is a chain of names with what they stand for.
type scope struct {
	parent  *scope
	local   *model.Local
	binding *binding
}

func (sc *scope) with(local *model.Local, b *binding) *scope { return &scope{sc, local, b} }

func (sc *scope) find(local *model.Local) *binding {
	for sc.local != local {
		sc = sc.parent
	}
	return sc.binding
}

// A binding is a value in a cell (node), an expression that is passed by name (expr), an operator (def),
// or a recursive function inside its own body (function).
type binding struct {
	node     *node
	expr     *model.Expr
	def      *model.Def
	function *function
	scope    *scope

	// byValue marks the parameter of a function, which cannot be primed: primed says how its argument was read.
	byValue, primed bool
	// cell caches the value of expr, if that is used repeatedly. It is 0 for a module-level definition.
	cell, loops int
	uses        int
	// order grows as the translations of bindings end.
	order int
	// entered breaks the cycle of a definition that mentions itself.
	entered bool
}

func (b *binding) isCached() bool { return b.cell != 0 && b.uses > 1 }

func (t *translator) byName(e *model.Expr, sc *scope) *binding {
	return &binding{expr: e, scope: sc, cell: t.newLocal(), loops: t.loops}
}

// use translates a name without arguments.
func (t *translator) use(b *binding, primed bool) *node {
	if b.uses++; t.loops > b.loops {
		b.uses++
	}
	switch {
	case b.byValue && b.primed != primed, b.node == nil && b.expr == nil, b.entered:
		return abortNode()
	case b.expr == nil, b.node != nil && !primed:
		return b.node
	}
	b.entered = true
	n := t.translate(b.expr, place{b.scope, primed})
	// What depends on the next state changes as its variables are assigned, so it is not cached.
	if b.entered = false; primed || n.level >= model.ActionLevel {
		return n
	}
	t.translated++
	if b.node, b.order = n, t.translated; len(n.args) > 0 {
		b.node = newNode(opThunk, n)
		b.node.binding, b.node.cell = b, b.cell
	} else {
		b.cell = 0
	}
	return b.node
}

func (t *translator) let(e *model.Expr, at place, body func(place) *node) *node {
	bindings := make([]*binding, len(e.Defs))
	for i, def := range e.Defs {
		if bindings[i] = (&binding{def: def}); len(def.Params) == 0 {
			bindings[i] = t.byName(def.Body, nil)
		}
		at.scope = at.scope.with(def.Local, bindings[i])
	}
	for _, b := range bindings {
		b.scope = at.scope
	}
	return t.enclose(body(at), bindings)
}

// arguments are the bindings for the parameters of a call. The own ones are new; the others are passed on.
type arguments struct{ all, own []*binding }

func (t *translator) arguments(call *model.Expr, at place) (args arguments) {
	for _, arg := range call.Args {
		var b *binding
		switch {
		case arg.Op == model.Ref && len(arg.Args) == 0:
			b = at.scope.find(arg.Local)
		case arg.Op == model.Lambda && onlyForwards(arg.Def):
			b = at.scope.find(arg.Def.Body.Local)
		case arg.Op == model.Lambda:
			b = &binding{def: arg.Def, scope: at.scope}
		default:
			b = t.byName(arg, at.scope)
			args.own = append(args.own, b)
		}
		args.all = append(args.all, b)
	}
	return args
}

// onlyForwards recognises LAMBDA x, y : Op(x, y).
func onlyForwards(def *model.Def) bool {
	return def.Body.Op == model.Ref && slices.EqualFunc(def.Body.Args, def.Params, func(arg *model.Expr, param *model.Local) bool {
		return arg.Op == model.Ref && arg.Local == param
	})
}

func (t *translator) definingScope(call *model.Expr, at place) *scope {
	if call.Op == model.Call {
		return nil
	}
	return at.scope.find(call.Local).scope
}

func (t *translator) call(e *model.Expr, at place) *node {
	def := e.Def
	switch {
	case len(e.Args) == 0 && e.Op == model.Ref:
		return t.use(at.scope.find(e.Local), at.primed)
	case len(e.Args) == 0:
		if t.globals[def] == nil {
			t.globals[def] = &binding{expr: def.Body}
		}
		return t.use(t.globals[def], at.primed)
	case e.Op == model.Ref:
		def = at.scope.find(e.Local).def
	}
	if def.Recursive {
		return t.recursiveCall(e, def, at)
	}
	return t.inline(def, t.definingScope(e, at), t.arguments(e, at), at, func(inner place) *node { return t.translate(def.Body, inner) })
}

func (t *translator) inline(def *model.Def, sc *scope, args arguments, at place, body func(place) *node) *node {
	for i, param := range def.Params {
		sc = sc.with(param, args.all[i])
	}
	return t.enclose(body(place{sc, at.primed}), args.own)
}

// An instance is a recursive definition with the operators that it was given.
type instance struct {
	def *model.Def
	place
	operators []*binding
	function  *function
}

// maxOpenInstances ends a recursion that passes ever new operators.
const maxOpenInstances = 8

func (t *translator) recursiveCall(e *model.Expr, def *model.Def, at place) *node {
	wanted, args := instance{def: def, place: place{t.definingScope(e, at), at.primed}}, t.arguments(e, at)
	var values []*node
	for i, param := range def.Params {
		if param.Arity > 0 {
			wanted.operators = append(wanted.operators, args.all[i])
		} else {
			values = append(values, t.use(args.all[i], at.primed))
		}
	}
	n := newNode(opCall, values...)
	if n.level = max(n.level, e.Level); at.primed {
		n.level = model.ActionLevel
	}
	i := slices.IndexFunc(t.open, func(open *instance) bool {
		return open.def == def && open.place == wanted.place && slices.Equal(open.operators, wanted.operators)
	})
	switch {
	case i >= 0:
		n.function = t.open[i].function
	case len(t.open) == maxOpenInstances:
		return abortNode()
	default:
		n.function = t.instantiate(&wanted, args.all)
		n.level = max(n.level, n.function.body.level)
	}
	return t.enclose(n, args.own)
}

func (t *translator) instantiate(wanted *instance, args []*binding) *function {
	f, inner, first := &function{recursive: true}, wanted.place, len(t.locals)
	for i, param := range wanted.def.Params {
		b := args[i]
		if param.Arity == 0 {
			b = &binding{node: local(t.newLocal()), byValue: true, primed: inner.primed}
			f.params = append(f.params, b.node.cell)
		}
		inner.scope = inner.scope.with(param, b)
	}
	wanted.function, t.open = f, append(t.open, wanted)
	f.body = t.repeated(func() *node { return t.translate(wanted.def.Body, inner) })
	f.cells, t.open = slices.Clip(t.locals[first:]), t.open[:len(t.open)-1]
	return f
}

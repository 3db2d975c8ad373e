package compact

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// maxNodes bounds the growth of one formula by expansion. The rest is left to the interpreter.
const maxNodes = 150_000

// A translator turns expressions into nodes.
type translator struct {
	heap      *intern.Heap
	guards    *eval.Guards
	variables int
	// cells is what a machine's cells hold at first. Cell 0 stays None; the variables follow, and
	// then the primed ones.
	cells []intern.ID
	// locals lists the cells of names and thunks.
	locals    []int
	literals  map[intern.ID]*node
	constants map[*model.Expr]*node
	globals   map[*model.Def]*binding
	// open lists the recursive definitions that are being translated.
	open []*instance
	// loops counts the enclosing loops, and budget the nodes that may still be made.
	loops, budget int
	// translated counts the bindings that have a node.
	translated int
}

// A place is where an expression stands.
type place struct {
	scope  *scope
	primed bool
}

func (t *translator) newCell(content intern.ID) int {
	t.cells = append(t.cells, content)
	return len(t.cells) - 1
}

func (t *translator) newLocal() int {
	t.locals = append(t.locals, t.newCell(intern.None))
	return len(t.cells) - 1
}

func (t *translator) literal(v value.Value) *node {
	id := t.heap.Import(v)
	if t.literals[id] == nil {
		t.literals[id] = &node{op: model.Literal, id: id, cell: t.newCell(id)}
	}
	return t.literals[id]
}

func (t *translator) translate(e *model.Expr, at place) *node {
	if e.Op != model.Literal && (!e.Closed || e.Level != model.ConstantLevel || e.Effects != 0) {
		return t.expand(e, at)
	}
	for e.IsName() && e.Def.Body.Closed {
		e = e.Def.Body
	}
	if e.Op == model.Literal {
		return t.literal(e.Value)
	}
	if t.constants[e] == nil {
		t.constants[e] = &node{op: opConstant, source: e, cell: t.newCell(intern.None)}
	}
	return t.constants[e]
}

// structure looks through thunks, and at the operator at the root of a constant.
func (t *translator) structure(n *node) *node {
	for n = n.unwrapped(); n.op == opConstant; n = n.structure.unwrapped() {
		if n.structure == nil {
			n.structure = abortNode()
			n.structure = t.expand(n.source, place{})
		}
	}
	return n
}

func (t *translator) all(list []*model.Expr, at place) []*node {
	nodes := make([]*node, len(list))
	for i, e := range list {
		nodes[i] = t.translate(e, at)
	}
	return nodes
}

func (t *translator) expand(e *model.Expr, at place) *node {
	if t.budget--; t.budget < 0 {
		return abortNode()
	}
	body := func(inner place) *node { return t.translate(e.Args[0], inner) }
	switch e.Op {
	case model.Var:
		return t.variable(e.Var.Index, at.primed)
	case model.Call, model.Ref:
		return t.call(e, at)
	case model.Let:
		return t.let(e, at, body)
	case model.Forall, model.Exists, model.Choose, model.Filter, model.Image:
		return t.binder(e, at, body)
	case model.Function:
		return t.lambda(e, at)
	case model.Fold:
		return t.fold(e, at)
	case model.Except:
		return t.except(e, at)
	case model.Apply:
		return t.application(e, at)
	case model.Prime, model.Unchanged, model.BoxAction, model.AngleAction, model.Enabled:
		return t.step(e, at)
	case model.Implies, model.Case, model.Assert:
		return t.conditional(e, at)
	case model.And, model.Or, model.If, model.Record, model.RecordSet:
	default:
		if !e.Op.IsStrict() && (e.Op != model.Native || e.Effects != 0) {
			return abortNode()
		}
	}
	return t.operation(e, at)
}

func (t *translator) operation(e *model.Expr, at place) *node {
	n := newNode(e.Op, t.all(e.Args, at)...)
	switch n.source = e; {
	case (e.Op == model.And || e.Op == model.Or) && len(n.args) == 1 && isFormula(n.args[0].op):
		return n.args[0]
	case e.Fields != nil:
		n.id = t.heap.Import(e.Fields)
	case e.Op == model.Equal, e.Op == model.In, e.Op == model.Subseteq:
		if left := n.args[0].unwrapped(); !at.primed && left.op == model.Var && left.level == model.ActionLevel && isVariable(e.Args[0], at.scope) {
			n.variable = left.variable
		}
	}
	return n
}

// isVariable reports whether TLC looks through e for a variable to assign.
func isVariable(e *model.Expr, sc *scope) bool {
	switch {
	case e.Op == model.Prime:
		return isVariable(e.Args[0], sc)
	case len(e.Args) > 0:
		return false
	case e.Op == model.Call:
		return isVariable(e.Def.Body, nil)
	case e.Op == model.Ref:
		b := sc.find(e.Local)
		return b.expr != nil && isVariable(b.expr, b.scope)
	}
	return e.Op == model.Var
}

func (t *translator) variable(index int, primed bool) *node {
	if primed {
		return &node{op: model.Var, level: model.ActionLevel, variable: index, cell: 1 + t.variables + index}
	}
	return &node{op: model.Var, level: model.StateLevel, variable: index, cell: 1 + index}
}

// step translates the operators that speak of the next state.
func (t *translator) step(e *model.Expr, at place) *node {
	// A recursive operator takes its arguments by value, so an ENABLED in it could not assign their primed variables.
	if at.primed || len(e.Mapped) > 0 || e.Op == model.Enabled && len(t.open) > 0 {
		return abortNode()
	}
	next := place{at.scope, true}
	unchanged := func(v *model.Expr) *node {
		n := newNode(model.Unchanged, t.translate(v, at), t.translate(v, next))
		n.level = model.ActionLevel
		return n
	}
	switch e.Op {
	case model.Prime:
		return t.translate(e.Args[0], next)
	case model.Unchanged:
		return unchanged(e.Args[0])
	case model.BoxAction:
		return newNode(model.Or, t.translate(e.Args[0], at), unchanged(e.Args[1]))
	case model.AngleAction:
		return newNode(model.And, t.translate(e.Args[0], at), newNode(model.Not, unchanged(e.Args[1])))
	default:
		n := newNode(model.Enabled, t.translate(e.Args[0], at))
		n.level = model.StateLevel
		return n
	}
}

// conditional writes an operator with IF.
func (t *translator) conditional(e *model.Expr, at place) *node {
	switch truth := t.literal(value.Bool(true)); e.Op {
	case model.Assert:
		return newNode(model.If, t.translate(e.Args[0], at), truth, abortNode())
	case model.Implies:
		// The conjunction makes sure that the conclusion is a Boolean.
		return newNode(model.If, t.translate(e.Args[0], at), newNode(model.And, t.translate(e.Args[1], at)), truth)
	default:
		args, n := t.all(e.Args, at), abortNode()
		if len(args)%2 == 1 {
			n = args[len(args)-1]
		}
		for i := len(args)/2*2 - 2; i >= 0; i -= 2 {
			n = newNode(model.If, args[i], args[i+1], n)
		}
		return n
	}
}

func (t *translator) except(e *model.Expr, at place) *node {
	n := t.translate(e.Args[0], at)
	for _, update := range e.Updates {
		old, inner := t.newLocal(), at
		inner.scope = at.scope.with(update.Old, &binding{node: local(old)})
		n = newNode(model.Except, slices.Concat([]*node{n}, t.all(update.Path, at), []*node{t.translate(update.Value, inner)})...)
		n.cell = old
	}
	return n
}

// part translates Next along its split.
func (t *translator) part(p *model.Part, at place) *node {
	var n *node
	body := func(inner place) *node { return t.part(p.Parts[0], inner) }
	switch t.budget--; {
	case t.budget < 0:
		n = abortNode()
	case p.Action != nil:
		n = newNode(opAction, t.translate(p.Expr, at))
		n.action = p.Action
	case p.Callee != nil:
		return t.inline(p.Callee, t.definingScope(p.Expr, at), t.arguments(p.Expr, at), at, body)
	case p.Expr.Op == model.Let:
		return t.let(p.Expr, at, body)
	case p.Expr.Op == model.Exists:
		return t.binder(p.Expr, at, body)
	default:
		n = newNode(model.Or)
		for _, part := range p.Parts {
			n.args = append(n.args, t.part(part, at))
		}
	}
	n.level, n.split = model.ActionLevel, true
	return n
}

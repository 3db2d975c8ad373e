// Package compact evaluates a model on compact states: one intern.ID for each variable. It is an
// optimisation: package eval alone defines what a spec means.
//
// Next and the predicates are expanded into nodes (translate.go) and compiled into closures, which
// allocate nothing. The value of each costly subexpression is cached by the parts of the state that it
// reads, such as log[i] (inputs.go, memo.go), in the manner of LTSmin's partitioned next-state cache.
// The closures only ever succeed. At an error, a limit or a construct that they lack they abort, and
// package eval evaluates the whole formula again in that state.
package compact

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
)

// The optimisations that Options.Without can name.
const (
	// Compilation is the closures. Without it the interpreter evaluates everything.
	Compilation = "compilation"
	// ValueCache is the caching of subexpressions by what they read.
	ValueCache = "value-cache"
	// GuardCache is the skipping of actions whose first guards are known to fail.
	GuardCache = "guard-cache"
)

// maxMemoWords bounds the caches of one machine.
const maxMemoWords = 16 << 20

// Options configure a Program.
type Options struct {
	// Machines is the number of goroutines that evaluate at once.
	Machines int
	// View, if set, is compiled before the constraints and the properties, and Formulas after them. All
	// are closed. They share one limit on their size, past which they are left to the interpreter.
	View     *model.Expr
	Formulas []*model.Expr
	// Guards, if set, are given to every interpreter, and are honoured by the closures.
	Guards *eval.Guards
	// CacheBytes bounds the caches of all machines together; 0 leaves each its default.
	CacheBytes int64
	Without    []string
}

// Program is a compiled model, with the table of its values.
type Program struct {
	// Machines holds one Machine for each goroutine.
	Machines []*Machine
	// Properties are those of the model. View and Formulas are those of the Options, in the same order.
	Properties []Property
	View       *Formula
	Formulas   []*Formula

	constraints, actionConstraints []*Formula

	model      *model.Model
	table      *intern.Table
	next       test
	actionBits map[string]uint64
	memoBytes  atomic.Int64
}

// New compiles a model that has a Next. The program and its states live as long as the pool, and its
// machines stop when ctx ends.
func New(ctx context.Context, m *model.Model, pool *arena.Pool, options Options) (p *Program, err error) {
	defer Recover(&err)
	p = &Program{model: m, actionBits: map[string]uint64{}, Machines: make([]*Machine, max(1, options.Machines))}
	if p.table, err = intern.NewTable(pool, len(p.Machines)); err != nil {
		return nil, err
	}
	for i := range p.Machines {
		p.Machines[i] = &Machine{program: p, ctx: ctx, Interpreter: eval.New(ctx, m.Spec)}
		p.Machines[i].Interpreter.Guards = options.Guards
		if p.Machines[i].memoWords = maxMemoWords; options.CacheBytes > 0 {
			p.Machines[i].memoWords = min(maxMemoWords, int(options.CacheBytes)/4/len(p.Machines))
		}
		p.table.Heap(&p.Machines[i].Heap, i)
	}
	width := len(m.Spec.Variables)
	c := &compiler{caching: !slices.Contains(options.Without, ValueCache), paths: map[pathStep]*path{}, dispatchers: map[poolKey]*dispatcher{}, actionBits: p.actionBits, translator: translator{
		heap: &p.Machines[0].Heap, guards: options.Guards, variables: width, cells: make([]intern.ID, 1+2*width),
		literals: map[intern.ID]*node{}, constants: map[*model.Expr]*node{}, globals: map[*model.Def]*binding{},
	}}
	p.compile(c, options)
	for _, machine := range p.Machines {
		machine.cells, machine.memos, machine.dispatches = slices.Clone(c.cells), make([]memo, c.memos), make([]dispatch, c.dispatches)
		machine.now, machine.next = machine.cells[1:1+width], machine.cells[1+width:1+2*width]
	}
	return p, nil
}

func (p *Program) compile(c *compiler, options Options) {
	budget := maxNodes
	if slices.Contains(options.Without, Compilation) {
		budget = 0
	}
	root, _ := model.Split(p.model.Next)
	c.budget = budget
	next := c.part(root, place{})
	if c.dispatching = c.variables > 0 && !slices.Contains(options.Without, GuardCache); c.dispatching {
		next = c.markGuards(next)
	}
	p.next = c.action(next, exhaustive, nil)
	c.budget, c.dispatching = budget, false
	compiled := map[*model.Expr]*Formula{}
	formula := func(e *model.Expr) *Formula {
		if e != nil && compiled[e] == nil {
			compiled[e] = &Formula{Reads: reads(e), source: e, value: c.value(c.translate(e, place{}))}
		}
		return compiled[e]
	}
	p.View = formula(options.View)
	for _, constraint := range p.model.Constraints {
		p.constraints = append(p.constraints, formula(constraint.Expr))
	}
	for _, constraint := range p.model.ActionConstraints {
		p.actionConstraints = append(p.actionConstraints, formula(constraint.Expr))
	}
	for _, property := range p.model.Properties {
		p.Properties = append(p.Properties, Property{property, formula(property.Always), formula(property.Initially), formula(property.Step)})
	}
	for _, e := range options.Formulas {
		p.Formulas = append(p.Formulas, formula(e))
	}
}

// Bytes is the memory that the program holds outside its pool.
func (p *Program) Bytes() int64 { return p.table.IndexBytes() + p.memoBytes.Load() }

// Tidy frees what the table of values has outgrown. No machine may be at work meanwhile.
func (p *Program) Tidy() { p.table.Tidy() }

// Recover must be deferred. It turns the panic of a full table into an error that wraps arena.ErrFull.
// Any method of a Machine can panic so.
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case intern.Full:
		*err = cause.Err
	default:
		panic(cause)
	}
}

// Package partial evaluates a model's expressions over symbolic states.
//
// Whatever is constant stays a concrete value. Evaluation follows TLC's order, so that each
// expression also yields the exact condition under which TLC would stop with an error.
package partial

import (
	"context"
	"fmt"
	"slices"

	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// The limits of one encoding.
const (
	maxNodes = 6_000_000
	// MaxWork is the greatest Budget.
	MaxWork  = 40_000_000
	maxDepth = 10_000 // of a recursion whose course is known
)

// State gives each variable a value, or nil while it has none. It is immutable.
type State struct {
	Values []*sym.Value
	// mapped are the variables of an instance, inside its ENABLED. Their values end Values.
	mapped []*model.Def
}

// slot is the index of a variable, or of a call that stands for one in this state.
func (s *State) slot(e *model.Expr) (int, bool) {
	if e.Op == model.Var {
		return e.Var.Index, true
	}
	if e.Op != model.Call {
		return 0, false
	}
	i := slices.Index(s.mapped, e.Def)
	return len(s.Values) - len(s.mapped) + i, i >= 0
}

func (s *State) with(variable int, v *sym.Value) *State {
	values := slices.Clone(s.Values)
	values[variable] = v
	return &State{values, s.mapped}
}

// Constants remembers the values of constant expressions from one Evaluator to the next.
type Constants map[*model.Expr]value.Value

// Evaluator evaluates the expressions of one spec into one graph. Use it only inside Guarded.
type Evaluator struct {
	*sym.Builder
	// Unfolding is how deep a recursion goes while its course depends on the state.
	Unfolding int
	// CutShort says that some recursion went deeper.
	CutShort bool
	// Check ends the evaluation if a limit has been reached or the context has ended.
	Check func()
	// Pause, if set, is called with each Check.
	Pause func()
	// Guards, if set, makes the evaluation raise Faults.Order.
	Guards encoded.Guards
	// Budget is the most work that may be done in all.
	Budget int

	blank      *State
	constants  Constants
	memos      map[memoKey]*memos
	sieves     map[memoKey]sieve
	narrowings map[*model.Expr]*narrowing
	free       map[*model.Expr][]*model.Local
	uses       uses
	reads      reads
	recursion  recursion
	// uncertainCalls counts the calls of the outermost recursion that depend on the state.
	uncertainCalls int
	inputs         *pool
	work           int

	interpreter *eval.Interpreter
	// rows holds the named form of the rows of a recursive table.
	rows map[*model.Expr]*model.Expr
}

// abort is the panic that ends an evaluation early.
type abort struct{ reason error }

// New returns an evaluator with a new graph.
func New(ctx context.Context, spec *model.Spec, constants Constants) *Evaluator {
	v := &Evaluator{
		Budget: MaxWork,
		blank:  &State{Values: make([]*sym.Value, len(spec.Variables))}, constants: constants, memos: map[memoKey]*memos{},
	}
	v.interpreter, v.rows = eval.New(ctx, spec), map[*model.Expr]*model.Expr{}
	v.sieves, v.narrowings, v.free = map[memoKey]sieve{}, map[*model.Expr]*narrowing{}, map[*model.Expr][]*model.Local{}
	v.Check = func() { v.enforceLimits(ctx) }
	v.Builder = sym.NewBuilder(spec.Names, func() {
		if v.work++; v.work%256 == 0 {
			v.Check()
		}
	})
	v.inputs = &pool{graph: v.Graph}
	return v
}

// Work measures the effort so far, in operations and gates.
func (v *Evaluator) Work() int { return v.work + v.Graph.Len() }

func (v *Evaluator) enforceLimits(ctx context.Context) {
	if v.Pause != nil {
		v.Pause()
	}
	switch {
	case ctx.Err() != nil:
		panic(abort{ctx.Err()})
	case v.Graph.Len() > maxNodes:
		v.giveUp(fmt.Sprintf("the circuit passes its limit of %d gates at this expression", maxNodes))
	case v.Work() > v.Budget:
		v.giveUp(fmt.Sprintf("encoding passes its limit of %d operations at this expression", v.Budget))
	}
}

func (v *Evaluator) giveUp(message string) {
	panic(abort{source.Diagnostics{{
		Class: source.Unsupported, Span: v.At, Message: message, Hint: "Use smaller constants, or simplify the expression.",
	}}})
}

// Guarded runs body, and returns the limit or the cancellation that ends it early.
func Guarded(body func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case abort:
			err = r.reason
		default:
			panic(r)
		}
	}()
	body()
	return nil
}

// Value evaluates a closed expression in a state and the one after it. Either may be nil.
func (v *Evaluator) Value(e *model.Expr, now, next *State) (result *sym.Value, faults sym.Faults) {
	faults = v.Capture(func() { result = v.value(e, v.scope(now, next)) })
	return result, faults
}

// Holds is Value for a predicate.
func (v *Evaluator) Holds(e *model.Expr, now, next *State) (holds term.Term, faults sym.Faults) {
	s := v.scope(now, next)
	faults = v.Capture(func() {
		holds = v.Truth(v.remembered(v.memosOf(memoKey{expr: e}), s, func() *sym.Value { return v.value(e, s) }))
	})
	return holds, faults
}

func (v *Evaluator) scope(now, next *State) scope {
	s := scope{now: now, next: next}
	if now == nil {
		s.now = v.blank
	}
	if next == nil {
		s.next = v.blank
	}
	return s
}

// Package eval is the concrete interpreter: it gives expressions the meaning that TLC gives them.
// The encoder calls it on constant operands. On all others the two are separate, so each can check the other.
//
// An expression is compiled, when it is first needed, into Go closures of one of three forms: a
// code yields its value (expression.go), a test its truth (predicate.go), and an action runs a
// continuation for each way to satisfy it (action.go). Arguments are passed by name and cached for
// as long as their value cannot change (scope.go). Large and infinite sets stay lazy (lazy.go).
package eval

import (
	"context"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Interpreter evaluates the closed expressions of one spec, on one goroutine.
// Its errors are a *source.Diagnostic, or the error of its context.
type Interpreter struct {
	// Witnesses are tried first by \E, \A and `x' \in` over a set that is too large to search.
	// They can decide such a formula in one direction only; in the other it stays unsupported.
	Witnesses []value.Value
	// Guards must be set before anything is evaluated, if at all.
	Guards *Guards
	Host

	ctx       context.Context
	spec      *model.Spec
	names     *value.Names
	variables []*model.Variable
	registers

	definitions map[*model.Def]*closure
	roots       map[*model.Expr]*closure
	nesting     int // of the expression that is being compiled

	emptyEnv *cell
	free     *cell
	// epoch moves on whenever a lazy value captures an environment. Older cells are never reused.
	epoch  uint64
	stamps stamp
	// ticks measures work, in elements visited and calls made.
	ticks, nextPoll uint64
	// interrupted says that an interruption is unwinding the stack. To catch and raise it in each try would take quadratic time.
	interrupted bool
	// named is the definition after which the current step is named.
	named namedCall
	// choices is set while every result of the random operators is being tried.
	choices     *choices
	blankStates []value.State
	emptySet    *value.Set
	intervals   [64][]*value.Set
}

// registers is the part of an Interpreter that is put back after a fault.
type registers struct {
	moment
	depth int
	// nextReads grows whenever the next state is read.
	nextReads uint64
	// scratch holds the elements of values under construction, domains the sets of open quantifiers.
	scratch, domains []value.Value

	// search is nil inside ENABLED. Catching says that each branch catches its own faults.
	search   *enumeration
	catching bool
	// unassigned counts the variables that the state under construction lacks; trail lists the others.
	unassigned int
	trail      []int
	// pending is the stack of continuations.
	pending *cell
}

// A moment holds the states in which variables are read. Under a prime, now is the next state and next is nil.
type moment struct {
	now, next value.State
	// view changes whenever a value in now may have; version does for now and next together.
	view, version stamp
	// mapped are the definitions that the innermost ENABLED takes for variables. Their values follow
	// those of the others in its next state.
	mapped []*model.Def
	// intermediate says that next is the state between the two actions of a composition.
	intermediate bool
}

// A stamp names the circumstances under which a cached value is valid. It is odd under a prime.
type stamp uint64

func (in *Interpreter) newStamp() stamp {
	in.stamps += 2
	return in.stamps
}

// New returns an interpreter that stops when ctx ends.
func New(ctx context.Context, spec *model.Spec) *Interpreter {
	in := newInterpreter(ctx, spec.Names)
	in.variables, in.emptyEnv = spec.Variables, &cell{}
	in.pending, in.spec = in.emptyEnv, spec
	in.definitions, in.roots = map[*model.Def]*closure{}, map[*model.Expr]*closure{}
	return in
}

func newInterpreter(ctx context.Context, names *value.Names) *Interpreter {
	return &Interpreter{ctx: ctx, names: names, emptySet: value.NewSet()}
}

// Value evaluates e. A state that it does not read may be nil.
func (in *Interpreter) Value(e *model.Expr, now, next value.State) (value.Value, error) {
	var v value.Value
	err := in.run(now, next, func() {
		root := in.root(e)
		v = root.plain(root.code()(in.emptyEnv))
	})
	return v, err
}

// Holds evaluates a predicate or an action. A state that it does not read may be nil.
func (in *Interpreter) Holds(e *model.Expr, now, next value.State) (bool, error) {
	var holds bool
	err := in.run(now, next, func() { holds = in.root(e).test(shortCircuit)(in.emptyEnv) })
	return holds, err
}

// run may be entered again from a callback of the work.
func (in *Interpreter) run(now, next value.State, work func()) error {
	outer, search, catching := in.moment, in.search, in.catching
	in.moment, in.search, in.catching = moment{now: now, next: next, view: in.newStamp(), version: in.newStamp()}, nil, false
	err := in.protect(work)
	in.moment, in.search, in.catching = outer, search, catching
	return err
}

func (in *Interpreter) root(e *model.Expr) *closure {
	root := in.roots[e]
	if root == nil {
		root = in.newClosure(e, nil)
		in.roots[e] = root
	}
	return root
}

func (in *Interpreter) at(e *model.Expr) *site { return &site{in, e.Span} }

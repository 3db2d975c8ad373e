package eval

import (
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Step is one branch of Init or Next, followed to its end. It is valid only until the callback that
// it was given to returns: clone State to keep it. Different branches can reach the same state.
type Step struct {
	// Either State is set, or Error: an evaluation error or a failed Assert. Such a branch leads
	// nowhere, and the others go on.
	State value.State
	Error *source.Diagnostic

	root *closure
}

// Name is that of the last definition entered on the way through Next's disjunctions.
func (step Step) Name() string {
	if def := step.root.named.def; def != nil {
		return def.Name
	}
	return model.UnnamedAction
}

// Action is the step's name, with its arguments and place.
func (step Step) Action() behaviour.Action {
	call := step.root.named
	if call.def == nil {
		return behaviour.Action{Name: step.Name(), Span: step.root.span}
	}
	return behaviour.Action{Name: call.def.Name, Args: call.arguments(step.root.site), Span: call.def.Span, Comment: call.def.Comment}
}

type namedCall struct {
	def *model.Def
	env *cell
}

// arguments leaves out operators, and what has no value, such as Nat.
func (c namedCall) arguments(s *site) (values []value.Value) {
	for i, param := range c.def.Params {
		if arg := c.env.up(len(c.def.Params) - 1 - i); param.Arity == 0 {
			_ = s.try(func() { values = append(values, s.plain(s.force(arg, 1))) })
		}
	}
	return values
}

// An enumeration lists the branches of one action.
type enumeration struct {
	root   *closure
	mode   mode
	target value.State
	yield  func(Step) bool
	// skip counts the steps that an earlier pass, which caught no faults, has yielded.
	yielded, skip int
	stopped       bool
	// unsupported is the first branch that could not be followed.
	unsupported *source.Diagnostic
}

// Initial calls yield for each branch of init, until yield returns false.
func (in *Interpreter) Initial(init *model.Expr, yield func(Step) bool) error {
	return in.enumerate(enumeration{root: in.root(init), mode: initial, yield: yield}, nil)
}

// Successors calls yield for each branch of next out of a state, until yield returns false.
func (in *Interpreter) Successors(next *model.Expr, from value.State, yield func(Step) bool) error {
	return in.enumerate(enumeration{root: in.root(next), yield: yield}, from)
}

// Towards is Successors, or Initial if from is nil, for the branches that can lead to one state.
// It does not list the S of an `x' \in S`. The target may have nil for the variables that are free.
func (in *Interpreter) Towards(e *model.Expr, from, target value.State, yield func(Step) bool) error {
	s := enumeration{root: in.root(e), target: target, yield: yield}
	if from == nil {
		s.mode |= initial
	}
	return in.enumerate(s, from)
}

// enumerate first runs without catching faults, which are rare, and starts again if there is one.
func (in *Interpreter) enumerate(s enumeration, from value.State) error {
	state, named, pending, unassigned := in.blankState(), in.named, in.pending, in.unassigned
	now, next := from, state
	if s.mode&initial != 0 {
		now, next = state, nil
	}
	err := in.run(now, next, func() {
		in.search, in.named, in.pending, in.unassigned = &s, namedCall{}, in.emptyEnv, len(state)
		in.postpone(in.emitStep, nil)
		body := s.root.split(s.mode)
		if s.target != nil || in.try(func() { body(in.emptyEnv) }) != nil {
			clear(state)
			in.invalidate(s.mode)
			in.named, in.catching, s.skip = namedCall{}, true, s.yielded
			in.attempt(body, in.emptyEnv)
		}
		in.release(in.pending, in.emptyEnv)
	})
	clear(state)
	in.blankStates, in.named, in.pending, in.unassigned = append(in.blankStates, state), named, pending, unassigned
	if err == nil && !s.stopped && s.unsupported != nil {
		return s.unsupported
	}
	return err
}

// emitStep is the last continuation of a search.
func (in *Interpreter) emitStep(*cell) bool {
	s := in.search
	if in.unassigned > 0 {
		panic(in.incomplete())
	}
	if s.skip > 0 {
		s.skip--
		return false
	}
	s.yielded++
	return s.deliver(Step{State: in.building(s.mode), root: s.root})
}

func (s *enumeration) deliver(step Step) (stop bool) {
	s.stopped = s.stopped || !s.yield(step)
	return s.stopped
}

func (in *Interpreter) incomplete() fault {
	var missing []string
	for i, v := range in.building(in.search.mode) {
		if v == nil {
			missing = append(missing, in.variables[i].Name)
		}
	}
	action, hint := Step{root: in.search.root}.Action(), "Assign every variable, or list it as UNCHANGED."
	if in.search.mode&initial != 0 {
		action.Name, hint = "the initial predicate", "Give every variable a value, with = or \\in."
	}
	return (&site{in, action.Span}).fault(source.Evaluation, action.Name+" gives no value to "+strings.Join(missing, ", "), hint)
}

func (in *Interpreter) branch(body test, env *cell) bool {
	if in.catching {
		return in.attempt(body, env)
	}
	return body(env)
}

// attempt follows one branch, and reports a fault in it as a step of its own.
func (in *Interpreter) attempt(body test, env *cell) (stop bool) {
	s, named := in.search, in.named
	before := slices.Clone(in.building(s.mode))
	diagnostic := in.try(func() { stop = body(env) })
	if diagnostic == nil {
		return stop
	}
	copy(in.building(s.mode), before)
	in.invalidate(s.mode)
	switch {
	case diagnostic.Class != source.Unsupported:
		s.deliver(Step{Error: diagnostic, root: s.root})
	case s.target == nil && len(in.Witnesses) == 0:
		// Without the branch the list is of no use, and each further one may take as long to fail.
		panic(interruption{diagnostic})
	case s.unsupported == nil:
		s.unsupported = diagnostic
	}
	in.named = named
	return false
}

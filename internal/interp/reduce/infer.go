package reduce

import (
	"context"
	"math/bits"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Past these limits the inference gives up, and nothing is reduced.
const (
	maxVisits = 2_000_000
	maxCalls  = 400 // open at once
)

// variableSet is a set of variables. Those from lastVariable on share a bit, and always count as read.
type variableSet uint64

const lastVariable = 63

func variableBit(index int) variableSet { return 1 << min(index, lastVariable) }

// A form says what an expression is, once names are replaced by what they stand for.
type form uint8

const (
	computed form = iota
	plainVariable
	primedVariable
	variableTuple // nested tuples of plain variables
)

// effects are what evaluating an expression may do besides yielding a value.
type effects uint8

const (
	mayFail           effects = 1 << iota
	mayOverflow               // it has a sum that fails only after millions of steps
	lazy                      // the value may be a set that is not listed
	membershipMayFail         // a test for membership in it may fail
	choosesMember             // it has an x' \in S over interchangeable values
	filtersLazily             // such a test may fail in the condition of a set that is not cut from an interval
	ordersParts               // the value may consist of lazy sets, in the order of interchangeable values

	// ofSets are the effects that only a set has.
	ofSets = lazy | membershipMayFail | filtersLazily | ordersParts
)

// A fact is what is known of an expression in all reachable states.
type fact struct {
	shape *shape
	// reads has the variables that the value depends on, and assigns those that it may give a value to.
	reads, assigns variableSet
	effects        effects
	form           form
	variable       int
}

// A position says how the interpreter treats the formula that an expression is part of.
type position uint8

const (
	inProperty position = iota
	inInit
	inNext
)

// A hazard is a place where the order of values may matter.
type hazard struct {
	classes classSet
	span    source.Span
	// reason follows the text at span in a message.
	reason string
}

// An update is an `x' = e` of Next.
type update struct {
	variables variableSet
	// reads and effects are those of e.
	reads   variableSet
	effects effects
}

// inference is an abstract interpretation (Cousot and Cousot) of a model: it is repeated until the
// shapes of the variables and the summaries of the operators stop growing.
type inference struct {
	*lattice
	ctx       context.Context
	constants map[*model.Expr]value.Value
	literals  map[*model.Expr]*shape
	variables []*shape
	bindings  map[binding]*binding
	summaries map[application]*summary

	position             position
	round, visits, calls int
	// failure, once set, says why nothing is known.
	failure *hazard

	// read has the variables that something but an update depends on, and readAt the first such place.
	read   variableSet
	readAt [lastVariable + 1]source.Span
	// sources has, for each variable, those that its updates depend on. counted has those in sums that may overflow.
	sources [lastVariable + 1]variableSet
	updates map[*model.Expr]update
	counted variableSet
	// asserted is the conjunct of an invariant that is being visited.
	asserted *model.Expr
	// tests has the relations that, in some call, have no variable on their left.
	tests map[*model.Expr]bool

	// hazards rule a symmetry out. guards are those that a search can watch for.
	hazards []hazard
	guards  map[source.Span]guard
}

type guard struct {
	classes classSet
	op      model.Op
	// assigns says that some \A at this place assigns variables, so that it cannot be evaluated as a test.
	assigns bool
}

func infer(ctx context.Context, m *model.Model, roots []*model.Expr, constants map[*model.Expr]value.Value, classes [][]value.Value) *inference {
	n := &inference{lattice: newLattice(classes), ctx: ctx, constants: constants, literals: map[*model.Expr]*shape{},
		bindings: map[binding]*binding{}, summaries: map[application]*summary{}, read: 1 << lastVariable,
		updates: map[*model.Expr]update{}, tests: map[*model.Expr]bool{}, guards: map[source.Span]guard{}}
	for range m.Spec.Variables {
		n.variables = append(n.variables, n.none)
	}
	for n.grown = true; n.grown && n.failure == nil; {
		n.round, n.grown, n.hazards = n.round+1, false, nil
		n.position = inInit
		n.markRead(n.visit(m.Init, nil).reads, m.Init)
		n.position = inNext
		n.markRead(n.visit(m.Next, nil).reads, m.Next)
		n.position = inProperty
		for _, root := range roots {
			n.markRead(n.operand(root, nil).reads, root)
		}
		for _, invariant := range invariants(m) {
			n.invariant(invariant)
		}
		n.closeRecords()
	}
	return n
}

func (n *inference) giveUp(e *model.Expr, reason string) fact {
	if n.failure == nil {
		n.failure = &hazard{^classSet(0), e.Span, reason}
	}
	return fact{shape: n.none}
}

func (n *inference) ruleOut(classes classSet, e *model.Expr, reason string) {
	if classes != 0 {
		n.hazards = append(n.hazards, hazard{classes, e.Span, reason})
	}
}

// markRead notes that the value or the errors of e depend on the variables.
func (n *inference) markRead(variables variableSet, e *model.Expr) {
	for fresh := variables &^ n.read; fresh != 0; fresh &= fresh - 1 {
		n.readAt[bits.TrailingZeros64(uint64(fresh))] = e.Span
	}
	n.read |= variables
}

// operand visits e where it assigns nothing: an `x' = e` in it tests x'.
func (n *inference) operand(e *model.Expr, env *binding) fact {
	f := n.visit(e, env)
	n.mayCompare(f.assigns, e)
	f.assigns = 0
	return f
}

// mayCompare notes that what looks like an assignment to the variables in e may be a comparison.
func (n *inference) mayCompare(variables variableSet, e *model.Expr) {
	n.markRead(variables, e)
	for i := 0; variables != 0 && i < len(n.variables); i++ {
		if variables&variableBit(i) != 0 {
			n.ruleOut(n.orderedClash(n.variables[i], n.variables[i]), e, orderOfErrors)
		}
	}
}

func (n *inference) visit(e *model.Expr, env *binding) fact {
	if n.visits++; n.visits > maxVisits || n.calls > maxCalls || n.visits%1024 == 0 && n.ctx.Err() != nil {
		return n.giveUp(e, "is too large to analyse")
	}
	if n.tooDeep || n.failure != nil {
		return n.giveUp(e, "may nest values without bound")
	}
	if v := n.constant(e); v != nil {
		if n.literals[e] == nil {
			n.literals[e] = n.of(v)
		}
		return fact{shape: n.literals[e]}
	}
	switch e.Op {
	case model.Var:
		f := fact{shape: n.variables[e.Var.Index], reads: variableBit(e.Var.Index), form: plainVariable, variable: e.Var.Index}
		if n.position == inInit {
			f.effects = mayFail
		}
		return f
	case model.Ref:
		return n.reference(e, env)
	case model.Call:
		return n.call(e.Def, nil, e.Args, env)
	case model.Let:
		return n.visit(e.Args[0], n.bind(binding{outer: env, let: e}))
	case model.Forall, model.Exists, model.Choose, model.Filter, model.Image, model.Function:
		return n.binder(e, env)
	case model.Except:
		return n.except(e, env)
	case model.Fold:
		return n.fold(e, env)
	case model.Equal, model.In, model.Subseteq:
		return n.relation(e, env)
	case model.And, model.Or, model.Implies, model.If, model.Case:
		return n.conditional(e, env)
	case model.Prime, model.Unchanged, model.BoxAction, model.AngleAction, model.Enabled, model.Assert:
		return n.step(e, env)
	default:
		return n.strict(e, env)
	}
}

// constant is the value of e, if that is known.
func (n *inference) constant(e *model.Expr) value.Value {
	if !e.Closed {
		return nil
	}
	return n.constants[e]
}

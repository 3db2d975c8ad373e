package assemble

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/fathom/fathom/encode/internal/partial"
	"github.com/fathom/fathom/encode/internal/sym"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// An induction is never widened, so it unfolds recursion further from the start.
const inductionUnfolding = 32

// defaultMaxSize is encoded.InductionOptions.MaxSize unless the user sets it.
const defaultMaxSize = 4

// A suggested range is shown only if it is at most this long.
const longestSuggestion = 200

// An induction needs no layout: the state after a step is never stored.
type induction struct {
	*partial.Evaluator
	conjuncts []model.Named
	before    *partial.State
	// assumed is the candidate in the state before, and unsure is where that cannot be told.
	assumed, unsure term.Term
	result          encoded.Induction
}

// Induction encodes the obligations of a candidate invariant.
func Induction(ctx context.Context, m *model.Model, conjuncts, implied []model.Named, options ...encoded.InductionOptions) (*encoded.Induction, error) {
	if len(conjuncts) == 0 { // the errors of a step go with the first conjunct
		conjuncts = []model.Named{{Name: "TRUE", Expr: model.Constant(value.Bool(true), m.Init.Span)}}
	}
	n := &induction{Evaluator: partial.New(ctx, m.Spec, partial.Constants{}), conjuncts: conjuncts}
	n.Unfolding, n.result.Graph = inductionUnfolding, n.Graph
	maxSize, limits := defaultMaxSize, m.Constraints
	for _, o := range options {
		maxSize = cmp.Or(o.MaxSize, maxSize)
	}
	if len(implied) > 0 {
		limits = nil // an implication does not assume the constraints
	}
	if err := partial.Guarded(func() { n.assume(limits, maxSize) }); err != nil {
		return nil, err
	}
	if slices.Contains(n.before.Values, nil) {
		return nil, unconstrained(ctx, m, conjuncts[0].Expr.Span, n.before)
	}
	var start partial.Step
	err := partial.Guarded(func() {
		start = n.Initial(m.Init)
		n.preserve("", []partial.Step{start}, nil, term.True, term.False)
		n.preserveByActions(m)
		for i, predicate := range implied {
			holds, faults := n.Holds(predicate.Expr, n.before, nil)
			n.result.Implied, n.result.Inexact = append(n.result.Implied, n.truth(holds, faults)), n.Graph.Or(n.result.Inexact, faults.Escape)
			cases := []encoded.Failure{n.failure(n.assumed, holds, faults, n.before), n.doubt(n.unsure)}
			n.result.Obligations = append(n.result.Obligations, encoded.Obligation{Conjunct: -1, Implied: i, Cases: cases})
		}
	})
	n.result.Refusals, n.result.Before, n.result.Assumed = n.Refusals, n.symbolic(n.before), n.assumed
	n.result.Smaller = func(open, magnitude int, initially bool) term.Term {
		branches, some := []partial.Branch{{Guard: term.True, State: n.before}}, term.False
		if initially {
			branches = start.Branches
		}
		for _, branch := range branches {
			v := branch.State.Values[m.Spec.Open[open].Variable.Index]
			some = n.Graph.Or(some, n.Graph.All(branch.Guard, n.IsInteger(v), n.LessEqual(n.Number(-magnitude), v), n.LessEqual(v, n.Number(magnitude))))
		}
		return some
	}
	return &n.result, err
}

func expressions(list []model.Named) []*model.Expr {
	exprs := make([]*model.Expr, len(list))
	for i, named := range list {
		exprs[i] = named.Expr
	}
	return exprs
}

func (n *induction) truth(holds term.Term, faults sym.Faults) term.Term {
	return n.Graph.And(holds, n.Sound(faults))
}

func (n *induction) symbolic(state *partial.State) encoded.SymbolicState {
	return encoded.SymbolicState{
		Decode: func(valuation term.Valuation) value.State { return concrete(state, valuation) },
		Is: func(wanted value.State) (term.Term, error) {
			same := term.True
			err := partial.Guarded(func() {
				n.Capture(func() {
					for i, v := range state.Values {
						same = n.Graph.And(same, n.Same(v, n.Of(wanted[i])))
					}
				})
			})
			return same, err
		},
	}
}

func (n *induction) assume(limits []model.Named, maxSize int) {
	arbitrary := n.Arbitrary(expressions(n.conjuncts), expressions(limits), maxSize)
	n.before, n.result.Bounded = arbitrary.State, arbitrary.Bounded
	holds, faults := holdAll(n.Evaluator, n.conjuncts, n.before, nil)
	listing := n.force(n.before)
	n.assumed = n.Graph.And(arbitrary.Possible, holds)
	n.unsure = n.Graph.Or(n.Sound(arbitrary.Faults).Not(), n.Graph.And(arbitrary.Possible, n.Graph.Or(faults.Escape, listing.Escape)))
	n.result.Inexact = n.unsure
}

// force makes a state ready to be decoded.
func (n *induction) force(state *partial.State) sym.Faults {
	return n.Capture(func() {
		for _, v := range state.Values {
			n.Force(v)
		}
	})
}

func (n *induction) preserveByActions(m *model.Model) {
	inside, faults := holdAll(n.Evaluator, m.Constraints, n.before, nil)
	unsure := n.Graph.Or(n.unsure, n.Graph.And(n.assumed, n.Sound(faults).Not()))
	names, steps := model.ActionNames(m.Next), map[string][]partial.Step{}
	for _, step := range n.Steps(m.Next, n.before) {
		if steps[step.Name] = append(steps[step.Name], step); !slices.Contains(names, step.Name) {
			names = append(names, step.Name)
		}
	}
	for _, name := range names {
		n.preserve(name, steps[name], []*partial.State{n.before}, n.Graph.And(n.assumed, inside), unsure)
	}
}

// preserve adds one obligation for each conjunct: that it holds after the steps.
func (n *induction) preserve(action string, steps []partial.Step, from []*partial.State, assumed, unsure term.Term) {
	g, obligations := n.Graph, make([]encoded.Obligation, len(n.conjuncts))
	for i := range obligations {
		obligations[i] = encoded.Obligation{Conjunct: i, Action: action, Implied: -1, Cases: []encoded.Failure{n.doubt(unsure)}}
	}
	for _, step := range steps {
		// A step that fails is reported once, and one that cannot be encoded casts doubt on all.
		obligations[0].Cases = append(obligations[0].Cases, n.failure(assumed, term.True, step.Faults, from...))
		escape := step.Faults.Escape
		for _, branch := range step.Branches {
			escape = g.Or(escape, g.And(branch.Guard, n.force(branch.State).Escape))
			earlier := term.True
			taken := encoded.Branch{Action: action, Guard: branch.Guard, After: n.symbolic(branch.State)}
			for i, conjunct := range n.conjuncts {
				holds, faults := n.Holds(conjunct.Expr, branch.State, nil)
				failure := n.failure(g.And(assumed, branch.Guard), holds, faults, append(slices.Clip(from), branch.State)...)
				// A conjunct need only make sense where those before it hold.
				failure.Error, earlier = g.And(failure.Error, earlier), g.All(earlier, holds, n.Sound(faults))
				obligations[i].Cases = append(obligations[i].Cases, failure)
				taken.Conjuncts = append(taken.Conjuncts, n.truth(holds, faults))
				n.result.Inexact = g.Or(n.result.Inexact, g.And(branch.Guard, faults.Escape))
			}
			if action != "" {
				n.result.Branches = append(n.result.Branches, taken)
			}
		}
		n.result.Inexact = g.Or(n.result.Inexact, escape)
		for i := range obligations {
			obligations[i].Cases[0].Escape = g.Or(obligations[i].Cases[0].Escape, g.And(assumed, escape))
		}
	}
	n.result.Obligations = append(n.result.Obligations, obligations...)
}

func (n *induction) doubt(condition term.Term) encoded.Failure {
	return n.failure(condition, term.True, sym.Faults{Escape: term.True})
}

func (n *induction) failure(assumed, holds term.Term, faults sym.Faults, states ...*partial.State) encoded.Failure {
	broken := n.Graph.All(holds.Not(), n.Sound(faults), assumed)
	faults = n.Restrict(faults, assumed)
	return encoded.Failure{Broken: broken, Error: faults.Error, Escape: faults.Escape, States: func(valuation term.Valuation) []value.State {
		decoded := make([]value.State, len(states))
		for i, state := range states {
			decoded[i] = concrete(state, valuation)
		}
		return decoded
	}}
}

// unconstrained names the variables without a range, and suggests one from the reachable states.
func unconstrained(ctx context.Context, m *model.Model, at source.Span, state *partial.State) error {
	names := variableNames(m.Spec)
	var guessed []string
	if d, err := guess(ctx, m, encoded.Options{Unbounded: true}); err == nil {
		guessed = d.layout.Shapes(names)
	}
	var diagnostics source.Diagnostics
	for i, name := range names {
		if state.Values[i] != nil {
			continue
		}
		hint := fmt.Sprintf(`Add a conjunct %s \in S, where S is the set of its values.`, name)
		if guessed != nil && len(guessed[i]) <= longestSuggestion {
			hint = "Add a conjunct such as: " + guessed[i]
		}
		diagnostics = append(diagnostics, &source.Diagnostic{
			Class: source.Unsupported, Span: at, Hint: hint,
			Message: fmt.Sprintf("the candidate does not say which values the variable %s can have", name),
		})
	}
	return diagnostics
}

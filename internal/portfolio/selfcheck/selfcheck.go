// Package selfcheck compares an encoding with the interpreter on a sample of reachable states: their
// successors, the names of the actions, the constraint, and the value of each property. A fault in the
// encoder that adds a behaviour fails a replay; this is for the faults that lose one.
package selfcheck

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// These keep the comparison to a few percent of the encoding. Evaluating a gate is some hundred times
// cheaper than building it, and the interpreter takes about as long for a state as the encoder for a hundred gates.
const (
	gatesPerState        = 2000
	minStates, maxStates = 4, 16
	maxSteps             = 48
)

// Compare returns the states that it tried, as the circuit has them. Its error is the context's, or
// a diagnostic of class Internal.
func Compare(ctx context.Context, m *model.Model, encoding *encoded.Model, samples []value.State) ([]system.State, error) {
	sys := encoding.System
	c := &comparison{Judge: replay.NewJudge(ctx, m), model: m, encoding: encoding}
	if err := c.steps(nil, nil, newLanes(sys, sys.Starts)); err != nil {
		return nil, err
	}
	var tried []system.State
	count, lanes := min(max(sys.Graph.Len()/gatesPerState, minStates), maxStates, len(samples)), newLanes(sys, sys.Actions)
	for i := range count {
		// The last samples are the deepest.
		state := samples[len(samples)-1-i*len(samples)/count]
		bits, fits := encoding.Encode(state)
		if !fits {
			continue
		}
		if err := c.state(state, bits, lanes); err != nil {
			return nil, err
		}
		if inside, _ := c.Inside(state); inside {
			tried = append(tried, bits)
		}
	}
	return tried, ctx.Err()
}

// Refutes reports whether a clause of an invariant is false in one of the reachable states.
func Refutes(sys *system.System, states []system.State, invariant []engine.Clause) bool {
	return slices.ContainsFunc(states, func(state system.State) bool {
		now := sys.Valuation(state, system.Action{}, nil)
		return slices.ContainsFunc(invariant, func(clause engine.Clause) bool { return !slices.ContainsFunc(clause, now.Holds) })
	})
}

type comparison struct {
	*replay.Judge
	model    *model.Model
	encoding *encoded.Model
}

func (c *comparison) state(state value.State, bits system.State, lanes *lanes) error {
	now := c.encoding.System.Valuation(bits, system.Action{}, nil)
	if decoded := c.encoding.Decode(bits); !decoded.Equal(state) {
		return c.differ(state, "the circuit's bits mean %s", c.show(decoded))
	}
	if now.Holds(c.encoding.Escape.State) {
		return nil
	}
	inside, err := c.Inside(state)
	if err == nil && inside != now.Holds(c.encoding.System.Constraint) {
		return c.differ(state, "the constraints are %v only for the interpreter", inside)
	}
	if err := c.properties(state, now); err != nil || !inside {
		return err
	}
	return c.steps(state, bits, lanes)
}

func (c *comparison) properties(state value.State, now term.Valuation) error {
	for i, p := range c.model.Properties {
		if p.LastAction != "" || p.Kind != model.Invariant && p.Kind != model.Deadlock {
			continue
		}
		if broken, err := c.Breaks(p, nil, state); err == nil && broken != now.Holds(c.encoding.Goals[i].State) {
			return c.differ(state, "%s is %v only for the interpreter", p.Name, !broken)
		}
		if p.Always == nil {
			continue
		}
		if _, err := c.Holds(p.Always, state, nil); replay.Fault(err) != nil && c.errors() != nil && !now.Holds(c.errors().State) {
			return c.differ(state, "only the interpreter fails to evaluate %s", p.Name)
		}
	}
	return nil
}

// errors is the goal of an evaluation error, or nil if none is asked for.
func (c *comparison) errors() *system.Goal {
	if i := c.model.ErrorProperty(); i >= 0 {
		return &c.encoding.Goals[i]
	}
	return nil
}

// atoms compares the atoms of the liveness properties and the fairness conditions on one step.
func (c *comparison) atoms(from, to value.State, before, after system.State) error {
	sys, assignment := c.encoding.System, map[term.Term]int64{}
	for i, v := range sys.Vars {
		assignment[v.Now], assignment[v.Next] = before[i], after[i]
	}
	step := sys.Graph.Valuation(assignment)
	for i, p := range c.model.Properties {
		if p.Kind != model.Liveness || c.encoding.Lassos[i] == nil {
			continue
		}
		// The circuit's formula has the same atoms in the same order, and then perhaps one that says that they have values.
		written, terms := atomsOf(ltl.Violation(p.Formula, c.model.Fairness)), atomsOf(c.encoding.Lassos[i])
		if len(terms) > len(written) && !step.Holds(terms[len(terms)-1].Atom) {
			continue
		}
		for k, leaf := range written[:min(len(written), len(terms))] {
			if holds, err := c.Holds(leaf.Atom, from, to); err == nil && holds != step.Holds(terms[k].Atom) {
				return c.differ(from, "on the step to %s, %s is %v only for the interpreter", c.show(to), leaf.Atom.Span.Text(), holds)
			}
		}
	}
	return nil
}

// atomsOf keeps equal atoms apart, unlike ltl.Atoms: different expressions may be encoded as one term.
func atomsOf[A comparable](f *ltl.Formula[A]) []*ltl.Formula[A] {
	return ltl.Subformulas([]*ltl.Formula[A]{f}, ltl.Atom)
}

func (c *comparison) differ(state value.State, format string, args ...any) error {
	where := "among the initial states"
	if state != nil {
		where = "in the state " + c.show(state)
	}
	return &source.Diagnostic{
		Class: source.Internal, Span: c.model.Next.Span,
		Message: "the circuit and the interpreter differ " + where + ": " + fmt.Sprintf(format, args...),
		Hint:    "This is a fault in fathom. Please report it with the spec and the config; --engine explore does without the circuit.",
	}
}

func (c *comparison) show(state value.State) string {
	conjuncts := make([]string, len(state))
	for i, v := range state {
		conjuncts[i] = fmt.Sprint(c.model.Spec.Variables[i].Name, " = ", v)
	}
	return strings.Join(conjuncts, ` /\ `)
}

package walk

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A node is a state with the behaviour that leads to it.
type node struct {
	state  compact.State
	parent *node
	depth  int
	// action is the index of the name of the last step, and used has a bit for that of each step.
	action int
	used   uint64
	// profiles holds the value of each of stepper.profiles.
	profiles []intern.ID
}

func (n *node) child(action int, state compact.State) *node {
	return &node{state: state, parent: n, depth: n.depth + 1, action: action, used: n.used | 1<<(action%64)}
}

func (n *node) path() []*node {
	var path []*node
	for ; n != nil; n = n.parent {
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}

// previous is the state before the last step; nil if there is none.
func (n *node) previous() compact.State {
	if n.parent == nil {
		return nil
	}
	return n.parent.state
}

func (n *node) changed() compact.Variables { return compact.Changed(n.previous(), n.state) }

// A stepper evaluates a model on nodes.
type stepper struct {
	*compact.Machine
	model   *model.Model
	program *compact.Program
	names   []string

	// errorProperty is the index of the property about errors, or -1.
	errorProperty int
	profiles      []*compact.Formula
}

func newStepper(ctx context.Context, m *model.Model, pool *arena.Pool, options Options) (*stepper, error) {
	var profiles []*model.Expr
	for _, p := range m.Properties {
		if p.Always != nil && p.LastAction == "" && p.Always.Effects == 0 {
			profiles = append(profiles, profileOf(p.Always))
		}
	}
	program, err := compact.New(ctx, m, pool, compact.Options{Machines: 1, Formulas: profiles, Without: options.Without})
	if err != nil {
		return nil, err
	}
	s := &stepper{Machine: program.Machines[0], model: m, program: program, names: model.ActionNames(m.Next), profiles: program.Formulas}
	s.Interpreter.Host = options.Host
	s.errorProperty = m.ErrorProperty()
	return s, nil
}

// at tells TLCGet where the walk is.
func (s *stepper) at(n *node) {
	if progress := s.Interpreter.Progress; progress != nil {
		progress.Level, progress.Behaviour = n.depth+1, func() []value.State { return s.claim(n).States }
	}
}

func (s *stepper) admits(n *node) (bool, error) {
	return s.Admits(n.previous(), n.state, compact.AllVariables)
}

// breaks reports whether a state, or the step into it, is the first of its behaviour to violate an
// invariant or an action property.
func (s *stepper) breaks(property int, n *node) (bool, error) {
	p := s.model.Properties[property]
	if !s.endsWith(p, n) || p.Kind != model.Invariant && p.Kind != model.ActionProperty {
		return false, nil
	}
	if replay.AsksForAction(p) {
		return n.parent != nil, nil
	}
	broken, err := s.violates(property, n)
	for earlier := n.parent; broken && p.LastAction != "" && earlier != nil; earlier = earlier.parent {
		if before, _ := s.violates(property, earlier); before {
			return false, nil
		}
	}
	return broken, err
}

// violates skips an invariant that the last step cannot have changed.
func (s *stepper) violates(property int, n *node) (bool, error) {
	p := &s.program.Properties[property]
	var err error
	holds := true
	switch {
	case p.Always != nil && (n.parent == nil || p.Always.Reads&n.changed() != 0):
		holds, err = s.Holds(p.Always, n.state, nil)
	case p.Initially != nil && n.parent == nil:
		holds, err = s.Holds(p.Initially, n.state, nil)
	case p.Step != nil && n.parent != nil:
		holds, err = s.Holds(p.Step, n.parent.state, n.state)
	}
	return !holds && err == nil, err
}

func (s *stepper) endsWith(p model.Property, n *node) bool {
	return p.LastAction == "" || n.parent != nil && s.names[n.action] == p.LastAction
}

// profile fills in the node's profiles. One that cannot be evaluated is None.
func (s *stepper) profile(n *node) {
	changed := n.changed()
	n.profiles = make([]intern.ID, len(s.profiles))
	for i, profile := range s.profiles {
		if n.parent != nil && n.parent.profiles != nil && profile.Reads&changed == 0 {
			n.profiles[i] = n.parent.profiles[i]
		} else {
			n.profiles[i], _ = s.Value(profile, n.state, nil)
		}
	}
}

// processOf guesses which process takes a step: the first position at which it changes a function. It
// reports false for a step that changes nothing.
func (s *stepper) processOf(from, to compact.State) (process int, moves bool) {
	for i, before := range from {
		after := to[i]
		if after == before {
			continue
		}
		if s.IsFunction(before) && s.IsFunction(after) && s.Keys(before) == s.Keys(after) && len(s.Items(before)) == len(s.Items(after)) {
			for k, item := range s.Items(after) {
				if !s.same(s.Items(before)[k], item) {
					return k + 1, true
				}
			}
		} else {
			moves = moves || !s.same(before, after)
		}
	}
	return 0, moves
}

func (s *stepper) same(kept, other intern.ID) bool {
	return kept == other || s.IsTemporary(other) && s.Keep(other) == kept
}

func (s *stepper) claim(n *node) (claim replay.Claim) {
	for _, step := range n.path() {
		if claim.States = append(claim.States, s.ExportAll(step.state)); step.parent != nil {
			claim.Actions = append(claim.Actions, s.names[step.action])
		}
	}
	return claim
}

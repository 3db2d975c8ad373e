package model

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/source"
)

// UnnamedAction names a step that enters no definition.
const UnnamedAction = "Next"

// Action is a part of Next that TLC does not split further, with the definition that names its steps.
type Action struct {
	// Index is the action's place in Actions, and so its identity.
	Index int
	Name  string
	Span  source.Span // of the name
	Body  *Expr       // not closed
	Lets  []*Def      // the LET definitions on the way to Body
}

// Part is a node of Next as Split has taken it apart. An evaluator follows the Parts, binding names
// as Expr does, and decides nothing about actions itself.
type Part struct {
	Expr *Expr
	// Action is set on a leaf, whose Expr is its Body.
	Action *Action
	// Callee is set if Expr applies a definition. The one Part is then its body.
	Callee *Def
	// Parts are otherwise the Args of a disjunction, an \E, a LET or a conjunction of one.
	Parts []*Part
}

// Names reports whether the steps below this part take the name and the arguments of its Callee,
// unless a later part names them.
func (p *Part) Names() bool { return p.Callee != nil && !p.Callee.Substitution }

// Split takes Next apart through disjunctions, \E, LET and definitions. A recursive definition names its
// steps, and is not split further. A definition that is used several times has the same Parts each time.
func Split(next *Expr) (*Part, []Action) {
	s := splitter{lets: map[*Local]*Def{}, entered: map[entry]*Part{}}
	root := s.split(Action{Name: UnnamedAction, Span: next.Span, Body: next})
	return root, s.actions
}

// Actions lists the leaves of Split.
func Actions(next *Expr) []Action {
	_, actions := Split(next)
	return actions
}

// ActionNames lists the names that the steps of Next can have, in the order of the text.
func ActionNames(next *Expr) []string {
	var names []string
	for _, action := range Actions(next) {
		if !slices.Contains(names, action.Name) {
			names = append(names, action.Name)
		}
	}
	return names
}

type splitter struct {
	lets    map[*Local]*Def
	entered map[entry]*Part
	actions []Action
}

type entry struct {
	def  *Def
	name string
}

func (s *splitter) split(action Action) *Part {
	e := action.Body
	part := &Part{Expr: e, Callee: e.Callee(s.lets)}
	switch {
	case e.Effects&Random != 0 && !e.DrawsOnlyInParts():
		return s.leaf(action)
	case part.Callee != nil:
		part.Parts = []*Part{s.enter(part.Callee, action)}
	case e.Op == Or, e.Op == Exists, e.Op == Let, e.Op == And && len(e.Args) == 1:
		for _, def := range e.Defs {
			s.lets[def.Local] = def
		}
		action.Lets = slices.Concat(action.Lets, e.Defs)
		for _, action.Body = range e.Args {
			part.Parts = append(part.Parts, s.split(action))
		}
	default:
		return s.leaf(action)
	}
	return part
}

func (s *splitter) enter(def *Def, action Action) *Part {
	if action.Body = def.Body; !def.Substitution {
		action.Name, action.Span = def.Name, def.Span
	}
	key := entry{def, action.Name}
	switch {
	case s.entered[key] != nil:
	case def.Recursive:
		s.entered[key] = s.leaf(action)
	default:
		s.entered[key] = s.split(action)
	}
	return s.entered[key]
}

func (s *splitter) leaf(action Action) *Part {
	action.Index = len(s.actions)
	s.actions = append(s.actions, action)
	return &Part{Expr: action.Body, Action: &action}
}

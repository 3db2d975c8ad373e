package model

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/source"
)

// UnnamedAction names a step that enters no definition.
const UnnamedAction = "Next"

// Action is a part of Next that TLC does not split further, with the definition that names its steps.
type Action struct {
	Name string
	Span source.Span // of the name
	Body *Expr       // not closed
	Lets []*Def      // the LET definitions on the way to Body
}

// Actions splits Next through disjunctions, \E, LET and definitions. It lists the parts of a
// definition once, however often that is used.
func Actions(next *Expr) []Action {
	s := splitter{lets: map[*Local]*Def{}, entered: map[entry]bool{}}
	s.split(Action{Name: UnnamedAction, Span: next.Span, Body: next})
	return s.actions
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
	entered map[entry]bool
	actions []Action
}

type entry struct {
	def  *Def
	name string
}

func (s *splitter) split(action Action) {
	switch e := action.Body; {
	case e.Callee(s.lets) != nil:
		s.enter(e.Callee(s.lets), action)
	case e.Op == Or, e.Op == Exists, e.Op == Let, e.Op == And && len(e.Args) == 1:
		for _, def := range e.Defs {
			s.lets[def.Local] = def
		}
		action.Lets = slices.Concat(action.Lets, e.Defs)
		for _, action.Body = range e.Args {
			s.split(action)
		}
	default:
		s.actions = append(s.actions, action)
	}
}

func (s *splitter) enter(def *Def, action Action) {
	if action.Body = def.Body; !def.Substitution {
		action.Name, action.Span = def.Name, def.Span
	}
	if key := (entry{def, action.Name}); !s.entered[key] {
		s.entered[key] = true
		s.split(action)
	}
}

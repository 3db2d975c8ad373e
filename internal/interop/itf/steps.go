package itf

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// The variables that `quint run --mbt` adds to each state, and the action that it names in the first.
const (
	actionTaken   = "mbt::actionTaken"
	nondetPicks   = "mbt::nondetPicks"
	initialAction = "init"
)

// Behaviours yields each trace, with its index, in the shape that Quint's model-based testing tools
// read. Each state names the action that led to it, and has an option for every parameter of any
// action: Some argument, or None. A variable or a parameter has one form in all of the traces.
func Behaviours(spec *model.Spec, traces ...*behaviour.Trace) iter.Seq2[int, json.RawMessage] {
	return func(yield func(int, json.RawMessage) bool) {
		forms, picks := variableForms(spec, traces...), newPicks(spec, traces)
		for i, trace := range traces {
			w := writer{spec: spec, forms: forms, picks: picks}
			if !yield(i, w.trace(trace)) {
				return
			}
		}
	}
}

// picks knows the parameters of the actions.
type picks struct {
	// definitions go by the place of their names.
	definitions map[source.Span]*model.Def
	forms       map[string]*form
	names       []string
}

func newPicks(spec *model.Spec, traces []*behaviour.Trace) *picks {
	p := &picks{definitions: map[source.Span]*model.Def{}, forms: map[string]*form{}}
	for _, e := range model.Reachable(spec.Specification, spec.Next) {
		for _, def := range e.Defs {
			p.definitions[def.Span] = def
		}
		if e.Op == model.Call {
			p.definitions[e.Def.Span] = e.Def
		}
	}
	values := map[string][]value.Value{}
	for _, trace := range traces {
		for _, action := range trace.Actions {
			for name, v := range p.arguments(action) {
				values[name] = append(values[name], v)
			}
		}
	}
	p.names = slices.Sorted(maps.Keys(values))
	for _, name := range p.names {
		p.forms[name] = formOf(values[name])
	}
	return p
}

// arguments numbers those whose parameters cannot be told.
func (p *picks) arguments(action behaviour.Action) map[string]value.Value {
	named, def := map[string]value.Value{}, p.definitions[action.Span]
	for i, v := range action.Args {
		if def != nil && len(def.Params) == len(action.Args) && named[def.Params[i].Name] == nil {
			named[def.Params[i].Name] = v
		} else {
			named[fmt.Sprint("arg", i+1)] = v
		}
	}
	return named
}

// step writes the action that led to the state with this index.
func (w *writer) step(trace *behaviour.Trace, index int) {
	action := behaviour.Action{Name: initialAction}
	if index > 0 {
		action = trace.Actions[index-1]
	}
	w.WriteString(",")
	w.key(actionTaken)
	w.text(action.Name)
	w.WriteString(",")
	w.key(nondetPicks)
	arguments := w.picks.arguments(action)
	w.enclosed("{", "}", len(w.picks.names), func(i int) {
		name := w.picks.names[i]
		if w.key(name); arguments[name] != nil {
			w.variant("Some", arguments[name], w.picks.forms[name])
		} else {
			w.variant("None", value.NewTuple(), &form{notation: asTuple})
		}
	})
}

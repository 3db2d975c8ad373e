// Package resulttest makes results by hand, for the tests of the packages that show them.
package resulttest

import (
	"strings"
	"time"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Hostile is text that means something in HTML, XML, Mermaid, DOT, Markdown, a GitHub log or a terminal.
const Hostile = "</script></style><img src=x onerror=alert(1)>]]>&amp;\"'|`%0A\\\n::error::x\x1b[31m\u202e"

// Sample is a result with a violated invariant, a lasso, a bounded pass and a warning. The text
// stands wherever the user's own can.
func Sample(text string) *result.Result {
	file := source.NewFile("dir/Lock.tla", "Take(p) == owner' = p\nSafe ==\tlog # "+text)
	at := func(word string) source.Span {
		start := strings.Index(file.Text, word)
		return source.Span{File: file, Start: start, End: start + len(word)}
	}
	names := value.NewNames()
	a, b, said := names.Model("a"), names.Model("b"), names.String(text)
	take := func(p value.Value) behaviour.Action {
		return behaviour.Action{Name: "Take", Args: []value.Value{p}, Span: at("Take"), Comment: text}
	}
	states := []value.State{{value.Int(0), value.NewSet()}, {a, value.NewSet()}, {b, value.NewSet(said)}}
	actions := []behaviour.Action{take(a), take(b)}
	reason := behaviour.Reason{Span: at("log # " + text), Bindings: []behaviour.Binding{{Name: "p", Value: said}}}
	loop := &behaviour.Loop{To: 1, Action: &actions[0], Never: []string{text}, Fairness: []behaviour.Fairness{{Condition: "WF_vars(Take(b))", Taken: true, At: 1}}}
	return &result.Result{
		Command: "check", Elapsed: 1500 * time.Millisecond, Notes: []string{text},
		Spec: &model.Spec{Name: "Lock", Path: file.Path, Names: names, Variables: []*model.Variable{{Name: "owner"}, {Name: "log", Index: 1}}},
		Properties: []result.Property{
			{Name: "Safe", Kind: model.Invariant, Span: at("Safe"), Status: result.Violated, Engine: "bmc",
				Trace: &behaviour.Trace{States: states, Actions: actions, Shortest: true, Reasons: []behaviour.Reason{reason}}},
			{Name: "Live", Kind: model.Liveness, Status: result.Violated, Trace: &behaviour.Trace{States: states, Actions: actions, Loop: loop}},
			{Name: "deadlock", Kind: model.Deadlock, Status: result.Bounded, Depth: 20, Engine: "ic3"},
		},
		Warnings: []result.Warning{{Warning: source.Warning{Code: "dead-action", Span: at("log"), Message: text}}},
	}
}

// Package lint finds likely mistakes by reading a model, without running it.
package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Contradictions finds the actions that assign a variable twice, or assign it and also leave it
// UNCHANGED. TLC reads the second as a test, so the action is silently disabled unless both agree.
//
// Two updates that are both conditional are not reported, as their conditions may exclude each other.
func Contradictions(m *model.Model) []source.Warning {
	if m.Next == nil {
		return nil
	}
	l := linter{lets: map[*model.Local]*model.Def{}, known: map[*model.Def]effects{}, reported: map[source.Span]bool{}}
	l.effectsOf(m.Next, model.UnnamedAction)
	return l.warnings
}

// effect is what the branches of an action do to one variable. Each field is one example, or nil.
type effect struct {
	assigns, chooses, keeps *model.Expr // x' = e, x' \in S, UNCHANGED x
	always                  bool        // every branch does one of these
}

type effects map[*model.Variable]effect

type linter struct {
	lets     map[*model.Local]*model.Def
	known    map[*model.Def]effects
	reported map[source.Span]bool
	warnings []source.Warning
}

// effectsOf reads e, which is part of the definition named owner.
func (l *linter) effectsOf(e *model.Expr, owner string) effects {
	for _, def := range e.Defs {
		l.lets[def.Local] = def
	}
	switch e.Op {
	case model.Call, model.Ref:
		return l.ofDefinition(e.Callee(l.lets))
	case model.Let, model.Exists, model.AngleAction:
		return l.effectsOf(e.Args[0], owner)
	case model.And:
		return l.conjunction(e.Args, owner)
	case model.Or:
		return l.alternatives(e.Args, owner)
	case model.If:
		return l.alternatives(e.Args[1:], owner)
	case model.Case:
		return l.alternatives(arms(e), owner)
	case model.Implies, model.Forall:
		return either(l.effectsOf(e.Args[len(e.Args)-1], owner), nil)
	case model.Unchanged:
		return l.kept(e.Args[0], e)
	case model.Equal, model.In:
		return l.assignment(e)
	default:
		return nil
	}
}

func arms(cases *model.Expr) []*model.Expr {
	var found []*model.Expr
	for pair := range slices.Chunk(cases.Args, 2) {
		found = append(found, pair[len(pair)-1])
	}
	return found
}

func (l *linter) ofDefinition(def *model.Def) effects {
	if def == nil || def.Recursive || def.Body.Level < model.ActionLevel {
		return nil
	}
	if _, done := l.known[def]; !done {
		l.known[def] = l.effectsOf(def.Body, def.Name)
	}
	return l.known[def]
}

// unfolded sees through the definitions that only give e a name.
func (l *linter) unfolded(e *model.Expr) *model.Expr {
	for e.Op == model.Call || e.Op == model.Ref {
		def := e.Callee(l.lets)
		if def == nil || def.Recursive {
			break
		}
		e = def.Body
	}
	return e
}

func (l *linter) kept(e, statement *model.Expr) effects {
	switch e = l.unfolded(e); e.Op {
	case model.Var:
		return effects{e.Var: {keeps: statement, always: true}}
	case model.Tuple:
		all := effects{}
		for _, part := range e.Args {
			maps.Copy(all, l.kept(part, statement))
		}
		return all
	default:
		return nil
	}
}

func (l *linter) assignment(e *model.Expr) effects {
	if e.Args[0].Op != model.Prime {
		return nil
	}
	switch target := l.unfolded(e.Args[0].Args[0]).Var; {
	case target == nil:
		return nil
	case e.Op == model.In:
		return effects{target: {chooses: e, always: true}}
	case e.Args[1].Var == target:
		return effects{target: {keeps: e, always: true}}
	default:
		return effects{target: {assigns: e, always: true}}
	}
}

func (l *linter) alternatives(branches []*model.Expr, owner string) effects {
	all := l.effectsOf(branches[0], owner)
	for _, branch := range branches[1:] {
		all = either(all, l.effectsOf(branch, owner))
	}
	return all
}

func either(a, b effects) effects {
	all := effects{}
	for _, side := range []effects{a, b} {
		for v := range side {
			all[v] = a[v].merged(b[v], a[v].always && b[v].always)
		}
	}
	return all
}

func (a effect) merged(b effect, always bool) effect {
	return effect{cmp.Or(a.assigns, b.assigns), cmp.Or(a.chooses, b.chooses), cmp.Or(a.keeps, b.keeps), always}
}

func (l *linter) conjunction(conjuncts []*model.Expr, owner string) effects {
	all := effects{}
	for _, conjunct := range conjuncts {
		next := l.effectsOf(conjunct, owner)
		for _, v := range slices.SortedFunc(maps.Keys(next), func(a, b *model.Variable) int { return a.Index - b.Index }) {
			always := all[v].always || next[v].always
			if always {
				l.compare(owner, v, all[v], next[v])
			}
			all[v] = all[v].merged(next[v], always)
		}
	}
	return all
}

// compare lets a later x' \in S pass, which is the usual way to filter an assignment.
func (l *linter) compare(owner string, v *model.Variable, first, second effect) {
	const alsoKeeps = "%s assigns %s (line %d) and also leaves it unchanged (line %d), so it is disabled whenever the value would change"
	switch changes := cmp.Or(first.assigns, first.chooses); {
	case l.testsAgainstLog(first.assigns, second), l.testsAgainstLog(second.assigns, first):
	case changes != nil && second.keeps != nil:
		l.warn(changes.Span, fmt.Sprintf(alsoKeeps, owner, v.Name, changes.Span.Line(), second.keeps.Span.Line()))
	case first.keeps != nil && second.assigns != nil:
		l.warn(second.assigns.Span, fmt.Sprintf(alsoKeeps, owner, v.Name, second.assigns.Span.Line(), first.keeps.Span.Line()))
	case first.assigns != nil && second.assigns != nil && !repeats(first.assigns, second.assigns):
		l.warn(second.assigns.Span, fmt.Sprintf("%s assigns %s twice (lines %d and %d), so it is disabled unless both values are equal",
			owner, v.Name, first.assigns.Span.Line(), second.assigns.Span.Line()))
	}
}

// testsAgainstLog recognises the x' = Log[l].x with which a trace spec tests the update that an action makes.
func (l *linter) testsAgainstLog(assignment *model.Expr, other effect) bool {
	if assignment == nil || other.assigns == nil && (other.keeps == nil || other.keeps.Span.File == assignment.Span.File) {
		return false
	}
	table, indexed := l.unfolded(assignment.Args[1]), false
	for ; table.Op == model.Apply; table = l.unfolded(table.Args[0]) {
		indexed = table.Args[1].Level > model.ConstantLevel
	}
	return indexed && table.Level == model.ConstantLevel
}

// repeats holds if two assignments say the same. One in a definition that is called twice can differ from itself.
func repeats(a, b *model.Expr) bool {
	return a.Span.Text() == b.Span.Text() && (a != b || a.Closed)
}

func (l *linter) warn(span source.Span, message string) {
	if !l.reported[span] {
		l.reported[span] = true
		l.warnings = append(l.warnings, source.Warning{Code: "contradictory-update", Span: span, Message: message})
	}
}

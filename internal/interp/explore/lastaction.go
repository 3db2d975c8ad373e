package explore

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/tla/model"
)

// An actionGroup holds the safety properties that differ only in their LastAction.
//
// Only the first violation in a behaviour counts. So a state that is reached after one carries the
// group's mark, and is another state than the same one reached without.
type actionGroup struct {
	compact.Property
	byAction map[string][]int
	// mark is 0 for the kinds of violation after which a later one still counts.
	mark uint32
}

func groupByLastAction(properties []compact.Property) ([]*actionGroup, error) {
	var groups []*actionGroup
	mark := uint32(1)
	for i, compiled := range properties {
		p := compiled.Source
		if p.LastAction == "" || p.Kind == model.Liveness {
			continue
		}
		at := slices.IndexFunc(groups, func(g *actionGroup) bool {
			q := g.Source
			return p.Kind == q.Kind && p.Always == q.Always && p.Initially == q.Initially && p.Step == q.Step
		})
		if at < 0 {
			at, groups = len(groups), append(groups, &actionGroup{Property: compiled, byAction: map[string][]int{}})
			if cmp.Or(p.Always, p.Initially, p.Step) != nil {
				if mark == 0 {
					return nil, fmt.Errorf("%w: too many properties have a last action", engine.ErrGaveUp)
				}
				groups[at].mark, mark = mark, mark<<1
			}
		}
		groups[at].byAction[p.LastAction] = append(groups[at].byAction[p.LastAction], i)
	}
	return groups, nil
}

// needsExpansion is false for a state after which no open property can be violated for the first time.
func (w *worker) needsExpansion() bool {
	return w.marks == 0 || slices.ContainsFunc(w.plain, func(i int) bool { return w.open[i] }) ||
		slices.ContainsFunc(w.actionGroups, func(g *actionGroup) bool { return w.marks&g.mark == 0 })
}

// checkLastActions returns the marks of the step's target.
func (w *worker) checkLastActions(step compact.Step, admitted bool) uint32 {
	marks := w.marks
	for _, g := range w.actionGroups {
		var wanted []int
		if w.from != noState {
			wanted = g.byAction[step.Action]
		}
		needed := g.mark != 0 && (marks&g.mark == 0 || w.errorsOpen) || slices.ContainsFunc(wanted, func(i int) bool { return w.open[i] })
		if needed && w.breaks(&g.Property, step.State, admitted) && marks&g.mark == 0 {
			marks |= g.mark
			for _, i := range wanted {
				// Without variables the state is empty, but it is still a step's target.
				w.find(i, append(compact.State{}, step.State...))
			}
		}
	}
	return marks
}

// breaks is replay.Judge.Breaks for the step from the current state.
func (w *worker) breaks(p *compact.Property, to compact.State, admitted bool) bool {
	switch {
	case p.Source.Kind == model.Deadlock:
		return admitted && w.isDeadlocked(to)
	case p.Source.Kind == model.Error:
		broken, err := w.judge.Breaks(p.Source, w.ExportAll(w.now), w.ExportAll(to))
		w.fail(err)
		return broken
	case p.Always != nil:
		return w.isFalse(p.Always, to, nil, to)
	case w.from == noState:
		return p.Initially != nil && w.isFalse(p.Initially, to, nil, to)
	case p.Step != nil:
		return w.isFalse(p.Step, w.now, to, to)
	}
	return p.Initially == nil
}

func (w *worker) findFailingAction(step compact.Step) {
	for _, g := range w.actionGroups {
		if g.Source.Kind == model.Error && w.from != noState {
			for _, i := range g.byAction[step.Action] {
				w.find(i, nil)
			}
		}
	}
}

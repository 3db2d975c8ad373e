package explore

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/tla/model"
)

// An ending is the safety properties that differ only in their LastAction.
//
// Only the first violation in a behaviour counts. So a state that is reached after one carries the
// ending's mark, and is another state than the same one reached without.
type ending struct {
	compact.Property
	byAction map[string][]int
	// mark is 0 for the kinds of violation that do not spoil what comes after them.
	mark uint32
}

func groupEndings(properties []compact.Property) ([]*ending, error) {
	var endings []*ending
	mark := uint32(1)
	for i, compiled := range properties {
		p := compiled.Source
		if p.LastAction == "" || p.Kind == model.Liveness {
			continue
		}
		at := slices.IndexFunc(endings, func(e *ending) bool {
			q := e.Source
			return p.Kind == q.Kind && p.Always == q.Always && p.Initially == q.Initially && p.Step == q.Step
		})
		if at < 0 {
			at, endings = len(endings), append(endings, &ending{Property: compiled, byAction: map[string][]int{}})
			if cmp.Or(p.Always, p.Initially, p.Step) != nil {
				if mark == 0 {
					return nil, fmt.Errorf("%w: too many properties have a last action", engine.ErrGaveUp)
				}
				endings[at].mark, mark = mark, mark<<1
			}
		}
		endings[at].byAction[p.LastAction] = append(endings[at].byAction[p.LastAction], i)
	}
	return endings, nil
}

// worthExpanding is false for a state that no open property has a use for.
func (w *worker) worthExpanding() bool {
	return w.marks == 0 || slices.ContainsFunc(w.plain, func(i int) bool { return w.open[i] }) ||
		slices.ContainsFunc(w.endings, func(e *ending) bool { return w.marks&e.mark == 0 })
}

// checkEndings returns the marks of the step's target.
func (w *worker) checkEndings(step compact.Step, admitted bool) uint32 {
	marks := w.marks
	for _, e := range w.endings {
		var wanted []int
		if w.from != unknown {
			wanted = e.byAction[step.Action]
		}
		needed := e.mark != 0 && (marks&e.mark == 0 || w.errorsMatter) || slices.ContainsFunc(wanted, func(i int) bool { return w.open[i] })
		if needed && w.breaks(&e.Property, step.State, admitted) && marks&e.mark == 0 {
			marks |= e.mark
			for _, i := range wanted {
				w.find(i, step.State)
			}
		}
	}
	return marks
}

// breaks is replay.Judge.Breaks for the step from the state in hand.
func (w *worker) breaks(p *compact.Property, to compact.State, admitted bool) bool {
	switch {
	case p.Source.Kind == model.Deadlock:
		return admitted && w.isStuck(to)
	case p.Source.Kind == model.Error:
		broken, err := w.judge.Breaks(p.Source, w.ExportAll(w.now), w.ExportAll(to))
		w.fail(err)
		return broken
	case p.Always != nil:
		return w.refutes(p.Always, to, nil, to)
	case w.from == unknown:
		return p.Initially != nil && w.refutes(p.Initially, to, nil, to)
	case p.Step != nil:
		return w.refutes(p.Step, w.now, to, to)
	}
	return p.Initially == nil
}

func (w *worker) endInError(step compact.Step) {
	for _, e := range w.endings {
		if e.Source.Kind == model.Error && w.from != unknown {
			for _, i := range e.byAction[step.Action] {
				w.find(i, nil)
			}
		}
	}
}

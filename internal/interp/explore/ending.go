package explore

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
)

// An ending is the safety properties that differ only in their LastAction.
//
// Only the first violation in a behaviour counts. So a state that is reached after one carries the
// ending's mark, and is another state than the same one reached without.
type ending struct {
	property model.Property
	byAction map[string][]int
	// mark is 0 for the kinds of violation that do not spoil what comes after them.
	mark uint32
}

func groupEndings(properties []model.Property) ([]*ending, error) {
	var endings []*ending
	mark := outside
	for i, p := range properties {
		if p.LastAction == "" || p.Kind == model.Liveness {
			continue
		}
		at := slices.IndexFunc(endings, func(e *ending) bool {
			q := e.property
			return p.Kind == q.Kind && p.Always == q.Always && p.Initially == q.Initially && p.Step == q.Step
		})
		if at < 0 {
			at, endings = len(endings), append(endings, &ending{property: p, byAction: map[string][]int{}})
			if cmp.Or(p.Always, p.Initially, p.Step) != nil {
				if mark <<= 1; mark == 0 {
					return nil, fmt.Errorf("%w: too many properties have a last action", engine.ErrGaveUp)
				}
				endings[at].mark = mark
			}
		}
		endings[at].byAction[p.LastAction] = append(endings[at].byAction[p.LastAction], i)
	}
	return endings, nil
}

// worthExpanding is false for a state that no open property has a use for.
func (w *worker) worthExpanding(id int) bool {
	marks := w.store.key(id).marks()
	return marks == 0 || slices.ContainsFunc(w.plain, func(i int) bool { return w.open[i] }) ||
		slices.ContainsFunc(w.endings, func(e *ending) bool { return marks&e.mark == 0 })
}

// checkEndings returns the marks of the step's target.
func (w *worker) checkEndings(branch eval.Step) uint32 {
	var marks uint32
	if w.now != nil {
		marks = w.store.key(int(w.from)).marks()
	}
	for _, e := range w.endings {
		var wanted []int
		if w.now != nil {
			wanted = e.byAction[branch.Name()]
		}
		if marks&e.mark != 0 || e.mark == 0 && !slices.ContainsFunc(wanted, func(i int) bool { return w.open[i] }) {
			continue
		}
		broken, err := w.Breaks(e.property, w.now, branch.State)
		if w.err = cmp.Or(w.err, err); broken {
			marks |= e.mark
			for _, i := range wanted {
				w.find(i, branch.State)
			}
		}
	}
	w.checkEndingsForErrors(branch)
	return marks
}

// checkEndingsForErrors covers the formulas that only endings have, which Breaks reads as unbroken if they fail.
func (w *worker) checkEndingsForErrors(branch eval.Step) {
	if len(w.endings) > 0 && w.isOpen(model.Error) {
		broken, err := w.Breaks(model.Property{Kind: model.Error}, w.now, branch.State)
		if w.err = cmp.Or(w.err, err); broken {
			w.findAll(model.Error, branch.State)
		}
	}
}

func (w *worker) endInError(branch eval.Step) {
	for _, e := range w.endings {
		if e.property.Kind == model.Error && w.now != nil {
			for _, i := range e.byAction[branch.Name()] {
				w.find(i, nil)
			}
		}
	}
}

package replay

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/circuit/ltl"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

func (r *replayer) closeLoop() error {
	last := len(r.States) - 1
	if r.Loop < 0 || r.Loop > last {
		return &Mismatch{last, fmt.Sprintf("the loop returns to state %d, which does not exist", r.Loop)}
	}
	action, err := r.take(last+1, r.after(last))
	if err != nil {
		return err
	}
	r.trace.Loop = &behaviour.Loop{To: r.Loop}
	if !r.after(last).Equal(r.States[r.Loop]) {
		r.trace.Loop.Closing = r.Closing
	}
	if action.Name != "" && (r.Loop != last || r.trace.Loop.Closing != nil) {
		r.trace.Loop.Action = &action
	}
	return r.checkAdmitted(last+1, r.after(last))
}

// after is the state that follows a position of the lasso.
func (r *replayer) after(position int) value.State {
	switch {
	case position+1 < len(r.States):
		return r.States[position+1]
	case r.Closing != nil:
		return r.Closing
	}
	return r.States[r.Loop]
}

func (r *replayer) confirmLasso() error {
	if err := r.closeLoop(); err != nil {
		return err
	}
	l, last := lasso{loop: r.Loop, length: len(r.States), truths: map[*model.Formula][]bool{}}, len(r.States)-1
	for _, f := range append([]*model.Formula{r.Property.Formula}, r.model.Fairness...) {
		if err := r.evaluateOn(&l, f); err != nil {
			return err
		}
	}
	if l.truths[r.Property.Formula][0] {
		return &Mismatch{last, "the lasso satisfies " + r.Property.Name}
	}
	for _, f := range r.model.Fairness {
		if !l.truths[f][0] {
			return &Mismatch{last, "the lasso does not satisfy " + f.Text}
		}
		r.trace.Loop.Fairness = append(r.trace.Loop.Fairness, l.whyFair(f)...)
	}
	r.trace.Loop.Never = l.why(r.Property.Formula, 0)
	return nil
}

// A lasso holds the truth of formulas at each of its positions.
type lasso struct {
	loop, length int
	truths       map[*model.Formula][]bool
}

func (r *replayer) evaluateOn(l *lasso, f *model.Formula) (err error) {
	for _, arg := range f.Args {
		if err := r.evaluateOn(l, arg); err != nil {
			return err
		}
	}
	truths := make([]bool, l.length)
	for i := range truths {
		if f.Connective != ltl.Atom {
			truths[i] = l.holds(f, i)
		} else if truths[i], err = r.Holds(f.Atom, r.States[i], r.after(i)); err != nil {
			return err
		}
	}
	l.truths[f] = truths
	return nil
}

// first is the first position, at or after from, at which f has the given truth; -1 if there is none.
func (l *lasso) first(f *model.Formula, truth bool, from int) int {
	if i := slices.Index(l.truths[f][from:], truth); i >= 0 {
		return from + i
	}
	if i := slices.Index(l.truths[f][l.loop:], truth); i >= 0 {
		return l.loop + i
	}
	return -1
}

func (l *lasso) recurs(f *model.Formula, truth bool) bool { return l.first(f, truth, l.loop) >= 0 }

func (l *lasso) holds(f *model.Formula, at int) bool {
	switch f.Connective {
	case ltl.Not:
		return !l.truths[f.Args[0]][at]
	case ltl.And:
		return !slices.ContainsFunc(f.Args, func(arg *model.Formula) bool { return !l.truths[arg][at] })
	case ltl.Or:
		return slices.ContainsFunc(f.Args, func(arg *model.Formula) bool { return l.truths[arg][at] })
	case ltl.Always:
		return l.first(f.Args[0], false, at) < 0
	case ltl.Eventually:
		return l.first(f.Args[0], true, at) >= 0
	case ltl.WeakFair:
		return l.recurs(f.Args[0], false) || l.recurs(f.Args[1], true)
	default:
		return !l.recurs(f.Args[0], true) || l.recurs(f.Args[1], true)
	}
}

func (l *lasso) whyFair(f *model.Formula) []behaviour.Fairness {
	switch {
	case f.Connective != ltl.WeakFair && f.Connective != ltl.StrongFair:
		return nil
	case l.recurs(f.Args[1], true):
		return []behaviour.Fairness{{Condition: f.Text, Taken: true, At: l.first(f.Args[1], true, l.loop)}}
	}
	return []behaviour.Fairness{{Condition: f.Text, At: l.first(f.Args[0], false, l.loop)}}
}

// why says in sentences what gives f its truth at a position.
func (l *lasso) why(f *model.Formula, at int) []string {
	truth := l.truths[f][at]
	switch f.Connective {
	case ltl.Atom:
		return []string{fmt.Sprintf("%s is %t in state %d.", f.Text, truth, at)}
	case ltl.Not:
		return l.why(f.Args[0], at)
	case ltl.And, ltl.Or:
		return l.whyJunction(f, at)
	case ltl.Always, ltl.Eventually:
		if truth == (f.Connective == ltl.Always) {
			return []string{l.forEver(f.Args[0], truth, at)}
		}
		return l.why(f.Args[0], l.first(f.Args[0], truth, at))
	default:
		if truth {
			return []string{f.Text + " holds."}
		}
		return []string{fmt.Sprintf("%s is never taken in the loop, although it is enabled in state %d.",
			f.Args[1].Text, l.first(f.Args[0], true, l.loop))}
	}
}

func (l *lasso) whyJunction(f *model.Formula, at int) []string {
	truth := l.truths[f][at]
	oneDecides := truth == (f.Connective == ltl.Or)
	var sentences []string
	for _, arg := range f.Args {
		if l.truths[arg][at] == truth && (!oneDecides || sentences == nil) {
			sentences = append(sentences, l.why(arg, at)...)
		}
	}
	return sentences
}

// forEver says that f keeps one truth from a position on.
func (l *lasso) forEver(f *model.Formula, truth bool, from int) string {
	switch {
	case f.Connective == ltl.Not:
		return l.forEver(f.Args[0], !truth, from)
	case f.Connective == ltl.Always && !truth:
		return fmt.Sprintf("%s never holds for good: it is false in state %d of the loop.", f.Args[0].Text, l.first(f.Args[0], false, l.loop))
	case truth:
		return fmt.Sprintf("%s always holds from state %d on.", f.Text, from)
	case f.Connective == ltl.Atom && f.Atom.Level == model.ActionLevel:
		return fmt.Sprintf("%s never happens from state %d on.", f.Text, from)
	}
	return fmt.Sprintf("%s never holds from state %d on.", f.Text, from)
}

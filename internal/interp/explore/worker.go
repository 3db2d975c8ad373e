package explore

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/interp/symmetry"
	"github.com/fathom/fathom/internal/tla/model"
)

// A worker expands and examines states on one goroutine.
type worker struct {
	*explorer
	*compact.Machine
	judge *replay.Judge
	// canonicaliser is nil without symmetry.
	canonicaliser *symmetry.Canonicaliser
	out           *batch
	piece         int

	// from is the current state, with its values and marks. For Init, from is noState and now is nil.
	from  uint32
	now   compact.State
	marks uint32
	// expanded is the current state, or its parent while it is being examined.
	expanded    uint32
	target, key []intern.ID
	// pausedAt is the machine's work at the last call of Pause.
	pausedAt uint64
	// err ends the search.
	err error
	_   [64]byte // keeps neighbours off one cache line
}

// workPerPause is about a millisecond.
const workPerPause = 1 << 18

func (w *worker) setCurrent(id uint32) {
	if w.now == nil {
		w.now = make(compact.State, 0, 16+w.store.keys.columns+w.store.states.columns)
	}
	w.from = id
	w.now, w.marks = w.load(w.now, id)
	if work := w.Work + uint64(w.Interpreted)*workPerPause/16; work > w.pausedAt+workPerPause {
		w.pausedAt = work
		w.Pause()
	}
}

func (w *worker) expand(id uint32) {
	w.setCurrent(id)
	switch w.expanded = id; {
	case !w.needsExpansion():
	case w.deadlockOnly:
		if w.isDeadlocked(w.now) {
			w.findAll(model.Deadlock, nil)
		}
	default:
		before := w.out.steps
		if w.fail(w.Successors(w.now, w.follow)); w.out.steps == before {
			w.findAll(model.Deadlock, nil)
		}
	}
}

// isDeadlocked reports whether Next has neither a successor nor an error in a state.
func (w *worker) isDeadlocked(state compact.State) bool {
	stuck := true
	w.fail(w.First(state, func(step compact.Step) {
		if stuck = false; step.Error != nil {
			w.checkGuards(step.Error)
		}
	}))
	return stuck
}

// follow deals with one branch of Init or Next, and reports whether the next one is wanted.
func (w *worker) follow(step compact.Step) bool {
	if w.out.steps++; w.out.steps%4096 == 0 {
		w.Pause()
		w.fail(cmp.Or(w.ctx.Err(), w.checkMemory(2*w.out.bytes()*int64(len(w.workers)))))
	}
	if step.Error != nil {
		w.handleError(step.Error, nil)
		w.findFailingAction(step)
		return w.err == nil
	}
	to, changed := step.State, compact.Changed(w.now, step.State)
	w.checkStep(to)
	admitted, err := w.Admits(w.now, to, changed)
	w.handleError(err, to)
	marks := w.checkLastActions(step, admitted)
	switch {
	case changed == 0 && marks == w.marks && w.View == nil:
	case admitted && !w.last:
		w.record(to, marks, changed)
	default:
		w.checkInvariants(to, changed, to)
		if admitted && w.deadlockOfSuccessors && w.isDeadlocked(to) {
			w.findAll(model.Deadlock, to)
		}
	}
	return w.err == nil
}

func (w *worker) checkStep(to compact.State) {
	for _, i := range w.plain {
		switch p := &w.program.Properties[i]; {
		case w.from == noState && p.Initially != nil:
			w.check(i, p.Initially, to, nil, to)
		case w.from != noState && p.Step != nil:
			w.check(i, p.Step, w.now, to, to)
		}
	}
}

// record makes a candidate of the step to a state.
func (w *worker) record(to compact.State, marks uint32, changed compact.Variables) {
	b, keys := w.out, &w.store.keys
	w.target = w.KeepState(w.target[:0], to)
	key := w.target
	if w.merging.active {
		w.key = w.appendKey(w.key[:0], w.target)
		key, b.states = w.key, append(b.states, w.target...)
	}
	if w.marked {
		key = append(key, intern.ID(marks))
	}
	var similar []intern.ID
	if w.from != noState {
		if similar = keys.row(w.from); w.graph != nil {
			w.labelStep(w.target)
		}
	}
	start := len(b.keys)
	b.keys = keys.pack(&w.Heap, b.keys, key, similar)
	b.candidates = append(b.candidates, candidate{changed: changed, from: w.from, tag: tagOf(b.keys[start:])})
}

// examine checks a new state.
func (w *worker) examine(id uint32, changed compact.Variables) {
	w.setCurrent(id)
	w.expanded = w.store.parent(id)
	w.checkInvariants(w.now, changed, nil)
	if w.graph != nil {
		w.labelState()
	}
}

// checkInvariants skips those that the step to the state cannot have changed.
func (w *worker) checkInvariants(state compact.State, changed compact.Variables, then compact.State) {
	for _, i := range w.plain {
		if always := w.program.Properties[i].Always; always != nil && !always.Unaffected(changed) {
			w.check(i, always, state, nil, then)
		}
	}
}

// check evaluates a part of a property. Then is the state after the current one, if it is about that.
func (w *worker) check(property int, f *compact.Formula, now, next, then compact.State) {
	if (w.open[property] || w.errorsOpen) && w.isFalse(f, now, next, then) {
		w.find(property, then)
	}
}

func (w *worker) isFalse(f *compact.Formula, now, next, then compact.State) bool {
	holds, err := w.Holds(f, now, next)
	w.handleError(err, then)
	return !holds && err == nil
}

// handleError records an evaluation error as a finding. Any other error ends the search.
func (w *worker) handleError(err error, then compact.State) {
	switch {
	case err == nil:
	case replay.Fault(err) != nil:
		w.checkGuards(err)
		w.findAll(model.Error, then)
	default:
		w.fail(err)
	}
}

func (w *worker) checkGuards(fault error) {
	if w.Plan.Guards != nil {
		w.fail(&guardError{replay.Fault(fault).Span})
	}
}

// fail keeps the first error.
func (w *worker) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *worker) findAll(kind model.Kind, then compact.State) {
	for _, i := range w.plain {
		if w.model.Properties[i].Kind == kind {
			w.find(i, then)
		}
	}
}

func (w *worker) find(property int, then compact.State) {
	earlier := func(f finding) bool {
		return f.property == property && f.expanded <= w.expanded && (!w.last || (f.then == nil) == (then == nil))
	}
	if w.open[property] && w.err == nil && !slices.ContainsFunc(w.out.findings, earlier) {
		w.out.findings = append(w.out.findings, finding{property, w.from, w.ExportAll(then), w.expanded})
	}
}

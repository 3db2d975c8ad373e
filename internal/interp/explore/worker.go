package explore

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A worker reads the search, and writes only to its batch.
type worker struct {
	*search
	*replay.Judge
	out *batch
	// from is the state in hand, and now its values. They are unknown and nil for Init.
	from     uint32
	now      value.State
	target   key
	branches int
	// err ends the search.
	err error
}

func (w *worker) take(id int) {
	w.from, w.now = uint32(id), w.store.load(w.now[:0], id)
}

func (w *worker) expand(id int) {
	if w.store.key(id).marks()&outside != 0 || !w.worthExpanding(id) {
		return
	}
	w.take(id)
	before := w.branches
	err := w.Successors(w.model.Next, w.now, w.follow)
	if w.err = cmp.Or(w.err, err); w.branches == before {
		w.findAll(model.Deadlock, nil)
	}
}

// follow deals with one branch of Init or Next, and reports whether the next one is wanted.
func (w *worker) follow(branch eval.Step) bool {
	if w.branches++; w.branches%1024 == 0 {
		w.Pause()
		w.err = cmp.Or(w.err, w.checkMemory(w.out.bytes()*batchesPerWorker))
	}
	switch {
	case w.probing:
		return false
	case branch.Error != nil:
		w.findAll(model.Error, nil)
		w.endInError(branch)
	default:
		w.checkStep(branch.State)
		w.record(branch.State, w.checkEndings(branch))
	}
	return w.err == nil
}

func (w *worker) checkStep(to value.State) {
	for _, i := range w.plain {
		switch p := &w.model.Properties[i]; {
		case w.now == nil && p.Initially != nil:
			w.check(i, p.Initially, to, nil, to)
		case w.now != nil && p.Step != nil:
			w.check(i, p.Step, w.now, to, to)
		}
	}
}

// record puts the step to a state into the batch, unless it is of no further use.
func (w *worker) record(reached value.State, marks uint32) {
	to := w.representative(reached)
	w.target = w.target[:0]
	for i, v := range to {
		if w.now != nil && v == w.now[i] {
			w.target = append(w.target, w.store.key(int(w.from))[i])
		} else {
			w.target = append(w.target, w.store.findValue(v))
		}
	}
	w.target = append(w.target, marks)
	id := w.store.find(w.target)
	admitted := w.admits(reached, id != unknown && w.View == nil)
	if !admitted {
		w.target[len(to)] |= outside
		id = w.store.find(w.target)
	}
	edge := admitted && w.graph != nil && w.now != nil && (id != w.from || w.View != nil) && w.labelStep(reached)
	if id == unknown {
		w.out.keys = append(w.out.keys, w.target...)
		for i, v := range to {
			if w.target[i] == unknown {
				w.out.values = append(w.out.values, v)
			}
		}
	}
	if id == unknown || edge {
		w.out.steps = append(w.out.steps, step{w.from, id, edge})
	}
}

func (w *worker) admits(to value.State, knownInside bool) bool {
	admits := w.Admits
	if knownInside {
		admits = w.Allows
	}
	admitted, err := admits(w.now, to)
	w.note(err, to)
	return admitted
}

// examine checks a new state.
func (w *worker) examine(id int) {
	w.take(id)
	for _, i := range w.plain {
		if always := w.model.Properties[i].Always; always != nil {
			w.check(i, always, w.now, nil, nil)
		}
	}
	if w.graph != nil {
		w.labelState(w.store.key(id).marks()&outside == 0)
	}
}

// check evaluates a part of a property. Then is the state after the one in hand, if it is about a step.
func (w *worker) check(property int, e *model.Expr, now, next, then value.State) {
	if !w.open[property] && !w.isOpen(model.Error) {
		return
	}
	holds, err := w.Holds(e, now, next)
	if !holds && err == nil {
		w.find(property, then)
	}
	w.note(err, then)
}

func (w *worker) note(err error, then value.State) {
	switch {
	case err == nil:
	case replay.Fault(err) != nil:
		w.findAll(model.Error, then)
	default:
		w.err = err
	}
}

func (w *worker) findAll(kind model.Kind, then value.State) {
	for _, i := range w.plain {
		if w.model.Properties[i].Kind == kind {
			w.find(i, then)
		}
	}
}

func (w *worker) find(property int, then value.State) {
	known := func(f finding) bool { return f.property == property }
	if w.open[property] && w.err == nil && !slices.ContainsFunc(w.out.findings, known) {
		w.out.findings = append(w.out.findings, finding{property, w.from, slices.Clone(then)})
	}
}

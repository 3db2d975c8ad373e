package ic3

import (
	"slices"

	"github.com/fathom/fathom/internal/engine/unroll"
)

// A lemma says that no state of its cube is reached within as many steps as its level.
type lemma struct {
	cube      cube
	signature uint64
	// witness, if set, is a state of the lemma's frame with a step into the cube. While it stays in
	// the frame there is no point in trying to push the lemma.
	witness point
}

// frames holds each lemma at its highest level. A frame is the lemmas of its level and above.
type frames struct {
	circuit   *unroll.Circuit
	levels    [][]*lemma // level 0 stays empty
	invariant []cube

	goals goalSolver
	steps stepSolver
	stale int // the clauses in the solvers whose lemmas have been pushed or subsumed
}

// load starts the solvers afresh.
func (f *frames) load() error {
	f.close()
	f.goals, f.stale = goalSolver{frameSolver{Unrolling: f.circuit.Unroll()}}, 0
	f.steps = stepSolver{frameSolver: frameSolver{Unrolling: f.circuit.Unroll()}}
	if err := f.goals.load(); err != nil {
		return err
	}
	if err := f.steps.load(); err != nil {
		return err
	}
	for _, c := range f.invariant {
		f.assert(c, forever)
	}
	for level, lemmas := range f.levels {
		for _, l := range lemmas {
			f.assert(l.cube, level)
		}
	}
	return nil
}

func (f *frames) close() {
	if f.goals.Unrolling != nil {
		f.goals.Close()
		f.steps.Close()
	}
}

// rebuild reloads the solvers once they hold more stale clauses than that costs.
func (f *frames) rebuild() error {
	if f.stale < f.size()+f.steps.Graph.Len()/4 {
		return nil
	}
	return f.load()
}

func (f *frames) size() int {
	size := len(f.invariant)
	for _, lemmas := range f.levels {
		size += len(lemmas)
	}
	return size
}

func (f *frames) assert(c cube, level int) {
	f.goals.exclude(c, level)
	f.steps.exclude(c, level)
}

// grow makes room for lemmas up to a level.
func (f *frames) grow(level int) {
	for len(f.levels) <= level {
		f.levels = append(f.levels, nil)
	}
}

// add takes a cube that has no initial state, and that no step enters from the frame below the level.
func (f *frames) add(c cube, level int, witness point) {
	f.grow(level)
	added := &lemma{c, c.signature(), witness}
	for i := 1; i <= level; i++ {
		f.levels[i] = slices.DeleteFunc(f.levels[i], func(l *lemma) bool {
			if added.signature&^l.signature == 0 && c.covers(l.cube) {
				f.stale++
				return true
			}
			if l.witness != nil && c.holdsAt(l.witness) {
				l.witness = nil
			}
			return false
		})
	}
	f.levels[level] = append(f.levels[level], added)
	f.assert(c, level)
}

// excludedTo is the highest level, from the given one up, of a lemma that covers the cube, or else -1.
func (f *frames) excludedTo(c cube, from int) int {
	signature := c.signature()
	for level := len(f.levels) - 1; level >= from; level-- {
		for _, l := range f.levels[level] {
			if l.signature&^signature == 0 && l.cube.covers(c) {
				return level
			}
		}
	}
	return -1
}

// propagate pushes each lemma as far as it goes, also past the frame that is being worked on. If a
// level is left empty, the frame above it is inductive. So the lemmas that are invariant come to
// light even while others are not, and an easy goal need not wait for a hard one.
func (f *frames) propagate() error {
	for level := 1; level < len(f.levels); level++ {
		for _, l := range slices.Clone(f.levels[level]) {
			if err := f.push(l, level); err != nil {
				return err
			}
		}
		if len(f.levels[level]) == 0 {
			f.promote(level)
			break
		}
	}
	return f.rebuild()
}

func (f *frames) push(l *lemma, level int) error {
	if l.witness != nil && f.steps.Task.Uses(Witnesses) || !slices.Contains(f.levels[level], l) {
		return nil
	}
	entered, err := f.steps.enters(level, l.cube)
	switch {
	case err != nil:
		return err
	case entered:
		l.witness = f.steps.source()
		return nil
	}
	core, err := f.core(l.cube)
	if err == nil {
		f.add(core, level+1, nil)
	}
	return err
}

// isInductive reports whether the cube has no initial state, and no step enters it from the frame below
// the level. If so, core may be called next.
func (f *frames) isInductive(c cube, level int) (bool, error) {
	if initial, err := f.goals.mayBeInitial(c); initial || err != nil {
		return false, err
	}
	entered, err := f.steps.enters(level-1, c)
	return !entered && err == nil, err
}

// core shrinks a cube that the last query could not enter, as far as the initial states allow.
func (f *frames) core(c cube) (cube, error) {
	core := f.steps.core(c)
	if initial, err := f.goals.mayBeInitial(core); !initial {
		return core, err
	}
	if i := slices.IndexFunc(c, f.goals.isNeverInitial); i >= 0 {
		return core.with(c[i]), nil
	}
	return c, nil
}

// adopt takes cubes that are invariant together, and drops the lemmas that they make needless.
func (f *frames) adopt(invariant []cube) error {
	f.invariant = append(f.invariant, invariant...)
	for level, lemmas := range f.levels {
		f.levels[level] = slices.DeleteFunc(lemmas, func(l *lemma) bool {
			l.witness = nil
			return slices.ContainsFunc(invariant, func(c cube) bool { return c.covers(l.cube) })
		})
	}
	return f.load()
}

// promote makes the lemmas above an empty level invariant.
func (f *frames) promote(empty int) {
	for level := empty; level < len(f.levels); level++ {
		for _, l := range f.levels[level] {
			f.invariant = append(f.invariant, l.cube)
			f.assert(l.cube, forever)
			f.stale++
		}
	}
	f.levels = f.levels[:empty]
}

package infer

import (
	"context"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bitset"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/sample"
	"github.com/fathom/fathom/internal/engine/unroll"
)

// Atom is a predicate of the state from which lemmas are built.
type Atom struct {
	Term term.Term
	// Weights are what its negation and the atom itself add to the size of a cube. A literal of weight 0 is not used.
	Weights [2]int
}

// Literal is twice the index of an atom, plus one if it says that the atom is true.
type Literal int32

// LiteralOf says that the atom at this index has the value.
func LiteralOf(atom int, value bool) Literal { return Literal(2*atom) + Literal(term.Bool(value)) }

// Atom is the index of the literal's atom.
func (l Literal) Atom() int { return int(l >> 1) }

// Value is what the literal says of its atom.
func (l Literal) Value() bool { return l&1 == 1 }

// Cube is the states that meet all its literals.
type Cube []Literal

// Problem is a system whose safety goals are to be excluded by lemmas over some atoms.
type Problem struct {
	Task  engine.Task
	Atoms []Atom
	// Assumed is part of the invariant from the start. It has to be proved like a goal.
	Assumed term.Term
	// Samples are states of the task's system, whose graph held the atoms when they were taken. It may be nil.
	Samples *sample.Set
}

// Instance is a Problem in a solver. It must be closed.
type Instance struct {
	Problem
	u                  *unroll.Unrolling
	now, initial, next *unroll.View
	started            term.Term
	// columns has a bit for each sample, by atom; rows has a bit for each atom, by sample.
	columns, rows []bitset.Set
	// activations has, by a lemma's key, the assumption under which the solver holds it.
	activations map[string]term.Term
}

// NewInstance loads a problem.
func NewInstance(ctx context.Context, p Problem) (*Instance, error) {
	u, err := unroll.New(ctx, p.Task)
	if err != nil {
		return nil, err
	}
	in := &Instance{Problem: p, u: u, columns: make([]bitset.Set, len(p.Atoms)), activations: map[string]term.Term{}}
	if err := in.load(); err != nil {
		in.Close()
		return nil, err
	}
	return in, nil
}

// Close frees the solver.
func (in *Instance) Close() { in.u.Close() }

func (in *Instance) load() error {
	u := in.u
	initial, start, err := u.Start(u.View(nil))
	if err != nil {
		return err
	}
	in.now, in.initial, in.started = u.View(u.FreeState()), u.View(initial), u.Graph.Any(start.Selectors...)
	next, _, err := u.Step(in.now)
	if err != nil {
		return err
	}
	in.next = u.View(next)
	u.Solver.Assert(in.now.Of(in.Assumed))
	return in.readSamples()
}

// readSamples catches up with the samples that have been added.
func (in *Instance) readSamples() error {
	if in.Samples == nil || in.Samples.Len() == len(in.rows) {
		return nil
	}
	terms := make([]term.Term, len(in.Atoms))
	for i, atom := range in.Atoms {
		terms[i] = atom.Term
	}
	first := len(in.rows) / 64
	columns, err := in.Samples.Columns(terms, first)
	if err != nil {
		return err
	}
	in.rows = in.rows[:64*first]
	for len(in.rows) < in.Samples.Len() {
		in.rows = append(in.rows, bitset.New(len(terms)))
	}
	for atom, column := range columns {
		in.columns[atom] = append(in.columns[atom][:first], column...)
		for i := range bitset.Set(column).All {
			in.rows[min(64*first+i, len(in.rows)-1)].Add(atom)
		}
	}
	return nil
}

// terms are the cube's literals in the system's graph.
func (in *Instance) terms(c Cube) []term.Term {
	terms := make([]term.Term, len(c))
	for i, l := range c {
		terms[i] = in.Atoms[l.Atom()].Term.NotIf(!l.Value())
	}
	return terms
}

// Clause says that the state is outside the cube.
func (in *Instance) Clause(c Cube) engine.Clause {
	clause := in.terms(c)
	for i, t := range clause {
		clause[i] = t.Not()
	}
	return clause
}

// within is the condition that the view's state is in one of the cubes.
func (in *Instance) within(view *unroll.View, cubes []Cube) term.Term {
	some := term.False
	for _, c := range cubes {
		all := term.True
		for _, t := range in.terms(c) {
			all = in.u.Graph.And(all, view.Of(t))
		}
		some = in.u.Graph.Or(some, all)
	}
	return some
}

// activation is the assumption that the state is outside a lemma's cubes.
func (in *Instance) activation(key string, cubes []Cube) term.Term {
	on, known := in.activations[key]
	if known {
		return on
	}
	on = in.u.Graph.Var()
	in.activations[key] = on
	for _, c := range cubes {
		clause := []term.Term{on.Not()}
		for _, t := range in.Clause(c) {
			clause = append(clause, in.now.Of(t))
		}
		in.u.Solver.Assert(clause...)
	}
	return on
}

// meeting is the samples of one word that are in the cube.
func (in *Instance) meeting(c Cube, word int) uint64 {
	all := ^uint64(0)
	for _, l := range c {
		all &= in.columns[l.Atom()][word] ^ (uint64(l&1) - 1)
	}
	return all
}

// sampled reports whether a sample, from this index on, is in the cube. It may look at a few before that.
func (in *Instance) sampled(c Cube, from int) bool {
	for word := from / 64; 64*word < len(in.rows); word++ {
		if in.meeting(c, word) != 0 {
			return true
		}
	}
	return false
}

// reach looks for a state in the cube, by walks from the samples that miss it by one literal.
func (in *Instance) reach(c Cube) (found bool, err error) {
	before := len(in.rows)
	for i := 0; i < len(c) && len(c) > 1 && in.Samples.Len() == before; i++ {
		var near []int
		rest := slices.Concat(c[:i], c[i+1:])
		for word := 0; 64*word < before; word++ {
			for bit := range (bitset.Set{in.meeting(rest, word)}).All {
				near = append(near, min(64*word+bit, before-1))
			}
		}
		if len(near) == 0 {
			continue
		}
		if err := in.Samples.Reach(near, in.terms(c)); err != nil {
			return false, err
		}
	}
	return in.Samples.Len() > before, in.readSamples()
}

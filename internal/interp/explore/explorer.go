package explore

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/reduce"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/interp/symmetry"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// An explorer is one search under one plan. Its workers change only their batches, and their parts of the store.
type explorer struct {
	Options
	ctx    context.Context
	ledger Ledger
	// model is the slice of whole that the plan leaves.
	whole, model *model.Model
	pool         arena.Pool
	// program has the atoms of the graph for its Formulas.
	program *compact.Program
	workers []*worker
	batches []batch
	store   store
	merging merging

	// plain lists the safety properties without a LastAction.
	plain        []int
	actionGroups []*actionGroup
	// marked says that the marks of the groups are part of a state.
	marked bool
	// graph is nil unless a liveness property is open.
	graph *graph

	level
	// roundSize is the number of states that the next round expands.
	roundSize            int
	reached              []bool
	spilling, compressed bool
	// unmappedSize is that of the process when the spilled pages were last unmapped.
	unmappedSize atomic.Int64
}

func run(ctx context.Context, m *model.Model, options Options, ledger Ledger) (err error) {
	s := &explorer{Options: options, ctx: ctx, ledger: ledger, whole: m, roundSize: 1}
	s.pool.Folder, s.depth = options.Spill, -1
	defer s.pool.Close()
	defer compact.Recover(&err)
	if err := s.prepare(); err != nil {
		return err
	}
	err = s.searchLevels()
	// The guards evaluate more than the model does, and so may pass a limit of the interpreter that it keeps to.
	if d, placed := errors.AsType[*source.Diagnostic](err); placed && d.Class == source.Unsupported && s.Plan.Guards != nil {
		return &guardError{d.Span}
	}
	return err
}

func (s *explorer) uses(optimisation string) bool { return !slices.Contains(s.Without, optimisation) }

func (s *explorer) prepare() (err error) {
	for i, p := range s.whole.Properties {
		if p.Kind != model.Liveness && p.LastAction == "" {
			s.plain = append(s.plain, i)
		} else if p.Kind == model.Liveness && s.graph == nil && s.ledger.Horizon(i) >= 0 {
			s.graph, s.Plan = newGraph(replay.Atoms(s.whole), len(s.whole.Properties)), reduce.Plan{}
		}
	}
	s.model = s.Plan.Slice(s.whole)
	if err := s.compile(); err != nil {
		return err
	}
	s.open, s.reached = make([]bool, len(s.model.Properties)), make([]bool, len(s.model.Properties))
	if s.actionGroups, err = groupByLastAction(s.program.Properties); err != nil {
		return err
	}
	s.marked = slices.ContainsFunc(s.actionGroups, func(g *actionGroup) bool { return g.mark != 0 })
	for _, machine := range s.program.Machines {
		machine.Interpreter.Print = s.Print
		s.workers = append(s.workers, &worker{
			explorer: s, Machine: machine, judge: replay.NewJudge(s.ctx, s.model),
			canonicaliser: symmetry.New(s.ctx, &machine.Heap, s.Plan.Symmetric, s.Plan.Permutations),
		})
	}
	s.chooseMerging()
	return s.store.open(&s.pool, s.keyWidth(), len(s.model.Spec.Variables), s.merging.active)
}

func (s *explorer) compile() (err error) {
	options := compact.Options{Machines: s.Workers, View: s.view(), Guards: s.Plan.Guards, CacheBytes: s.MaxMemory / 8, Without: s.Without}
	if s.graph != nil {
		for _, atom := range s.graph.atoms {
			options.Formulas = append(options.Formulas, atom.Atom)
		}
	}
	s.program, err = compact.New(s.ctx, s.model, &s.pool, options)
	return err
}

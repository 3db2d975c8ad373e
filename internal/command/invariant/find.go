// Package invariant finds inductive invariants that a person can read, and writes them as TLA+.
//
// It describes sampled states in the spec's own sets (ranges.go), derives atoms with holes from that
// (vocabulary.go), and has package infer build lemmas from them, each generalised to a quantified
// family (family.go). A family is only a guess until it is proved, so no symmetry has to be assumed.
// The lemmas are then refined on larger instances (grow.go), and checked as text, the way induct does.
package invariant

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/ic3"
	"github.com/fathom/fathom/internal/engine/infer"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
)

// Limits on counted work.
const (
	effort     = 8_000_000_000 // of one search, as in infer.Search
	ic3Queries = 400_000
	hardQuery  = 1_000_000 // conflicts
	// A position that has held more integers than this is taken to be a counter.
	fewCounts = 3
)

var errNotFound = errors.New("no short lemmas over the parts of the state were found to be enough")

// Request asks for conjuncts that are inductive together with given ones, and exclude some violations.
type Request struct {
	Model *model.Model
	// Encoding, if there is one, is sampled for reachable states. Unbounded says that some integers have no bound.
	Encoding  *encoded.Model
	Unbounded bool
	// Enlarge prepares for larger instances.
	Enlarge bool
	// Pose picks the given conjuncts and the safety properties from the model, or from one with other constants.
	Pose func(*model.Model) (given []model.Named, goals []model.Property)
	// Predicates are names of the spec that may serve as atoms.
	Predicates []string
	Solver     string
}

// A finder holds the search in one language. It must be closed.
type finder struct {
	Request
	*language
	catalogue
	values    valueTable
	instances []*instance
	// sizes are those to try after the config's.
	sizes []size
	// families are inductive in all the instances.
	families []*family
}

func (f *finder) lemmas() (texts []string) {
	for _, family := range f.families {
		texts = append(texts, family.text())
	}
	return texts
}

func (f *finder) conjuncts() []string { return slices.Concat(f.shape, f.lemmas()) }

// find returns a finder whose lemmas have been checked for the config's constants.
func find(ctx context.Context, request Request) (*finder, error) {
	base, err := newSampling(ctx, request.Model, request.Encoding, request.Unbounded)
	if err != nil {
		return nil, err
	}
	// Samples can miss the end of a range, so there is a second try with more of the integers unbounded.
	attempts := []int{0, fewCounts}
	if request.Unbounded {
		attempts = []int{fewCounts, 1}
	}
	var tried []string
	for _, unboundedAbove := range attempts {
		f, failure := newFinder(ctx, request, base, unboundedAbove)
		if failure != nil {
			return nil, failure
		}
		if tried != nil && slices.Equal(tried, f.shape) {
			break
		}
		if err = f.start(ctx); err == nil {
			return f, nil
		}
		f.close()
		tried = f.shape
	}
	return nil, err
}

func newFinder(ctx context.Context, request Request, base *sampling, unboundedAbove int) (f *finder, err error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	f = &finder{Request: request, catalogue: base.catalogue, values: valueTable{numbers: map[string]int32{}}}
	spec := request.Model.Spec
	if f.language, err = newLanguage(spec, base, nil, unboundedAbove, request.Predicates); err != nil || !request.Enlarge {
		return f, err
	}
	f.sizes = f.largerSizes()
	var larger []*sampling
	for _, size := range f.sizes[:min(len(f.sizes), 2)] {
		// A size that cannot be sampled is reported when its turn comes.
		if m, _, err := reload(ctx, spec, size.constants, nil); err == nil && f.hasIntegers() {
			if s, err := newSampling(ctx, m, nil, request.Unbounded); err == nil {
				larger = append(larger, s)
			}
		}
	}
	f.language, err = newLanguage(spec, base, larger, unboundedAbove, request.Predicates)
	return f, err
}

func (f *finder) hasIntegers() bool { return f.hasHole(func(d domain) bool { return d.order != "" }) }

func (f *finder) close() {
	for _, in := range f.instances {
		in.Close()
	}
}

// start tries light lemmas first, and then those of IC3.
func (f *finder) start(ctx context.Context) error {
	base, err := f.newInstance(ctx, size{})
	if err != nil {
		return err
	}
	f.instances = []*instance{base}
	if err = f.prove(infer.LightCubes, nil); err != nil && ctx.Err() == nil {
		err = f.prove(infer.HeavyCubes, ic3Cubes(ctx, base.Instance))
	}
	if err != nil {
		return err
	}
	return f.verify(ctx, size{}, f.conjuncts())
}

// prove starts from the families and from cubes of the first instance, and sets the families if it succeeds.
func (f *finder) prove(weight int, cubes []infer.Cube) error {
	search := &infer.Search[*family]{Generalise: f.generalise, Effort: effort}
	for _, in := range f.instances {
		search.Instances = append(search.Instances, in.Instance)
	}
	for _, family := range f.families {
		search.Assume(family)
	}
	search.AssumeCubes(0, cubes)
	goals := make([]int, len(f.instances[0].Task.Goals))
	for i := range goals {
		goals[i] = i
	}
	proved, err := search.Prove(goals, weight)
	if err != nil {
		return err
	}
	if len(proved) < len(goals) {
		return errNotFound
	}
	if slices.ContainsFunc(search.Lemmas(), func(l *family) bool { return !slices.Contains(f.families, l) }) {
		// After an error the lemmas are only more than they need be.
		if search.Effort = effort; search.Minimise() == nil {
			search.Effort = effort / 2
			_ = search.Improve(min(weight, infer.LightCubes))
		}
		f.families = search.Lemmas()
	}
	return nil
}

// ic3Cubes runs IC3 for a while, and returns those of its invariant lemmas whose variables are all atoms.
func ic3Cubes(parent context.Context, in *infer.Instance) (cubes []infer.Cube) {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	task, queries := in.Task, 0
	task.Goals = append(slices.Clip(task.Goals), engine.Goal{Safety: system.Goal{State: in.Assumed.Not()}})
	task.Pause = func() {
		if queries++; queries > ic3Queries {
			cancel()
		}
	}
	board := engine.NewBoard(slices.Repeat([]int{engine.Unlimited}, len(task.Goals)), false)
	// Where IC3 gives up, there is just less to start from.
	_ = ic3.Run(ctx, task, board)
	literals := map[term.Term]infer.Literal{}
	for i, a := range slices.Backward(in.Atoms) {
		literals[a.Term], literals[a.Term.Not()] = infer.LiteralOf(i, true), infer.LiteralOf(i, false)
	}
	var longest []engine.Clause
	for _, entry := range board.Entries() {
		if len(entry.Invariant) > len(longest) {
			longest = entry.Invariant
		}
	}
	for _, clause := range longest {
		var cube infer.Cube
		for _, t := range clause {
			if l, isAtom := literals[t.Not()]; isAtom {
				cube = append(cube, l)
			}
		}
		if len(cube) == len(clause) {
			cubes = append(cubes, cube)
		}
	}
	return cubes
}

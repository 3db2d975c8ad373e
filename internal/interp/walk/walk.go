// Package walk searches a model by random walks. It finds violations far beyond the depth that a
// listing reaches, and rules none out.
//
// Each walk has its own bias among the actions and the processes, and leaves some out (Groce et al.,
// "Swarm testing"). It starts from a state that an earlier walk found to be new in some respect (Ecoffet
// et al., "First return, then explore"): see archive.go. A violation is shortened before it is reported.
package walk

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
)

// Name is the engine's name in results.
const Name = "walk"

// Archive is the optimisation, for Options.Without, that starts walks from the states of earlier ones.
const Archive = "walk-archive"

// Options steer one episode: a series of walks that learn from each other. The same options give the same walks.
type Options struct {
	Seed  uint64
	Walks int
	// Length is the most steps of a walk. A violation may be found at that length, and shortened to its horizon.
	Length int
	// MaxMemory, in bytes, ends the episode early.
	MaxMemory      int64
	UntilExhausted bool
	Without        []string
	// Host is for the operators with effects. With a Progress, every walk starts from an initial state.
	Host eval.Host

	// Horizon is the most steps of a violation that is still of interest; -1 if none is.
	Horizon func(property int) int
	// Reach takes a violation of a safety property within its horizon.
	Reach func(property int, claim replay.Claim)
	// Walked is called after each walk, with a function that lists it, and ends the episode by returning false.
	Walked func(path func() replay.Claim) bool
}

// ErrExhausted ends an episode with Options.UntilExhausted whose later half has found no new state.
var ErrExhausted = errors.New("the walks find nothing new")

// EpisodeWalks is the number of walks in each of a series of episodes. Short ones try many abstractions,
// and long ones get far with theirs.
func EpisodeWalks(episode int) int { return firstEpisode << min(episode, 6) }

// Run is one episode. Its error is the context's, ErrExhausted, or a diagnostic for what the interpreter cannot list.
func Run(ctx context.Context, m *model.Model, options Options) error {
	pool := &arena.Pool{}
	defer pool.Close()
	if err := run(ctx, m, options, pool); !errors.Is(err, arena.ErrFull) {
		return err
	}
	return nil
}

func run(ctx context.Context, m *model.Model, options Options, pool *arena.Pool) (err error) {
	defer compact.Recover(&err)
	e := &episode{Options: options, random: rand.New(rand.NewPCG(options.Seed, 0))}
	if e.stepper, err = newStepper(ctx, m, pool, options); err != nil {
		return err
	}
	e.taken, e.bias = make([]float64, len(e.names)), make([]float64, len(e.names))
	if !slices.Contains(options.Without, Archive) && options.Host.Progress == nil {
		e.archive = newArchive(len(m.Spec.Variables), e.random)
	}
	if err := e.listInitial(); err != nil {
		return err
	}
	if len(e.initial) == 0 {
		return ErrExhausted
	}
	for walks, lastNew := 1, 0; walks <= e.Walks && ctx.Err() == nil; walks++ {
		cells := e.archive.size()
		last, err := e.walk()
		if err != nil || !e.Walked(func() replay.Claim { return e.claim(last) }) {
			return err
		}
		if e.archive.size() > cells {
			lastNew = walks
		}
		if e.UntilExhausted && walks > 2*lastNew+minWalks {
			return ErrExhausted
		}
		if pool.Resident()+e.program.Bytes()+e.archive.bytes() > e.MaxMemory {
			break
		}
	}
	return ctx.Err()
}

type episode struct {
	Options
	*stepper
	random  *rand.Rand
	archive *archive // nil if it is not used
	initial []compact.State

	// taken counts the steps of each action. Bias and processBias hold for one walk.
	taken         []float64
	bias, untried []float64
	processBias   [16]float64
	// tooLong counts the violations that could not be shortened to their horizon.
	tooLong int
}

// maxInitial bounds the initial states that an episode keeps, as a uniform sample of the first maxListed.
const (
	maxInitial = 1 << 12
	maxListed  = 1 << 18
)

func (e *episode) listInitial() error {
	listed := 0
	return e.Initial(func(step compact.Step) bool {
		listed++
		switch at := e.random.IntN(listed); {
		case step.Error != nil:
			e.report(violation{property: e.errorProperty, failsNext: true})
		case len(e.initial) < maxInitial:
			e.initial = append(e.initial, e.KeepState(nil, step.State))
		case at < maxInitial:
			e.initial[at] = e.KeepState(nil, step.State)
		}
		return listed < maxListed
	})
}

// walk returns the last state that it reaches.
func (e *episode) walk() (*node, error) {
	e.drawBias()
	at, steps := e.archive.pick(), e.Length
	if at == nil {
		at = &node{state: e.initial[e.random.IntN(len(e.initial))]}
		if admitted, err := e.enter(at); !admitted {
			return at, err
		}
	} else {
		steps = resumedSteps
	}
	for ; steps > 0 && at.depth < e.Length; steps-- {
		next, err := e.step(at)
		if next == nil {
			return at, err
		}
		admitted, err := e.enter(next)
		if err != nil {
			return at, err
		}
		if admitted {
			at = next
			e.taken[at.action]++
		}
	}
	return at, nil
}

// drawBias favours the actions that have seldom been taken, and gives a random part of them almost no weight.
func (e *episode) drawBias() {
	weight := func(omission float64) float64 {
		if e.random.Float64() < omission {
			return 1e-3
		}
		return e.random.ExpFloat64()
	}
	omission := e.random.Float64() * maxOmission
	for action := range e.bias {
		e.bias[action] = weight(omission) / math.Sqrt(1+e.taken[action])
	}
	omission = e.random.Float64() * maxOmission
	for process := range e.processBias {
		e.processBias[process] = weight(omission)
	}
}

// step chooses an action, and then one of its successors. It returns nil if there is none but the state itself.
func (e *episode) step(from *node) (*node, error) {
	e.at(from)
	e.untried = append(e.untried[:0], e.bias...)
	var fallback *node
	stuck := true
	for range e.untried {
		action := pick(e.random, len(e.untried), func(i int) float64 { return e.untried[i] })
		if action < 0 {
			break
		}
		e.untried[action] = 0
		found, err := e.stepBy(from, action)
		if stuck = stuck && found.branches == 0; err != nil {
			return nil, err
		}
		// An action that only the processes left out can take is the last resort.
		if e.random.Float64() < found.weight {
			return found.next, nil
		}
		fallback = cmp.Or(fallback, found.next)
	}
	if stuck {
		e.reportDeadlock(from)
	}
	return fallback, nil
}

// A draw is one of the branches of an action, with the sum of their weights.
type draw struct {
	next     *node
	weight   float64
	branches int
}

func (e *episode) stepBy(from *node, action int) (d draw, err error) {
	var state compact.State
	failed := false
	err = e.SuccessorsOf(from.state, e.names[action], func(step compact.Step) bool {
		if d.branches++; step.Error != nil {
			failed = true
		} else if process, moves := e.processOf(from.state, step.State); moves {
			weight := e.processBias[process%len(e.processBias)]
			if d.weight += weight; e.random.Float64()*d.weight < weight {
				state = e.KeepState(state[:0], step.State)
			}
		}
		return d.branches < maxBranches
	})
	if failed {
		e.report(violation{property: e.errorProperty, last: from, failsNext: true})
	}
	if state != nil {
		d.next = from.child(action, state)
	}
	return d, err
}

// enter checks a state with the step into it, and reports whether the walk may go on from there.
func (e *episode) enter(n *node) (admitted bool, err error) {
	e.at(n)
	admitted, err = e.admits(n)
	for property := 0; property < len(e.model.Properties) && err == nil; property++ {
		var broken bool
		if broken, err = e.breaks(property, n); broken {
			e.report(violation{property: property, last: n})
		}
	}
	if replay.Fault(err) != nil {
		e.report(violation{property: e.errorProperty, last: n})
		return false, nil
	}
	if admitted && err == nil && e.archive != nil {
		e.profile(n)
		e.archive.offer(n)
	}
	return admitted && err == nil, err
}

func (e *episode) reportDeadlock(n *node) {
	for property, p := range e.model.Properties {
		if p.Kind == model.Deadlock && e.endsWith(p, n) {
			e.report(violation{property: property, last: n})
		}
	}
}

// report shortens a violation, and hands it over if that brings it within the horizon. After failures
// to do so it tries ever fewer, since a violation may have no short form.
func (e *episode) report(v violation) {
	if v.property < 0 {
		return
	}
	horizon := e.Horizon(v.property)
	if horizon < 0 || v.steps() > horizon && e.random.IntN(1+e.tooLong) > 0 {
		return
	}
	if v = e.shorten(v); v.steps() > horizon {
		e.tooLong++
		return
	}
	claim := e.claim(v.last)
	claim.Property = e.model.Properties[v.property]
	e.Reach(v.property, claim)
}

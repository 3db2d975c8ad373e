package portfolio

import (
	"cmp"
	"runtime"

	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/memory"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Options say how far to search, and with what. A time limit comes through the context.
type Options struct {
	// SafetyDepth and LivenessDepth are the most steps of a counterexample, or engine.Unlimited.
	SafetyDepth, LivenessDepth int
	// Effort, if set, settles for less than LivenessDepth once every liveness engine has spent it.
	Effort   *engine.Effort
	FailFast bool
	Shortest bool
	// NeedsInvariant leaves out the engines whose proofs have no invariant to show.
	NeedsInvariant bool
	TrustConfig    bool

	// Engine is one of Engines, or empty for all of them together.
	Engine    string
	Solver    string
	Workers   int
	MaxMemory int64
	Spill     string
	Without   []string

	// Print, if set, takes what the spec prints in the interpreter's search.
	Print func(line string)
	// Progress and Found may be nil, and are called from one goroutine. Found gets a violation that
	// FailFast cannot stop at yet, because a property that outranks it is open.
	Progress func(result.Progress)
	Found    func(*result.Result)
	// Warn, if set, gets at the start what stands in the way of the config's SYMMETRY or VIEW.
	Warn func(source.Warning)
}

func (o Options) withDefaults() Options {
	o.Workers = cmp.Or(o.Workers, runtime.GOMAXPROCS(0))
	if o.MaxMemory == 0 {
		o.MaxMemory = memory.Available()
	}
	return o
}

func (o Options) horizon(kind model.Kind) int {
	if kind == model.Liveness {
		return o.LivenessDepth
	}
	return o.SafetyDepth
}

// required is the depth that makes a pass.
func (o Options) required(kind model.Kind) int {
	if kind == model.Liveness && o.Effort != nil && o.LivenessDepth == engine.Unlimited {
		return o.Effort.Depth
	}
	return o.horizon(kind)
}

func (o Options) proves() bool { return o.SafetyDepth == engine.Unlimited }

// needsNoDepth is true of a search for short lassos that need not cover any depth.
func (o Options) needsNoDepth() bool { return o.Effort != nil && o.Effort.Depth < 0 }

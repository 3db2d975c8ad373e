package check_test

import (
	"testing"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func TestEveryEngineAgreesWithBruteForce(t *testing.T) {
	const depth = toyStates
	safety := []string{"Safe", "Steps", "deadlock"}
	variants := []check.Options{{}, {Prove: true}, {Engine: "explore"}, {Engine: "sweep", Prove: true}}
	for _, solver := range []string{"cadical", "z3"} {
		variants = append(variants,
			check.Options{Solver: solver, Engine: "bmc"},
			check.Options{Solver: solver, Engine: "chain", Properties: safety},
			check.Options{Solver: solver, Engine: "ic3", Prove: true, Properties: safety},
			check.Options{Solver: solver, Engine: "kinduct", Properties: safety})
	}
	violations := map[string]int{}
	const seeds = 60
	for seed := range uint64(seeds) {
		toy := newToy(seed)
		module, config := toy.text()
		m, want := spectest.Model(t, module, config), toy.shortest(depth)
		for name := range want {
			violations[name]++
		}
		for _, options := range variants {
			options.Depth, options.Shortest = depth, true
			if r := check.Run(t.Context(), m, options); !agrees(r, want, options) {
				t.Fatalf("seed %d with %+v:\ngot %s\nwant violations %v\n%s", seed, options, summary(r), want, module)
			}
		}
	}
	for _, name := range append(safety, "Live") {
		if n := violations[name]; n < seeds/10 || n > seeds*9/10 {
			t.Errorf("%s is violated in %d of %d specs, so one verdict is hardly tested", name, n, seeds)
		}
	}
}

func TestLassosAgreeWithBruteForce(t *testing.T) {
	for seed := uint64(1000); seed < 1300; seed++ {
		toy, depth := newToy(seed), int(seed%5)
		module, config := toy.text()
		m, want := spectest.Model(t, module, config), toy.shortest(depth)
		for _, engine := range []string{"bmc", "sweep", "explore"} {
			options := check.Options{Depth: depth, Engine: engine, Shortest: true, Properties: []string{"Live"}}
			if r := check.Run(t.Context(), m, options); !agrees(r, want, options) {
				t.Fatalf("seed %d with %+v:\ngot %s\nwant violations %v\n%s", seed, options, summary(r), want, module)
			}
		}
	}
}

func agrees(r *result.Result, violations map[string]int, options check.Options) bool {
	for _, p := range r.Properties {
		steps, violated := violations[p.Name]
		var agreed bool
		switch {
		case p.Status == result.Unknown:
			// The searches of the state graph step aside for a formula that is too large for their tableau.
			agreed = p.Kind == model.Liveness && p.Depth < 0 && (options.Engine == "explore" || options.Engine == "sweep")
		case violated:
			agreed = p.Status == result.Violated && len(p.Trace.Actions) == steps && p.Trace.Shortest
		case options.Prove && p.Kind != model.Liveness:
			agreed = p.Status == result.Proved
		default:
			agreed = p.Status == result.Proved || p.Status == result.Bounded && p.Depth == options.Depth
		}
		if !agreed {
			return false
		}
	}
	return len(r.Properties) > 1 && len(r.Diagnostics) == 0
}

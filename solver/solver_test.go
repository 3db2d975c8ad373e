package solver_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/solver"
)

func eachBackend(t *testing.T, test func(t *testing.T, backend string)) {
	t.Helper()
	for _, backend := range []string{solver.Z3, solver.CaDiCaL, solver.Repair} {
		t.Run(backend, func(t *testing.T) { test(t, backend) })
	}
}

// A circuit has five free variables and a one-hot group of three.
type circuit struct {
	random *rand.Rand
	graph  *term.Graph
	terms  []term.Term
	worlds []term.Valuation // those that meet the assertions
}

func newCircuit(seed uint64) *circuit {
	c := &circuit{random: rand.New(rand.NewPCG(seed, 1)), graph: term.NewGraph()}
	group := c.graph.OneHot(3)
	for range 5 {
		c.terms = append(c.terms, c.graph.Var())
	}
	for world := range 3 << 5 {
		assignment := map[term.Term]int64{group[world>>5]: 1}
		for i, v := range c.terms {
			assignment[v] = int64(world >> i & 1)
		}
		c.worlds = append(c.worlds, c.graph.Valuation(assignment))
	}
	c.terms = append(append(c.terms, group...), term.True)
	return c
}

func (c *circuit) pick(n int) []term.Term {
	picked := make([]term.Term, n)
	for i := range picked {
		picked[i] = c.terms[c.random.IntN(len(c.terms))] ^ term.Term(c.random.IntN(2))
	}
	return picked
}

func (c *circuit) grow() {
	p := c.pick(3)
	c.terms = append(c.terms, c.graph.If(p[0], p[1], p[2]), c.graph.All(c.pick(3)...), c.graph.Xor(p[0], p[2]))
}

func meets(world term.Valuation, query solver.Query) bool {
	return !slices.ContainsFunc(query.Assumptions, func(t term.Term) bool { return !world.Holds(t) }) &&
		(len(query.Clause) == 0 || slices.ContainsFunc(query.Clause, world.Holds))
}

func (c *circuit) possible(query solver.Query) bool {
	return slices.ContainsFunc(c.worlds, func(world term.Valuation) bool { return meets(world, query) })
}

func TestAnswersModelsAndCoresMatchEnumeration(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend string) {
		for seed := range uint64(40) {
			c := newCircuit(seed)
			s := solver.New(t.Context(), c.graph, solver.Options{Backend: backend})
			for round := range 60 {
				c.grow()
				if round%6 == 0 {
					clause := solver.Query{Clause: c.pick(3)}
					s.Assert(clause.Clause...)
					c.worlds = slices.DeleteFunc(c.worlds, func(world term.Valuation) bool { return !meets(world, clause) })
				}
				checkQuery(t, c, s, solver.Query{Assumptions: c.pick(c.random.IntN(5)), Clause: c.pick(c.random.IntN(3))})
			}
			s.Close()
		}
	})
}

func checkQuery(t *testing.T, c *circuit, s *solver.Solver, query solver.Query) {
	t.Helper()
	got, err := s.Solve(query)
	if err != nil || got != c.possible(query) {
		t.Fatalf("Solve(%v) = %v, %v", query, got, err)
	}
	if got {
		if !meets(s.Valuation(), query) {
			t.Fatalf("the model does not meet %v", query)
		}
		return
	}
	core := solver.Query{Clause: query.Clause}
	for i, needed := range s.Core() {
		if needed {
			core.Assumptions = append(core.Assumptions, query.Assumptions[i])
		}
	}
	if c.possible(core) {
		t.Fatalf("the core %v of %v is satisfiable", core, query)
	}
}

func TestAtMostOneAllowsEachAndExcludesEveryPair(t *testing.T) {
	for _, size := range []int{1, 2, 12, 13, 40, 170} {
		graph := term.NewGraph()
		terms := make([]term.Term, size)
		for i := range terms {
			terms[i] = graph.Var()
		}
		s := solver.New(t.Context(), graph, solver.Options{})
		s.AtMostOne(terms...)
		for i, a := range terms {
			for _, b := range terms[:i+1] {
				if got, err := s.Satisfiable(a, b); err != nil || got != (a == b) {
					t.Fatalf("size %d: Satisfiable(%d, %d) = %v, %v", size, a, b, got, err)
				}
			}
		}
		s.Close()
	}
}

func TestIntegersRoundDown(t *testing.T) {
	g := term.NewGraph()
	x, negative := g.IntVar(), g.Var()
	is := func(a term.Term, n int64) term.Term { return g.Arithmetic(term.OpEqual, a, g.Number(n)) }
	s := solver.New(t.Context(), g, solver.Options{Backend: solver.CaDiCaL})
	defer s.Close()
	s.Assert(is(g.Arithmetic(term.OpDivide, x, g.Number(4)), -2))
	s.Assert(is(g.Arithmetic(term.OpModulo, x, g.Number(4)), 1))
	magnitude := g.If(negative, g.Arithmetic(term.OpMultiply, x, g.Number(-1)), x)
	if got, err := s.Satisfiable(is(g.Arithmetic(term.OpAdd, magnitude, g.Number(1)), 8)); !got || err != nil {
		t.Fatalf("got %v, %v", got, err)
	}
	if model := s.Valuation(); model.Of(x) != -7 || !model.Holds(negative) {
		t.Errorf("x = %d, negative = %v", model.Of(x), model.Holds(negative))
	}
	if got, err := s.Satisfiable(g.Arithmetic(term.OpLessEqual, x, g.Number(-8))); got || err != nil {
		t.Errorf("x <= -8: got %v, %v", got, err)
	}
}

func TestIntegerBeyond64BitsIsUnknown(t *testing.T) {
	g := term.NewGraph()
	huge := g.Arithmetic(term.OpMultiply, g.Number(1<<40), g.Number(1<<40))
	equal := g.Arithmetic(term.OpEqual, g.IntVar(), huge)
	s := solver.New(t.Context(), g, solver.Options{})
	defer s.Close()
	if _, err := s.Satisfiable(equal); !errors.Is(err, solver.ErrUnknown) {
		t.Errorf("got %v", err)
	}
}

// pigeons asserts that the pigeons fit into one hole fewer, which takes exponential time to refute.
func pigeons(g *term.Graph, s *solver.Solver, count int) {
	holes := make([][]term.Term, count-1)
	for range count {
		var places []term.Term
		for hole := range holes {
			places = append(places, g.Var())
			holes[hole] = append(holes[hole], places[hole])
		}
		s.Assert(places...)
	}
	for _, hole := range holes {
		s.AtMostOne(hole...)
	}
}

func TestLongQueryPausesAndStops(t *testing.T) {
	for _, integers := range []bool{false, true} {
		eachBackend(t, func(t *testing.T, backend string) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			g, pauses := term.NewGraph(), 0
			if integers {
				g.IntVar()
			}
			s := solver.New(ctx, g, solver.Options{Backend: backend, Pause: func() {
				if pauses++; pauses == 3 {
					cancel()
				}
			}})
			defer s.Close()
			pigeons(g, s, 20)
			if _, err := s.Satisfiable(); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestConflictLimitHoldsForOneQuery(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend string) {
		g := term.NewGraph()
		s := solver.New(t.Context(), g, solver.Options{Backend: backend})
		defer s.Close()
		pigeons(g, s, 9)
		if _, err := s.Solve(solver.Query{Conflicts: 10}); !errors.Is(err, solver.ErrBudget) {
			t.Errorf("with a limit: got %v", err)
		}
		if got, err := s.Satisfiable(); got || err != nil {
			t.Errorf("without: got %v, %v", got, err)
		}
	})
}

// These formulas are hard enough for restarts and for learnt clauses to be dropped.
func TestRepairAgreesWithCaDiCaLOnRandomClauses(t *testing.T) {
	for seed := range uint64(6) {
		c := &circuit{random: rand.New(rand.NewPCG(seed, 2)), graph: term.NewGraph()}
		for range 100 {
			c.terms = append(c.terms, c.graph.Var())
		}
		own := solver.New(t.Context(), c.graph, solver.Options{Backend: solver.Repair})
		peer := solver.New(t.Context(), c.graph, solver.Options{Backend: solver.CaDiCaL})
		all := term.True
		for count := range 430 {
			clause := c.pick(3)
			own.Assert(clause...)
			peer.Assert(clause...)
			if all = c.graph.And(all, c.graph.Any(clause...)); count < 350 {
				continue
			}
			query := solver.Query{Assumptions: c.pick(2), Clause: c.pick(2)}
			got, err := own.Solve(query)
			want, peerErr := peer.Solve(query)
			if got != want || errors.Join(err, peerErr) != nil {
				t.Fatalf("seed %d, clause %d: got %v, %v; want %v, %v", seed, count, got, err, want, peerErr)
			}
			if got && !meets(own.Valuation(), solver.Query{Assumptions: append(query.Assumptions, all), Clause: query.Clause}) {
				t.Fatalf("seed %d, clause %d: the model is wrong", seed, count)
			}
		}
		own.Close()
		peer.Close()
	}
}

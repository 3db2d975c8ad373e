package bdd_test

import (
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/circuit/bdd"
)

// within runs work in a manager that collects whenever it is asked.
func within(t testing.TB, work func(*bdd.Manager)) {
	t.Helper()
	m := bdd.NewManager(bdd.Limits{Nodes: 1 << 20, Garbage: -1})
	if err := m.Try(math.MaxInt64, func() { work(m) }); err != nil {
		t.Fatal(err)
	}
}

func evenLevels(n int) []bdd.Level {
	levels := make([]bdd.Level, n)
	for i := range levels {
		levels[i] = bdd.Level(2 * i)
	}
	return levels
}

// fromTable builds the function of six variables that has this truth table.
func fromTable(m *bdd.Manager, table uint64) bdd.Node {
	f, levels := bdd.False, evenLevels(6)
	for row := range 64 {
		values := bdd.Assignment{}
		for i, level := range levels {
			values[level] = row>>i&1 == 1
		}
		if table>>row&1 == 1 {
			f = m.Or(f, m.Minterm(levels, values))
		}
	}
	return f
}

func TestAgreesWithTruthTablesAcrossCollections(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	within(t, func(m *bdd.Manager) {
		for range 100 {
			x, y, region := random.Uint64(), random.Uint64()&random.Uint64(), m.Region()
			a, b := fromTable(m, x), fromTable(m, y)
			both := m.And(a, b.Not())
			region.Collect(&a, &b, &both)
			const first = 0x5555555555555555 // the rows in which the first variable is false
			either := (y | y>>1) & first
			switch {
			case both != fromTable(m, x&^y), both != m.And(a, b.Not()), m.Iff(a, b) != fromTable(m, ^(x^y)):
				t.Fatalf("%x and %x: a connective is wrong", x, y)
			case m.Exists(m.Var(0), b) != fromTable(m, either|either<<1):
				t.Fatalf("%x: the quantifier is wrong", y)
			case m.Meets(both, b) || m.Count(a, evenLevels(6)).Int64() != int64(bits.OnesCount64(x)):
				t.Fatalf("%x and %x: Meets or Count is wrong", x, y)
			}
		}
	})
}

// pairs says that each of n variables equals the one n places further down.
func pairs(m *bdd.Manager, n int) bdd.Node {
	f := bdd.True
	for i := range n {
		f = m.And(f, m.Iff(m.Var(bdd.Level(2*i)), m.Var(bdd.Level(2*(n+i)))))
	}
	return f
}

func TestSiftingBringsPairsTogether(t *testing.T) {
	const n = 6
	within(t, func(m *bdd.Manager) {
		order, _, after := m.Sift(pairs(m, n), slices.Collect(slices.Chunk(evenLevels(2*n), 1)), nil, 1<<20)
		if after != 4*n {
			t.Errorf("the order %v costs %d, want %d", order, after, 4*n)
		}
	})
}

func TestStopsAtEachLimitAndGoesOn(t *testing.T) {
	stopped := errors.New("stopped")
	for want, c := range map[error]struct {
		limits bdd.Limits
		steps  int64
	}{
		bdd.ErrNodes: {bdd.Limits{Nodes: 1000}, math.MaxInt64},
		bdd.ErrSteps: {bdd.Limits{Nodes: 1 << 20}, 1000},
		stopped:      {bdd.Limits{Nodes: 1 << 20, Poll: func() error { return stopped }}, math.MaxInt64},
	} {
		m := bdd.NewManager(c.limits)
		region := m.Region()
		if err := m.Try(c.steps, func() { pairs(m, 30) }); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		region.Collect()
		var count int64
		if err := m.Try(c.steps, func() { count = m.Count(pairs(m, 3), evenLevels(6)).Int64() }); err != nil || count != 8 {
			t.Errorf("after %v: got %d and %v", want, count, err)
		}
	}
}

// BenchmarkSaturate passes any number of tokens down a line of places.
func BenchmarkSaturate(b *testing.B) {
	const places = 60
	for b.Loop() {
		m := bdd.NewManager(bdd.Limits{Nodes: 1 << 22, Garbage: 1 << 20})
		err := m.Try(math.MaxInt64, func() {
			levels := evenLevels(places)
			relations := []bdd.Relation{{Holds: m.Var(1), Writes: m.Var(0)}}
			for _, from := range levels[:places-1] {
				pass := m.Minterm([]bdd.Level{from, from + 1, from + 2, from + 3}, bdd.Assignment{from: true, from + 3: true})
				relations = append(relations, bdd.Relation{Holds: pass, Writes: m.Cube([]bdd.Level{from, from + 2})})
			}
			if m.Closure(m.Minterm(levels, nil), bdd.True, m.Partition(relations), bdd.Forward) != bdd.True {
				b.Error("some marking is not reached")
			}
		})
		if err != nil {
			b.Fatal(err)
		}
	}
}

package term_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fathom/fathom/internal/circuit/term"
)

// A world has four free Booleans and one group of four, so that a truth table fits in a word.
// Row r sets the Booleans to the low bits of r, and picks member r / 16.
type world struct {
	*term.Graph
	free, group []term.Term
	formulas    []formula
}

type formula struct {
	term  term.Term
	table uint64
}

func newWorld(seed uint64) *world {
	g := term.NewGraph()
	w := &world{Graph: g, free: []term.Term{g.Var(), g.Var(), g.Var(), g.Var()}, group: g.OneHot(4)}
	for _, v := range slices.Concat(w.free, w.group, []term.Term{term.True}) {
		w.formulas = append(w.formulas, formula{v, w.table(v)})
	}
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func() formula { return w.formulas[random.IntN(len(w.formulas))] }
	for range 80 {
		a, b, c := pick(), pick(), pick()
		w.formulas = append(w.formulas, []formula{
			{g.And(a.term, b.term), a.table & b.table},
			{g.Or(a.term, b.term), a.table | b.table},
			{g.Implies(a.term, b.term), ^a.table | b.table},
			{g.Xor(a.term, b.term), a.table ^ b.table},
			{g.If(a.term, b.term, c.term), a.table&b.table | ^a.table&c.table},
			{a.term.Not(), ^a.table},
		}[random.IntN(6)])
	}
	return w
}

func (w *world) table(t term.Term) (table uint64) {
	for row := range 64 {
		assignment := map[term.Term]int64{w.group[row/16]: 1}
		for i, v := range w.free {
			assignment[v] = int64(row >> i & 1)
		}
		table |= uint64(w.Valuation(assignment).Of(t)) << row
	}
	return table
}

func eachFormula(t *testing.T, check func(w *world, f formula) bool) {
	t.Helper()
	for seed := range uint64(40) {
		w := newWorld(seed)
		for i, f := range w.formulas {
			if !check(w, f) {
				t.Fatalf("seed %d, formula %d", seed, i)
			}
		}
	}
}

func TestSimplificationKeepsTheMeaning(t *testing.T) {
	eachFormula(t, func(w *world, f formula) bool { return w.table(f.term) == f.table })
}

func TestProberDecidesSmallFormulas(t *testing.T) {
	eachFormula(t, func(w *world, f formula) (right bool) {
		assumed, prober := w.formulas[len(w.formulas)/2], w.Prober()
		prober.Assuming(assumed.term, func() {
			right = (prober.Possible(f.term) || assumed.table&f.table == 0) &&
				(w.table(prober.Fixed(f.term))^f.table)&assumed.table == 0
		})
		return right && !prober.Possible(w.All(w.Xor(w.free[0], w.free[1]), w.Xor(w.free[1], w.free[2]), w.Xor(w.free[0], w.free[2])))
	})
}

func TestExistsIsExactOrImpliesTheExactAnswer(t *testing.T) {
	eachFormula(t, func(w *world, f formula) bool {
		var want uint64
		for row := 0; row < 64; row += 4 {
			if f.table>>row&0xF != 0 {
				want |= 0xF << row
			}
		}
		some, exact := w.Exists(w.free[:2], f.term, 1000)
		rough, roughIsExact := w.Exists(w.free[:2], f.term, 0)
		return exact && w.table(some) == want && len(w.Support(w.free[:2]).Of(some)) == 0 &&
			w.table(rough)&^want == 0 && !roughIsExact
	})
}

func TestExistsIsExactForAVariableWithOneCondition(t *testing.T) {
	eachFormula(t, func(w *world, f formula) bool {
		v, condition := w.Var(), w.formulas[len(w.formulas)-1-int(f.table%64)].term
		with := func(chosen term.Term) term.Term {
			return w.Substitution(map[term.Term]term.Term{
				w.free[0]: w.And(chosen, condition), w.free[1]: w.And(chosen.Not(), condition),
			}).Of(f.term)
		}
		some, exact := w.Exists([]term.Term{v}, with(v), 1000)
		return exact && w.table(some) == w.table(with(term.False))|w.table(with(term.True))
	})
}

func TestExistsEliminatesTheChoiceOfASubsetInLinearSize(t *testing.T) {
	const members = 40
	g := term.NewGraph()
	var choices, present, overdue []term.Term
	delivered, delivery, full := term.False, term.True, g.Var()
	for i := range members {
		choices, present, overdue = append(choices, g.Var()), append(present, g.Var()), append(overdue, g.Var())
		delivered = g.Or(delivered, g.And(choices[i], present[i]))
		delivery = g.And(delivery, g.All(g.And(choices[i].Not(), present[i]), overdue[i]).Not())
	}
	some, exact := g.Exists(choices, g.And(delivery, g.And(delivered, full).Not()), 50*members)
	if !exact {
		t.Fatal("the budget was not enough")
	}
	for i := range members {
		for row := range int64(8) {
			state := map[term.Term]int64{present[i]: row & 1, overdue[i]: row >> 1 & 1, full: row >> 2}
			if got := g.Valuation(state).Holds(some); got != (row != 7) {
				t.Errorf("member %d with present, overdue and full as in %03b: enabled = %v", i, row, got)
			}
		}
	}
}

func TestExistsFindsAnIntegerNextToABound(t *testing.T) {
	g := term.NewGraph()
	n, x := g.IntVar(), g.IntVar()
	above := g.Arithmetic(term.OpLessEqual, n, x).Not()
	some, _ := g.Exists([]term.Term{n}, above, 1000)
	if !g.Valuation(map[term.Term]int64{x: 41}).Holds(some) {
		t.Error("found no n above 41")
	}
}

func TestSubstitutionSwapsVariables(t *testing.T) {
	eachFormula(t, func(w *world, f formula) bool {
		var want uint64
		for row := range 64 {
			want |= f.table >> (row&^3 | row&1<<1 | row&2>>1) & 1 << row
		}
		return w.table(w.Substitution(map[term.Term]term.Term{w.free[0]: w.free[1], w.free[1]: w.free[0]}).Of(f.term)) == want
	})
}

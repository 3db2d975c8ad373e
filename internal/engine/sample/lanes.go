package sample

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// width is the number of states that are evaluated at once: one in each bit of a word.
const width = 64

type numbers [width]int64

// lanes holds the values of a system's terms in 64 states.
type lanes struct {
	system    *system.System
	random    *rand.Rand
	variables []int32 // see System.VarsByNode
	bits      []uint64
	numbers   []*numbers // by node
	// integerTerms counts those of the graph.
	integerTerms int
	// constants are the system's numbers, around which integer inputs are drawn.
	constants []int64
}

func newLanes(sys *system.System) *lanes {
	size := sys.Graph.Len()
	l := &lanes{
		system: sys, random: rand.New(rand.NewPCG(1, 0)), variables: sys.VarsByNode(), bits: make([]uint64, size),
		numbers: make([]*numbers, size), constants: []int64{0},
	}
	for i := range size {
		if !sys.Graph.IsInteger(term.At(i)) {
			continue
		}
		l.numbers[i] = new(numbers)
		l.integerTerms++
		if n := sys.Graph.Node(term.At(i)); n.Op == term.OpNumber {
			*l.numbers[i] = numbers(slices.Repeat([]int64{n.Number()}, width))
			l.constants = append(l.constants, n.Number())
		}
	}
	return l
}

func fits(n int64) bool { return math.MinInt32 <= n && n <= math.MaxInt32 }

func (l *lanes) of(t term.Term) uint64 { return l.bits[t.Index()] ^ -uint64(t&1) }

func (l *lanes) integer(t term.Term) *numbers {
	return l.numbers[t.Index()]
}

// evaluate draws new inputs, and works out a cone from them and the state. It returns the lanes in
// which an integer has left 32 bits, whose values may be wrong.
func (l *lanes) evaluate(cone []term.Term) (overflowed uint64) {
	for _, t := range cone {
		switch n := l.system.Graph.Node(t); {
		case n.Op == term.OpAnd:
			l.bits[t.Index()] = l.of(n.A) & l.of(n.B)
		case l.variables[t.Index()] != 0, n.Op == term.OpNumber:
		case n.Op == term.OpVar:
			l.bits[t.Index()] = l.random.Uint64()
		case n.Op == term.OpLessEqual || n.Op == term.OpEqual:
			l.bits[t.Index()] = compare(n.Op, l.integer(n.A), l.integer(n.B))
		default:
			overflowed |= l.calculate(n, l.integer(t))
		}
	}
	return overflowed
}

func compare(op term.Op, a, b *numbers) (holds uint64) {
	for lane := range width {
		if a[lane] == b[lane] || op == term.OpLessEqual && a[lane] < b[lane] {
			holds |= 1 << lane
		}
	}
	return holds
}

func (l *lanes) calculate(n term.Node, result *numbers) (overflowed uint64) {
	var a, b *numbers
	if !n.IsLeaf() {
		a, b = l.integer(n.A), l.integer(n.B)
	}
	for lane := range width {
		switch n.Op {
		case term.OpIntVar:
			result[lane] = l.draw()
		case term.OpSelect:
			if result[lane] = b[lane]; l.of(n.C)>>lane&1 == 1 {
				result[lane] = a[lane]
			}
		default:
			result[lane] = arithmetic(n.Op, a[lane], b[lane])
		}
		if !fits(result[lane]) {
			overflowed |= 1 << lane
		}
	}
	return overflowed
}

func arithmetic(op term.Op, a, b int64) int64 {
	switch {
	case op == term.OpAdd:
		return a + b
	case op == term.OpMultiply:
		return a * b
	case b <= 0: // the step has an evaluation error, and is not taken
		return 0
	case op == term.OpModulo:
		return (a%b + b) % b
	}
	return (a - (a%b+b)%b) / b
}

// draw picks a value for an integer input: a small one, or one next to a number of the system.
func (l *lanes) draw() int64 {
	if l.random.IntN(4) > 0 {
		return l.random.Int64N(9)
	}
	return l.constants[l.random.IntN(len(l.constants))] + l.random.Int64N(7) - 3
}

// A move is an action with the lanes that take it.
type move struct {
	action *system.Action
	lanes  uint64
}

// choose shares lanes out among the actions that are enabled and allowed in them. An action gets a thin
// random share at first, so that the lanes part ways.
func (l *lanes) choose(actions []system.Action, walking uint64, allowed map[string]uint64) (moves []move, moved uint64) {
	var enabled []move
	for i := range actions {
		if share := walking & l.of(actions[i].Guard); share != 0 {
			if mask, restricted := allowed[actions[i].Name]; restricted {
				share &= mask
			}
			enabled = append(enabled, move{&actions[i], share})
		}
	}
	l.random.Shuffle(len(enabled), func(i, j int) { enabled[i], enabled[j] = enabled[j], enabled[i] })
	for _, halvings := range []int{4, 2, 0} {
		for _, m := range enabled {
			m.lanes &^= moved
			for n := 0; n < halvings && m.lanes != 0; n++ {
				m.lanes &= l.random.Uint64()
			}
			if m.lanes != 0 {
				moves, moved = append(moves, m), moved|m.lanes
			}
		}
	}
	return moves, moved
}

// take makes the moves. All values are read before any is written, since a value may be a variable.
func (l *lanes) take(moves []move) {
	var words []uint64
	var integers []numbers
	for _, m := range moves {
		for _, write := range m.action.Writes {
			if l.system.Graph.IsInteger(write.Value) {
				integers = append(integers, *l.integer(write.Value))
			} else {
				words = append(words, l.of(write.Value))
			}
		}
	}
	for _, m := range moves {
		for _, write := range m.action.Writes {
			now := l.system.Vars[write.Var].Now
			if !l.system.Graph.IsInteger(write.Value) {
				l.bits[now.Index()], words = l.bits[now.Index()]&^m.lanes|words[0]&m.lanes, words[1:]
				continue
			}
			for rest, target := m.lanes, l.integer(now); rest != 0; rest &= rest - 1 {
				lane := bits.TrailingZeros64(rest)
				target[lane] = integers[0][lane]
			}
			integers = integers[1:]
		}
	}
}

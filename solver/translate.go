package solver

import (
	"slices"

	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/solver/internal/cnf"
)

// truth is the literal that is always true.
const truth cnf.Literal = 1

// A translation turns terms into clauses, after Tseitin. A gate with a single user is merged into
// that user, which makes wide conjunctions and multiplexers out of two-input gates.
type translation struct {
	graph    *term.Graph
	integers *integers // nil for a Boolean back end
	fault    error
	// poll is called now and then. Its error is a fault, after which nothing more is translated.
	poll func() error

	defined   []cnf.Literal // by node; 0 until it is translated
	users     []uint8       // by node, counted up to 2
	groupOf   map[term.Term][]term.Term
	groups    int         // how many of the graph's one-hot groups are in groupOf
	variables []term.Term // the Boolean ones that are translated
	highest   cnf.Literal
	clauses   []cnf.Literal // waiting for the back end
}

func newTranslation(graph *term.Graph, poll func() error) *translation {
	t := &translation{
		graph: graph, poll: poll, defined: []cnf.Literal{-truth}, users: []uint8{0},
		groupOf: map[term.Term][]term.Term{}, highest: truth,
	}
	t.add(truth)
	return t
}

// catchUp takes note of what has been added to the graph.
func (t *translation) catchUp() {
	for len(t.defined) < t.graph.Len() {
		n := t.graph.Node(term.At(len(t.defined)))
		t.defined, t.users = append(t.defined, 0), append(t.users, 0)
		if !n.IsLeaf() {
			for _, operand := range [...]term.Term{n.A, n.B, n.C} {
				t.users[operand.Index()] = min(t.users[operand.Index()]+1, 2)
			}
		}
	}
	for _, group := range t.graph.OneHots()[t.groups:] {
		for _, member := range group {
			t.groupOf[member] = group
		}
		t.groups++
	}
}

func (t *translation) add(clause ...cnf.Literal) {
	t.clauses = append(append(t.clauses, clause...), 0)
}

// takeClauses returns the waiting clauses, which are valid until the next one is added.
func (t *translation) takeClauses() []cnf.Literal {
	clauses := t.clauses
	t.clauses = clauses[:0]
	return clauses
}

func (t *translation) fresh() cnf.Literal {
	const pollEvery = 1 << 13
	if t.highest++; t.highest%pollEvery == 0 && t.fault == nil {
		t.fault = t.poll()
	}
	return t.highest
}

func (t *translation) isTranslated(x term.Term) bool {
	return x.Index() < len(t.defined) && t.defined[x.Index()] != 0
}

func (t *translation) assert(clause []term.Term) {
	if slices.Contains(clause, term.True) {
		return
	}
	t.catchUp()
	literals := make([]cnf.Literal, 0, len(clause))
	for _, x := range clause {
		if x != term.False {
			literals = append(literals, t.literal(x))
		}
	}
	t.add(literals...)
}

// literals appends the terms' literals to a list.
func (t *translation) literals(list []cnf.Literal, terms []term.Term) []cnf.Literal {
	t.catchUp()
	for _, x := range terms {
		list = append(list, t.literal(x))
	}
	return list
}

func (t *translation) literal(x term.Term) cnf.Literal {
	if t.defined[x.Index()] == 0 {
		t.defined[x.Index()] = t.define(x.Plain())
	}
	return signed(t.defined[x.Index()], x)
}

func signed(literal cnf.Literal, like term.Term) cnf.Literal {
	if like.Negated() {
		return -literal
	}
	return literal
}

func (t *translation) define(x term.Term) cnf.Literal {
	if t.fault != nil {
		return truth
	}
	n := t.graph.Node(x)
	switch n.Op {
	case term.OpVar:
		return t.variable(x)
	case term.OpAnd:
		if condition, yes, no, ok := t.asMultiplexer(n); ok {
			return t.multiplexer(t.literal(condition), t.literal(yes), t.literal(no))
		}
		return t.conjunction(t.conjuncts(nil, n))
	default:
		return t.comparison(n)
	}
}

// variable translates a one-hot group as a whole.
func (t *translation) variable(x term.Term) cnf.Literal {
	group, grouped := t.groupOf[x]
	if !grouped {
		t.variables = append(t.variables, x)
		return t.fresh()
	}
	t.variables = append(t.variables, group...)
	members := make([]cnf.Literal, len(group))
	for i, member := range group {
		members[i] = t.fresh()
		t.defined[member.Index()] = members[i]
	}
	t.add(members...)
	t.atMostOne(members)
	return t.defined[x.Index()]
}

func (t *translation) isMergeable(x term.Term) bool {
	return t.users[x.Index()] == 1 && !t.isTranslated(x) && t.graph.Node(x).Op == term.OpAnd
}

func (t *translation) conjuncts(list []cnf.Literal, gate term.Node) []cnf.Literal {
	for _, operand := range [...]term.Term{gate.A, gate.B} {
		if !operand.Negated() && t.isMergeable(operand) && !t.isMultiplexer(operand) {
			list = t.conjuncts(list, t.graph.Node(operand))
		} else {
			list = append(list, t.literal(operand))
		}
	}
	return list
}

func (t *translation) conjunction(conjuncts []cnf.Literal) cnf.Literal {
	all := t.fresh()
	for i, conjunct := range conjuncts {
		t.add(-all, conjunct)
		conjuncts[i] = -conjunct
	}
	t.add(append(conjuncts, all)...)
	return all
}

func (t *translation) isMultiplexer(x term.Term) bool {
	_, _, _, ok := t.asMultiplexer(t.graph.Node(x))
	return ok
}

// asMultiplexer reads ~(c /\ a) /\ ~(~c /\ b) as IF c THEN ~a ELSE ~b.
func (t *translation) asMultiplexer(gate term.Node) (condition, yes, no term.Term, ok bool) {
	if !gate.A.Negated() || !gate.B.Negated() || !t.isMergeable(gate.A) || !t.isMergeable(gate.B) {
		return 0, 0, 0, false
	}
	left, right := t.graph.Node(gate.A), t.graph.Node(gate.B)
	for _, side := range [...][2]term.Term{{left.A, left.B}, {left.B, left.A}} {
		switch side[0].Not() {
		case right.A:
			return side[0], side[1].Not(), right.B.Not(), true
		case right.B:
			return side[0], side[1].Not(), right.A.Not(), true
		}
	}
	return 0, 0, 0, false
}

func (t *translation) multiplexer(condition, yes, no cnf.Literal) cnf.Literal {
	out := t.fresh()
	t.add(-condition, -yes, out)
	t.add(-condition, yes, -out)
	t.add(condition, -no, out)
	t.add(condition, no, -out)
	if yes != -no { // redundant, but they propagate while the condition is open
		t.add(-yes, -no, out)
		t.add(yes, no, -out)
	}
	return out
}

// atMostOne excludes pairs in a short list. A long one is laid out in a grid, of which at most one
// row and one column may be in use (Chen's product encoding).
func (t *translation) atMostOne(literals []cnf.Literal) {
	const short = 12
	if len(literals) <= short {
		for i, a := range literals {
			for _, b := range literals[:i] {
				t.add(-a, -b)
			}
		}
		return
	}
	var rows, columns []cnf.Literal
	for len(rows)*len(columns) < len(literals) {
		rows, columns = append(rows, t.fresh()), append(columns, t.fresh())
	}
	for i, literal := range literals {
		t.add(-literal, rows[i/len(columns)])
		t.add(-literal, columns[i%len(columns)])
	}
	t.atMostOne(rows)
	t.atMostOne(columns)
}

package term

// A group is a set of variables of which exactly one is true.
type group struct {
	all uint64 // one bit for each member
}

// A test says that a term is true exactly when the group's true member is in the mask.
// Group 0 means that the term is no such test.
type test struct {
	group int32
	mask  uint64
}

// OneHot returns n conditions of which exactly one is true. For n above 2 they are new variables,
// and the graph simplifies on that promise: whoever solves or evaluates it must keep the promise.
func (g *Graph) OneHot(n int) []Term {
	switch n {
	case 0:
		return nil
	case 1:
		return []Term{True}
	case 2:
		v := g.Var()
		return []Term{v.Not(), v}
	}
	members := make([]Term, n)
	g.oneHots = append(g.oneHots, members)
	if n > 64 {
		for i := range members {
			members[i] = g.Var()
		}
		return members
	}
	g.groups = append(g.groups, group{all: ^uint64(0) >> (64 - n)})
	for i := range members {
		members[i] = g.addTest(Node{Op: OpVar}, test{int32(len(g.groups) - 1), 1 << i})
	}
	return members
}

// OneHots lists the groups of variables that OneHot has made, oldest first. They must not be changed.
func (g *Graph) OneHots() [][]Term { return g.oneHots }

func (g *Graph) addTest(n Node, meaning test) Term {
	t := g.add(n, meaning)
	g.byTest[meaning], g.byTest[g.testOf(t.Not())] = t, t.Not()
	return t
}

func (g *Graph) testOf(t Term) test {
	meaning := g.tests[t.Index()]
	if t.Negated() {
		meaning.mask ^= g.groups[meaning.group].all
	}
	return meaning
}

// andOfTests keeps one term for each subset of a group.
func (g *Graph) andOfTests(a, b Term) (Term, bool) {
	x, y := g.testOf(a), g.testOf(b)
	if x.group == 0 || x.group != y.group {
		return False, false
	}
	both := test{x.group, x.mask & y.mask}
	if both.mask == 0 {
		return False, true
	}
	if known, ok := g.byTest[both]; ok {
		return known, true
	}
	return g.addTest(Node{Op: OpAnd, A: a, B: b}, both), true
}

// entails reports whether a plainly implies b.
func (g *Graph) entails(a, b Term) bool {
	x, y := g.testOf(a), g.testOf(b)
	return a == b || x.group != 0 && x.group == y.group && x.mask&^y.mask == 0
}

package reduce

import "github.com/fathom/fathom/internal/tla/model"

const orderOfErrors = "may be an evaluation error in one order of the values and not in another"

// require notes that e fails, depending on the value of an operand, unless that is known to fit.
func (n *inference) require(fits bool, e *model.Expr, operand *fact) {
	if !fits {
		n.markRead(operand.reads, e)
		operand.effects |= mayFail
	}
}

// noteCounted notes that the variables decide whether the sums of a part are evaluated.
func (n *inference) noteCounted(deciding variableSet, part fact) {
	if part.effects&mayOverflow != 0 {
		n.counted |= deciding
	}
}

// conditional visits the operators whose earlier operands decide whether the later ones are evaluated.
func (n *inference) conditional(e *model.Expr, env *binding) fact {
	whole, deciding := fact{shape: n.none}, variableSet(0)
	selects := e.Op == model.If || e.Op == model.Case
	for i, arg := range e.Args {
		isCondition := (selects || e.Op == model.Implies) && i%2 == 0 && i < len(e.Args)-1
		part := n.visit(arg, env)
		switch {
		case isCondition:
			n.mayCompare(part.assigns, arg)
		case e.Op == model.And:
			n.mayCompare(part.assigns&whole.assigns, arg)
		}
		if isCondition || !selects {
			n.require(part.shape.only(boolean), arg, &part)
			part.shape = n.none
		}
		if part.effects&mayFail != 0 || part.assigns != 0 {
			n.markRead(deciding, e.Args[max(i-1, 0)])
		}
		n.noteCounted(deciding, part)
		if isCondition || !selects {
			deciding |= part.reads
		}
		whole = n.merge(whole, part)
	}
	if !selects {
		whole.shape = n.atom(boolean)
	}
	n.require(e.Op != model.Case || len(e.Args)%2 == 1, e, &whole)
	return whole
}

// relation visits =, \in and \subseteq, each of which may assign a variable.
func (n *inference) relation(e *model.Expr, env *binding) fact {
	left, right := n.operand(e.Args[0], env), n.operand(e.Args[1], env)
	whole, other := n.merge(left, right), right.shape
	whole.shape, whole.effects = n.atom(boolean), whole.effects&(mayFail|mayOverflow)
	if e.Op != model.Equal {
		if other = n.elements(right.shape); e.Op == model.Subseteq {
			other = n.setOf(other)
			n.require(left.shape.only(set) && left.effects&lazy == 0, e, &whole)
		}
		n.testMembers(e, left.shape, other, left.effects|right.effects)
		n.require(right.shape.only(set) && right.effects&lazy == 0, e, &whole)
	}
	if left.form != primedVariable && (left.form != plainVariable || n.position != inInit) {
		n.tests[e] = true
		n.ruleOut(n.orderedClash(left.shape, other), e, orderOfErrors)
		n.require(!n.clash(left.shape, other), e, &whole)
		return whole
	}
	n.grow(&n.variables[left.variable], other)
	n.sources[min(left.variable, lastVariable)] |= right.reads
	whole.reads, whole.assigns, whole.effects = 0, left.reads, whole.effects|mayFail
	if e.Op != model.Equal {
		n.markRead(right.reads, e)
		if other.holds() != 0 {
			whole.effects |= choosesMember
		}
	}
	if u := n.updates[e]; n.position != inInit {
		n.updates[e] = update{u.variables | left.reads, u.reads | right.reads, u.effects | right.effects}
	}
	return whole
}

// testMembers looks for the hazards of a search for members among elements, whose sets have these effects.
func (n *inference) testMembers(e *model.Expr, members, elements *shape, of effects) {
	if n.clash(members, elements) || of&membershipMayFail != 0 && !members.only(untypedModel|text|typedModel) {
		n.ruleOut(members.holds()|elements.holds(), e, orderOfErrors)
	}
	if of&ordersParts != 0 && (of&filtersLazily != 0 || n.clash(members, elements)) {
		// A UNION asks its parts in turn, until one has the member.
		n.ruleOut(^classSet(0), e, orderOfErrors)
	}
	switch {
	case of&lazy == 0:
	case e == n.asserted:
		// The order decides between FALSE and an error, so the symmetry can be kept while the test holds.
		n.guard(e, n.orderedMisfit(members, elements), false)
	default:
		n.ruleOut(n.orderedMisfit(members, elements), e, orderOfErrors)
	}
}

// invariant visits a formula whose conjuncts are expected to hold in every state.
func (n *inference) invariant(e *model.Expr) {
	switch {
	case e.Op == model.And:
		for _, conjunct := range e.Args {
			n.invariant(conjunct)
		}
	case e.IsName():
		n.invariant(e.Def.Body)
	default:
		n.asserted = e
		n.markRead(n.operand(e, nil).reads, e)
		n.asserted = nil
	}
}

// step visits the operators on actions, and Assert.
func (n *inference) step(e *model.Expr, env *binding) fact {
	var f fact
	switch e.Op {
	case model.Prime:
		if f = n.operand(e.Args[0], env); f.form == plainVariable {
			f.form = primedVariable
		} else {
			f.form = computed
		}
		f.effects |= mayFail
		return f
	case model.Unchanged:
		return n.unchanged(e.Args[0], env)
	case model.BoxAction:
		f = n.merge(n.visit(e.Args[0], env), n.unchanged(e.Args[1], env))
	case model.AngleAction:
		same := n.unchanged(e.Args[1], env)
		n.mayCompare(same.assigns, e)
		f = n.merge(n.visit(e.Args[0], env), same)
	case model.Enabled:
		f = n.enabled(e, env)
	default:
		// The message of an Assert is evaluated only once that has failed.
		f = n.operand(e.Args[0], env)
	}
	n.require(false, e, &f)
	return fact{shape: n.atom(boolean), assigns: f.assigns, effects: f.effects}
}

func (n *inference) unchanged(e *model.Expr, env *binding) fact {
	f := n.operand(e, env)
	if f.form != plainVariable && f.form != variableTuple {
		n.ruleOut(n.orderedClash(f.shape, f.shape), e, orderOfErrors)
		n.markRead(f.reads, e)
	}
	return fact{shape: n.atom(boolean), assigns: f.reads, effects: mayFail}
}

func (n *inference) enabled(e *model.Expr, env *binding) fact {
	for _, def := range e.Mapped {
		if len(def.Params) > 0 || n.call(def, nil, nil, nil).form != plainVariable {
			return n.giveUp(e, "is about the variables of an INSTANCE")
		}
	}
	f := n.operand(e.Args[0], env)
	if f.effects&choosesMember != 0 {
		n.ruleOut(^classSet(0), e, orderOfErrors)
	}
	return f
}

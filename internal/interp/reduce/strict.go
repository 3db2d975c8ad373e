package reduce

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// strict visits an operator that evaluates all of its operands.
func (n *inference) strict(e *model.Expr, env *binding) fact {
	whole, args, variables := fact{}, make([]*shape, len(e.Args)), e.Op == model.Tuple
	for i, arg := range e.Args {
		if arg.Op == model.Lambda {
			return n.giveUp(e, "cannot be analysed")
		}
		f := n.operand(arg, env)
		args[i], whole.reads, whole.effects = f.shape, whole.reads|f.reads, whole.effects|f.effects
		variables = variables && (f.form == plainVariable || f.form == variableTuple)
	}
	total := false
	for _, rule := range []func(*model.Expr, []*shape, *fact) (*shape, bool){n.onFunctions, n.onSets, n.onNumbers, n.onSequences, n.onLazySets} {
		if whole.shape, total = rule(e, args, &whole); whole.shape != nil {
			break
		}
	}
	if whole.shape == nil {
		return n.giveUp(e, "cannot be analysed")
	}
	if n.require(total && whole.effects&lazy == 0, e, &whole); whole.shape.kinds&set == 0 {
		whole.effects &^= ofSets
	}
	if variables {
		whole.form = variableTuple
	}
	return whole
}

// The rules below return the shape of the result, or nil if the operator is not theirs, and whether
// it has one for all operands of these shapes.

func allOnly(allowed kinds, shapes ...*shape) bool {
	return !slices.ContainsFunc(shapes, func(s *shape) bool { return !s.only(allowed) })
}

func (n *inference) onFunctions(e *model.Expr, args []*shape, whole *fact) (*shape, bool) {
	switch e.Op {
	case model.Tuple:
		return n.rowOf(nil, args), true
	case model.Record:
		return n.rowOf(e.Fields, args), true
	case model.Apply:
		key := n.constant(e.Args[1])
		lacks := func(r *row) bool { return !r.domain.Has(key) }
		return n.at(args[0], key), key != nil && args[0].only(record) && !slices.ContainsFunc(args[0].rows, lacks)
	case model.Print:
		return append(args, n.atom(boolean))[1], false
	case model.Domain:
		return n.setOf(n.keys(args[0])), args[0].only(function)
	case model.Singleton:
		return n.mappingOf(args[0], args[1]), true
	case model.Merge:
		both := n.joinAll(args)
		n.comparesAmong(e, n.keys(both), whole)
		return n.mappingOf(n.keys(both), n.at(both, nil)), both.only(function)
	default:
		return nil, false
	}
}

func (n *inference) onSets(e *model.Expr, args []*shape, whole *fact) (*shape, bool) {
	switch e.Op {
	case model.SetOf:
		if len(args) > 1 {
			n.comparesAmong(e, n.joinAll(args), whole)
		}
		return n.setOf(n.joinAll(args)), true
	case model.Union:
		n.comparesAmong(e, n.elements(n.joinAll(args)), whole)
		return n.setOf(n.elements(n.joinAll(args))), allOnly(set, args...)
	case model.Intersection, model.Difference:
		n.comparesAmong(e, n.elements(n.joinAll(args)), whole)
		return n.setOf(n.elements(args[0])), allOnly(set, args...)
	case model.BigUnion:
		members := n.elements(args[0])
		n.comparesAmong(e, n.elements(members), whole)
		return n.setOf(n.elements(members)), allOnly(set, args[0], members)
	case model.Cardinality:
		if whole.effects&lazy != 0 {
			return n.atom(otherInteger), false
		}
		return n.atom(smallInteger), args[0].only(set)
	case model.IsFiniteSet:
		return n.atom(boolean), args[0].only(set)
	default:
		return nil, false
	}
}

func (n *inference) onLazySets(e *model.Expr, args []*shape, whole *fact) (*shape, bool) {
	elements := mapSlice(args, n.elements)
	var element *shape
	switch e.Op {
	case model.PowerSet:
		element = n.setOf(elements[0])
	case model.Product, model.RecordSet:
		element = n.rowOf(e.Fields, elements)
	case model.FunctionSet:
		element = n.mappingOf(elements[0], elements[1])
	case model.Sequences:
		element = n.sequenceOf(elements[0])
	case model.Strings:
		element = n.intern(shape{kinds: text, classes: n.textClasses()})
	case model.Naturals, model.Integers, model.Range:
		element = n.atom(otherInteger)
	default:
		return nil, false
	}
	whole.effects |= lazy
	return n.setOf(element), false
}

func (n *inference) onNumbers(e *model.Expr, args []*shape, whole *fact) (*shape, bool) {
	switch e.Op {
	case model.Not, model.Equivalent:
		return n.atom(boolean), allOnly(boolean, args...)
	case model.Less, model.LessEqual, model.Greater, model.GreaterEqual:
		return n.atom(boolean), allOnly(integer, args...)
	case model.Add, model.Subtract:
		if (n.isStep(e.Args[0]) || n.isStep(e.Args[1])) && allOnly(smallInteger|counter, args...) {
			n.counted |= whole.reads
			if !allOnly(smallInteger, args...) {
				whole.effects |= mayOverflow
			}
			return n.atom(counter), true
		}
		return n.atom(otherInteger), false
	case model.Negate, model.Multiply, model.Divide, model.Modulo, model.Power:
		return n.atom(otherInteger), false
	default:
		return nil, false
	}
}

func (n *inference) isStep(e *model.Expr) bool {
	step, ok := n.constant(e).(value.Int)
	return ok && max(step, -step) <= maxStep
}

func (n *inference) onSequences(e *model.Expr, args []*shape, _ *fact) (*shape, bool) {
	var result *shape
	total := false
	switch e.Op {
	case model.Append:
		return n.sequenceOf(n.join(n.at(args[0], nil), args[1])), args[0].isSequence()
	case model.Head:
		return n.at(args[0], nil), false
	case model.ToString:
		n.ruleOut(args[0].holds()|n.textClasses(), e, "turns values into text")
		return n.atom(text), true
	case model.Len:
		result, total = n.atom(smallInteger), args[0].isSequence()
	case model.Concat:
		result, total = n.sequenceOf(n.at(n.joinAll(args), nil)), n.joinAll(args).isSequence()
	case model.Tail, model.SubSeq:
		result = n.sequenceOf(n.at(args[0], nil))
	default:
		return nil, false
	}
	if args[0].kinds&text != 0 {
		n.ruleOut(n.textClasses(), e, "looks at the characters of a string")
		if e.Op != model.Len {
			result = n.join(result, n.atom(text))
		}
	}
	return result, total
}

func (l *lattice) textClasses() classSet {
	var classes classSet
	for member, class := range l.classOf {
		if member.Kind() == value.KindString {
			classes |= class
		}
	}
	return classes
}

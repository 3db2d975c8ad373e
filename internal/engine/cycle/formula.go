package cycle

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
)

// A formula is in negation normal form. Its connective is never Negation or WeakFairness.
type formula struct {
	connective model.Connective
	args       []*formula
	atom       int
	negated    bool // of an atom
	temporal   bool
}

func build(connective model.Connective, args ...*formula) *formula {
	temporal := connective != model.Conjunction && connective != model.Disjunction
	return &formula{connective: connective, args: args,
		temporal: temporal || slices.ContainsFunc(args, func(f *formula) bool { return f.temporal })}
}

func infinitelyOften(f *formula) *formula { return build(model.Henceforth, build(model.Sometime, f)) }

func forGood(f *formula) *formula { return build(model.Sometime, build(model.Henceforth, f)) }

func normalise(f *model.Formula, negated bool, atoms []*model.Formula) *formula {
	arg := func(i int, negated bool) *formula { return normalise(f.Args[i], negated, atoms) }
	connective := f.Connective
	switch {
	case connective == model.Atom:
		return &formula{connective: model.Atom, atom: slices.Index(atoms, f), negated: negated}
	case connective == model.Negation:
		return arg(0, !negated)
	case connective == model.WeakFairness && negated:
		return forGood(build(model.Conjunction, arg(0, false), arg(1, true)))
	case connective == model.WeakFairness:
		return infinitelyOften(build(model.Disjunction, arg(0, true), arg(1, false)))
	case connective == model.StrongFairness && negated:
		return build(model.Conjunction, infinitelyOften(arg(0, false)), forGood(arg(1, true)))
	case negated:
		connective = map[model.Connective]model.Connective{
			model.Conjunction: model.Disjunction, model.Disjunction: model.Conjunction,
			model.Henceforth: model.Sometime, model.Sometime: model.Henceforth,
		}[connective]
	}
	args := make([]*formula, len(f.Args))
	for i := range args {
		args[i] = arg(i, negated)
	}
	return build(connective, args...)
}

// holds evaluates a formula that is not temporal.
func (f *formula) holds(label string) bool {
	switch f.connective {
	case model.Atom:
		return (label[f.atom] == 1) != f.negated
	case model.Conjunction:
		return !slices.ContainsFunc(f.args, func(arg *formula) bool { return !arg.holds(label) })
	default:
		return slices.ContainsFunc(f.args, func(arg *formula) bool { return arg.holds(label) })
	}
}

func (f *formula) negation() *formula {
	if f.connective == model.Atom {
		return &formula{connective: model.Atom, atom: f.atom, negated: !f.negated}
	}
	connective, args := model.Conjunction, make([]*formula, len(f.args))
	if f.connective == model.Conjunction {
		connective = model.Disjunction
	}
	for i, arg := range f.args {
		args[i] = arg.negation()
	}
	return build(connective, args...)
}

// under returns the p of a formula `outer inner p`, if p is not temporal.
func (f *formula) under(outer, inner model.Connective) *formula {
	if f.connective != outer || f.args[0].connective != inner || f.args[0].args[0].temporal {
		return nil
	}
	return f.args[0].args[0]
}

// maxCases bounds the multiplying out of disjunctions. The tableau takes those that are left.
const maxCases = 64

// cases splits a formula into alternatives, each a list of conjuncts.
func (f *formula) cases() [][]*formula {
	switch {
	case f.temporal && f.connective == model.Disjunction:
		var cases [][]*formula
		for _, arg := range f.args {
			cases = append(cases, arg.cases()...)
		}
		return cases
	case f.temporal && f.connective == model.Conjunction:
		cases := [][]*formula{nil}
		for _, arg := range f.args {
			parts := arg.cases()
			if len(cases) > 1 && len(parts) > 1 && len(cases)*len(parts) > maxCases {
				parts = [][]*formula{{arg}}
			}
			cases = combine(cases, parts)
		}
		return cases
	case f.connective == model.Sometime && f.args[0].temporal && f.args[0].connective == model.Disjunction:
		alternatives := make([]*formula, len(f.args[0].args))
		for i, arg := range f.args[0].args {
			alternatives[i] = build(model.Sometime, arg)
		}
		return build(model.Disjunction, alternatives...).cases()
	}
	return [][]*formula{{f}}
}

func combine(left, right [][]*formula) [][]*formula {
	var cases [][]*formula
	for _, a := range left {
		for _, b := range right {
			cases = append(cases, slices.Concat(a, b))
		}
	}
	return cases
}

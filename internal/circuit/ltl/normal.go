package ltl

import "slices"

// Expand returns an equivalent formula without fairness connectives, in which Not is applied only to atoms.
func Expand[A comparable](f *Formula[A]) *Formula[A] { return normalise(f, false, false) }

// normalise moves negations down to the atoms, and writes out fairness. With keepStrong, it leaves
// the strong fairness conditions that are not negated.
func normalise[A comparable](f *Formula[A], negated, keepStrong bool) *Formula[A] {
	connective := f.Connective
	switch {
	case connective == Atom && negated:
		return Apply(Not, f)
	case connective == Atom, connective == StrongFair && keepStrong && !negated:
		return f
	case connective == Not:
		return normalise(f.Args[0], !negated, keepStrong)
	case connective == WeakFair:
		return normalise(recurs(Apply(Or, Apply(Not, f.Args[0]), f.Args[1])), negated, keepStrong)
	case connective == StrongFair:
		return normalise(Apply(Or, Apply(Not, recurs(f.Args[0])), recurs(f.Args[1])), negated, keepStrong)
	case negated:
		connective = [...]Connective{And: Or, Or: And, Always: Eventually, Eventually: Always}[connective]
	}
	args := make([]*Formula[A], len(f.Args))
	for i, arg := range f.Args {
		args[i] = normalise(arg, negated, keepStrong)
	}
	if connective == And || connective == Or {
		return junction(connective, args...)
	}
	return modal(connective, args[0])
}

func recurs[A comparable](f *Formula[A]) *Formula[A] { return Apply(Always, Apply(Eventually, f)) }

// junction is a flat conjunction or disjunction.
func junction[A comparable](connective Connective, args ...*Formula[A]) *Formula[A] {
	var flat []*Formula[A]
	for _, arg := range args {
		if arg.Connective == connective {
			flat = append(flat, arg.Args...)
		} else {
			flat = append(flat, arg)
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return Apply(connective, flat...)
}

// modal applies [] or <>, and moves out of it the operands that have one value at all positions.
func modal[A comparable](connective Connective, f *Formula[A]) *Formula[A] {
	if f.Connective == connective || f.ignoresPrefix() {
		return f
	}
	if f.Connective != And && f.Connective != Or || !slices.ContainsFunc(f.Args, (*Formula[A]).ignoresPrefix) {
		return Apply(connective, f)
	}
	var inside, outside []*Formula[A]
	for _, arg := range f.Args {
		if arg.ignoresPrefix() {
			outside = append(outside, arg)
		} else {
			inside = append(inside, arg)
		}
	}
	return junction(f.Connective, append(outside, modal(connective, junction(f.Connective, inside...)))...)
}

// ignoresPrefix reports that no finite prefix of a behaviour bears on a normalised formula.
func (f *Formula[A]) ignoresPrefix() bool {
	switch f.Connective {
	case And, Or:
		return !slices.ContainsFunc(f.Args, func(arg *Formula[A]) bool { return !arg.ignoresPrefix() })
	case Always:
		return f.Args[0].Connective == Eventually
	case Eventually:
		return f.Args[0].Connective == Always
	default:
		return f.Connective == StrongFair
	}
}

package ltl

import "slices"

// Case is a conjunction, sorted by what a search for fair cycles needs for each conjunct. Only
// General takes a tableau. The formulas in the other fields are not temporal.
type Case[A comparable] struct {
	// Invariants hold on every step.
	Invariants []*Formula[A]
	// Persistent formulas hold on every step from some point on.
	Persistent []*Formula[A]
	Conditions []Condition[A]
	// General holds the other conjuncts, in the form that Expand gives.
	General []*Formula[A]
}

// Condition is a Streett pair: if If holds infinitely often, so does Then. A nil If always holds.
type Condition[A comparable] struct{ If, Then *Formula[A] }

// Cases splits a formula into alternatives. A behaviour satisfies it if and only if it satisfies one of them.
func Cases[A comparable](f *Formula[A]) []Case[A] {
	var cases []Case[A]
	for _, conjuncts := range alternatives(normalise(f, false, true)) {
		var c Case[A]
		for _, conjunct := range conjuncts {
			c.add(conjunct)
		}
		cases = append(cases, c)
	}
	return cases
}

func (c *Case[A]) add(f *Formula[A]) {
	if p := f.under(Always); p != nil {
		c.Invariants = append(c.Invariants, p)
	} else if p := f.under(Eventually, Always); p != nil {
		c.Persistent = append(c.Persistent, p)
	} else if p := f.under(Always, Eventually); p != nil {
		c.Conditions = append(c.Conditions, Condition[A]{Then: p})
	} else if f.Connective == StrongFair {
		c.Conditions = append(c.Conditions, Condition[A]{f.Args[0], f.Args[1]})
	} else {
		c.General = append(c.General, Expand(f))
	}
}

// under returns the formula below a chain of connectives, if it is there and is not temporal.
func (f *Formula[A]) under(chain ...Connective) *Formula[A] {
	for _, connective := range chain {
		if f.Connective != connective {
			return nil
		}
		f = f.Args[0]
	}
	if f.IsTemporal() {
		return nil
	}
	return f
}

// maxCases bounds the multiplying out of disjunctions. The tableau takes those that are left.
const maxCases = 64

// alternatives splits a normalised formula into lists of conjuncts.
func alternatives[A comparable](f *Formula[A]) [][]*Formula[A] {
	var all [][]*Formula[A]
	switch {
	case !f.IsTemporal():
	case f.Connective == Or:
		for _, arg := range f.Args {
			all = append(all, alternatives(arg)...)
		}
		return all
	case f.Connective == And:
		all = [][]*Formula[A]{nil}
		for _, arg := range f.Args {
			parts := alternatives(arg)
			if len(all) > 1 && len(parts) > 1 && len(all)*len(parts) > maxCases {
				parts = [][]*Formula[A]{{arg}}
			}
			all = combine(all, parts)
		}
		return all
	case f.Connective == Eventually && f.Args[0].Connective == Or && f.Args[0].IsTemporal():
		for _, arg := range f.Args[0].Args {
			all = append(all, alternatives(modal(Eventually, arg))...)
		}
		return all
	}
	return [][]*Formula[A]{{f}}
}

func combine[A comparable](left, right [][]*Formula[A]) [][]*Formula[A] {
	var all [][]*Formula[A]
	for _, a := range left {
		for _, b := range right {
			all = append(all, slices.Concat(a, b))
		}
	}
	return all
}

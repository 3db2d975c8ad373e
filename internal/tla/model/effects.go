package model

// Effects are the ways in which an expression is more than a function of the states and of its free
// names. Whatever caches, skips or reorders evaluations must leave such an expression alone.
type Effects uint8

// The effects.
const (
	Prints     Effects = 1 << iota // Print or PrintT
	Random                         // it has several possible values
	ReadsLevel                     // TLCGet("level") or Trace: it depends on how the state was reached
	ReadsOrder                     // a register or a count: it depends on all that the search did before

	// Ordered are the effects that have a meaning only in a search in TLC's order.
	Ordered = ReadsLevel | ReadsOrder
)

// ownEffects are those of the operator itself, without its operands.
func (e *Expr) ownEffects() Effects {
	if e.Op == Print {
		return Prints
	}
	if e.Op != Native {
		return 0
	}
	switch e.Text() {
	case "RandomElement", "RandomSubset":
		return Random
	case "Trace":
		return ReadsLevel
	case "TLCSet", "TLCGetOrDefault":
		return ReadsOrder
	case "TLCGet":
		if key := e.Args[0]; key.Op != Literal || key.Text() != "config" && key.Text() != "level" {
			return ReadsOrder
		} else if key.Text() == "level" {
			return ReadsLevel
		}
	}
	return 0
}

// MarkEffects sets Effects in module-level definitions, among which are all that they call. As in TLC,
// what depends on the search is no constant: it is raised to StateLevel, so the levels that the
// language demands must have been checked before.
func MarkEffects(defs []*Def) {
	m := effectMarker{lets: map[*Local]*Def{}, changed: true}
	for m.changed {
		m.changed = false
		for _, def := range defs {
			m.mark(def.Body)
		}
	}
}

type effectMarker struct {
	lets    map[*Local]*Def
	changed bool
}

func (m *effectMarker) mark(e *Expr) Effects {
	for _, def := range e.Defs {
		m.lets[def.Local] = def
	}
	effects := e.Effects | e.ownEffects()
	// TLC evaluates a module-level constant once, so its uses neither print nor draw.
	if callee := e.Callee(m.lets); callee != nil && (e.Op == Ref || len(e.Args) > 0 || callee.Body.Level > ConstantLevel) {
		effects |= callee.Body.Effects
	}
	for _, child := range e.Children() {
		effects |= m.mark(child)
	}
	if effects&Ordered != 0 {
		e.Level = max(e.Level, StateLevel)
	}
	m.changed, e.Effects = m.changed || effects != e.Effects, effects
	return effects
}

// Effects are those of all that a search of the model evaluates, and of the postconditions.
func (m *Model) Effects() Effects {
	var effects Effects
	s := m.Spec
	for _, e := range []*Expr{m.Init, m.Next, s.Specification} {
		if e != nil {
			effects |= e.Effects
		}
	}
	for _, list := range [][]Named{m.Constraints, m.ActionConstraints, s.Invariants, s.Properties, s.Postconditions, s.Possible} {
		for _, named := range list {
			effects |= named.Expr.Effects
		}
	}
	return effects
}

package audit

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// premise is the left side of an => or a ~> in a property.
type premise struct {
	property string
	span     source.Span
	// never is the state predicate that says: here the premise is false, or is not even asked.
	never *model.Expr
}

// premisesOf lists the premises in the config's formulas that have one of the given properties' names.
// One that is used in several places is vacuous only if it is in all of them.
func premisesOf(spec *model.Spec, properties []model.Property) []premise {
	var all []premise
	for i, named := range slices.Concat(spec.Invariants, spec.Properties) {
		if !slices.ContainsFunc(properties, func(p model.Property) bool { return p.Name == named.Name }) {
			continue
		}
		f := premiseFinder{lets: map[*model.Local]*model.Def{}, known: map[visit][]premise{}}
		for _, p := range f.find(named.Expr, i < len(spec.Invariants)) {
			p.property = named.Name
			all = joined(all, p)
		}
	}
	return all
}

func joined(all []premise, p premise) []premise {
	i := slices.IndexFunc(all, func(known premise) bool { return known.span == p.span })
	if i < 0 {
		return append(all, p)
	}
	all[i].never = model.Build(model.And, p.span, all[i].never, p.never)
	return all
}

type premiseFinder struct {
	lets  map[*model.Local]*model.Def
	known map[visit][]premise
}

type visit struct {
	def    *model.Def
	always bool
}

// find looks at the parts of e that have to be true. If always, e is required of every state.
func (f *premiseFinder) find(e *model.Expr, always bool) []premise {
	switch e.Op {
	case model.Call, model.Ref:
		return f.inDefinition(e, always)
	case model.Let, model.Forall:
		return f.underBinder(e, always)
	case model.Always:
		return f.find(e.Args[0], true)
	case model.LeadsTo:
		return premiseOf(e.Args[0])
	case model.And:
		var all []premise
		for _, conjunct := range e.Args {
			for _, p := range f.find(conjunct, always) {
				all = joined(all, p)
			}
		}
		return all
	case model.Implies:
		if !always {
			return f.underCondition(e.Args[0], e.Args[1], always)
		}
		return append(premiseOf(e.Args[0]), f.underCondition(e.Args[0], e.Args[1], always)...)
	case model.If:
		return append(f.underCondition(e.Args[0], e.Args[1], always), f.underCondition(negation(e.Args[0]), e.Args[2], always)...)
	case model.Or:
		var all []premise
		for i, disjunct := range e.Args {
			all = append(all, f.underCondition(negation(model.Build(model.Or, e.Span, e.Args[:i]...)), disjunct, always)...)
		}
		return all
	default:
		return nil
	}
}

func premiseOf(left *model.Expr) []premise {
	if left.Level > model.StateLevel {
		return nil
	}
	return []premise{{span: left.Span, never: negation(left)}}
}

func negation(e *model.Expr) *model.Expr { return model.Build(model.Not, e.Span, e) }

// underCondition finds the premises in e, which is asked only under a condition. Unless that is a
// constant, it speaks of the same state only if e is a state predicate too.
func (f *premiseFinder) underCondition(condition, e *model.Expr, always bool) []premise {
	if condition.Level > model.ConstantLevel && (!always || max(condition.Level, e.Level) > model.StateLevel) {
		return nil
	}
	return wrapped(f.find(e, always), func(never *model.Expr) *model.Expr {
		return model.Build(model.Implies, e.Span, condition, never)
	})
}

func (f *premiseFinder) underBinder(e *model.Expr, always bool) []premise {
	for _, def := range e.Defs {
		f.lets[def.Local] = def
	}
	return wrapped(f.find(e.Args[0], always), func(never *model.Expr) *model.Expr {
		binder := *e
		binder.Level, binder.Args = min(e.Level, model.StateLevel), []*model.Expr{never}
		return &binder
	})
}

func (f *premiseFinder) inDefinition(use *model.Expr, always bool) []premise {
	def := use.Callee(f.lets)
	if def == nil || def.Recursive || slices.ContainsFunc(use.Args, func(arg *model.Expr) bool { return arg.Level > model.StateLevel }) {
		return nil
	}
	inside, visited := f.known[visit{def, always}]
	if !visited {
		inside = f.find(def.Body, always)
		f.known[visit{def, always}] = inside
	}
	return wrapped(inside, func(never *model.Expr) *model.Expr { return useWithBody(use, def, never) })
}

// useWithBody applies a copy of a definition that has another body.
func useWithBody(use *model.Expr, def *model.Def, body *model.Expr) *model.Expr {
	changed, applied := *def, *use
	changed.Body, applied.Level = body, min(use.Level, model.StateLevel)
	if use.Op == model.Call {
		applied.Def = &changed
		return &applied
	}
	changed.Local = &model.Local{Name: def.Name, Arity: def.Local.Arity}
	applied.Local = changed.Local
	return &model.Expr{Op: model.Let, Level: applied.Level, Span: use.Span, Defs: []*model.Def{&changed}, Args: []*model.Expr{&applied}}
}

func wrapped(premises []premise, wrap func(*model.Expr) *model.Expr) []premise {
	outer := slices.Clone(premises)
	for i, p := range premises {
		outer[i].never = wrap(p.never)
	}
	return outer
}

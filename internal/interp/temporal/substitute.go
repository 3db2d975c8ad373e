package temporal

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

func isAlias(e *model.Expr) bool { return e.Op == model.Call || e.Op == model.Let }

// unfold returns the body of a call or of a LET, closed.
func (d *decomposer) unfold(e *model.Expr) *model.Expr {
	s := d.substitution()
	if e.Op == model.Let {
		s.lift(e.Defs)
		return s.apply(e.Args[0])
	}
	for i, param := range e.Def.Params {
		if param.Arity == 0 {
			s.values[param] = d.folded(e.Args[i])
			continue
		}
		operator := *e.Args[i].Def
		operator.Substitution = true
		s.operators[param] = &operator
	}
	return s.apply(e.Def.Body)
}

// folded replaces a constant argument by its value, unless that is a collection, which reads better
// by its name. One that has no value stays as it is, since it may never be used.
func (d *decomposer) folded(arg *model.Expr) *model.Expr {
	if arg.Level == model.ConstantLevel {
		if v, err := d.interpreter.Value(arg, nil, nil); err == nil && v.Kind() < value.KindSet {
			return model.Constant(v, arg.Span)
		}
	}
	return arg
}

// A substitution replaces free Locals by closed expressions, and keeps Level, Closed and Effects true.
type substitution struct {
	values    map[*model.Local]*model.Expr
	operators map[*model.Local]*model.Def // as module-level definitions
	placed    map[*model.Expr]bool

	// boundAt gives each Local that is bound inside the expression the depth of its binder.
	boundAt map[*model.Local]int
	// letBodies holds the new bodies of the LET definitions inside the expression.
	letBodies map[*model.Local]*model.Expr
	depth     int
	// outermost is the least boundAt among the Locals that the current subexpression uses.
	outermost int
}

func (d *decomposer) substitution() *substitution {
	return &substitution{
		values: map[*model.Local]*model.Expr{}, operators: map[*model.Local]*model.Def{}, placed: d.placed,
		boundAt: map[*model.Local]int{}, letBodies: map[*model.Local]*model.Expr{},
	}
}

// lift turns the definitions of a closed LET into module-level ones.
func (s *substitution) lift(defs []*model.Def) {
	for _, def := range defs {
		lifted := *def
		lifted.Local = nil
		s.operators[def.Local] = &lifted
	}
	for _, def := range defs {
		s.bind(def.Params...)
		s.operators[def.Local].Body = s.apply(def.Body)
	}
}

func (s *substitution) bind(locals ...*model.Local) {
	for _, local := range locals {
		s.boundAt[local] = s.depth
	}
}

func (s *substitution) apply(e *model.Expr) *model.Expr {
	if e == nil || e.Closed {
		return e
	}
	if replacement := s.values[e.Local]; e.Op == model.Ref && replacement != nil {
		if replacement.Op == model.Literal {
			replacement = model.Constant(replacement.Value, e.Span)
			s.placed[replacement] = true
		}
		return replacement
	}
	outermost := s.outermost
	s.depth, s.outermost = s.depth+1, math.MaxInt
	result := s.copyOf(e)
	if result.Op == model.Ref {
		s.resolve(result)
	}
	if result.Op != model.Enabled {
		result.Level = max(result.Level, raised(e, result))
	}
	for _, child := range result.Children() {
		result.Effects |= child.Effects
	}
	result.Closed = s.outermost >= s.depth
	s.depth, s.outermost = s.depth-1, min(outermost, s.outermost)
	return result
}

func (s *substitution) resolve(ref *model.Expr) {
	body := s.letBodies[ref.Local]
	if def := s.operators[ref.Local]; def != nil {
		ref.Op, ref.Def, ref.Local, body = model.Call, def, nil, def.Body
	} else {
		s.outermost = min(s.outermost, s.boundAt[ref.Local])
	}
	if body != nil {
		ref.Level, ref.Effects = max(ref.Level, body.Level), ref.Effects|body.Effects
	}
}

// raised is the highest level that the substitution lifted an operand to.
func raised(before, after *model.Expr) model.Level {
	old, now := before.Children(), after.Children()
	if before.Op == model.Let {
		old, now = before.Args, after.Args
	}
	level := model.ConstantLevel
	for i, child := range now {
		if child.Level > old[i].Level {
			level = max(level, child.Level)
		}
	}
	return level
}

func (s *substitution) copyOf(e *model.Expr) *model.Expr {
	c := *e
	if e.Op == model.Function && e.Local != nil {
		s.bind(e.Local)
	}
	c.Bounds, c.Updates = slices.Clone(e.Bounds), slices.Clone(e.Updates)
	for i, bound := range e.Bounds {
		s.bind(bound.Locals...)
		c.Bounds[i].Set = s.apply(bound.Set)
	}
	c.Defs = s.definitions(e.Defs)
	if e.Op == model.Lambda {
		c.Def = s.definition(e.Def)
	}
	c.Args = s.applyAll(e.Args)
	for i, update := range e.Updates {
		s.bind(update.Old)
		c.Updates[i].Path, c.Updates[i].Value = s.applyAll(update.Path), s.apply(update.Value)
	}
	return &c
}

// definitions copies those of a LET. Under RECURSIVE a use can come before the body, so it repeats
// until no body gains a level or an effect.
func (s *substitution) definitions(defs []*model.Def) []*model.Def {
	for _, def := range defs {
		s.bind(def.Local)
	}
	copies := slices.Clone(defs)
	for changed := true; changed; {
		changed = false
		for i, def := range defs {
			copies[i] = s.definition(def)
			before, after := cmp.Or(s.letBodies[def.Local], def.Body), copies[i].Body
			changed = changed || after.Level > before.Level || after.Effects&^before.Effects != 0
			s.letBodies[def.Local] = after
		}
	}
	return copies
}

func (s *substitution) definition(def *model.Def) *model.Def {
	s.bind(def.Params...)
	c := *def
	c.Body = s.apply(def.Body)
	return &c
}

func (s *substitution) applyAll(exprs []*model.Expr) []*model.Expr {
	results := make([]*model.Expr, len(exprs))
	for i, e := range exprs {
		results[i] = s.apply(e)
	}
	return results
}

// text shows e on one line as the user wrote it, with values in place of the names that were bound to them.
func (d *decomposer) text(e *model.Expr) string {
	if e.Span.File == nil {
		return ""
	}
	literals := d.placedIn(e, e, nil)
	slices.SortFunc(literals, func(a, b *model.Expr) int { return a.Span.Start - b.Span.Start })
	var text strings.Builder
	rest := e.Span
	for _, literal := range literals {
		if literal.Span.Start >= rest.Start {
			text.WriteString(rest.File.Text[rest.Start:literal.Span.Start] + literal.Value.String())
			rest.Start = literal.Span.End
		}
	}
	return strings.Join(strings.Fields(text.String()+rest.Text()), " ")
}

func (d *decomposer) placedIn(whole, e *model.Expr, found []*model.Expr) []*model.Expr {
	if e.Span.File != whole.Span.File || e.Span.Start < whole.Span.Start || e.Span.End > whole.Span.End {
		return found
	}
	if d.placed[e] && e.Span.Start < e.Span.End {
		return append(found, e)
	}
	for _, child := range e.Children() {
		// The argument of a parameterised instance is passed at the place of the name that needs it.
		if !d.placed[child] || child.Span != e.Span {
			found = d.placedIn(whole, child, found)
		}
	}
	return found
}

package resolve

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// plainForms are the kinds of syntax that are an operator applied to their Args.
var plainForms = map[syntax.Kind]model.Op{
	syntax.If: model.If, syntax.Case: model.Case, syntax.Set: model.SetOf, syntax.Tuple: model.Tuple,
	syntax.Product: model.Product, syntax.FunctionSet: model.FunctionSet, syntax.Index: model.Apply,
	syntax.BoxAction: model.BoxAction, syntax.AngleAction: model.AngleAction,
	syntax.WeakFair: model.WeakFair, syntax.StrongFair: model.StrongFair,
}

var (
	junctions   = map[string]model.Op{`/\`: model.And, `\/`: model.Or}
	quantifiers = map[string]model.Op{`\A`: model.Forall, `\E`: model.Exists, "CHOOSE": model.Choose}
)

func (r *resolver) expr(in env, e *syntax.Expr) *model.Expr {
	switch e.Kind {
	case syntax.Call:
		return r.call(in, e)
	case syntax.Number:
		return r.number(e)
	case syntax.Decimal:
		return r.unavailable(e.Span, "the real number "+e.Text)
	case syntax.String:
		return model.Constant(r.spec.Names.String(e.Text), e.Span)
	case syntax.At:
		return r.oldValue(in, e)
	case syntax.Parenthesis, syntax.Label:
		if len(e.Args) > 1 {
			return r.fail(e.Span, "parentheses hold one expression", "For a tuple, write <<a, b>>.")
		}
		return r.expr(in, e.Args[0])
	case syntax.Bullets:
		return model.Build(junctions[e.Text], e.Span, r.exprs(in, e.Args)...)
	case syntax.Let:
		return r.let(in, e, func(in env) *model.Expr { return r.expr(in, e.Args[0]) })
	case syntax.Lambda:
		return r.fail(e.Span, "a LAMBDA can only be given where an operator is expected", `For a function, write [x \in S |-> ...].`)
	case syntax.Quantifier:
		return r.quantifier(in, e)
	case syntax.Filter:
		return r.binder(in, model.Filter, e)
	case syntax.Image:
		return r.binder(in, model.Image, e)
	case syntax.Mapping:
		return r.binder(in, model.Function, e)
	case syntax.Record:
		return r.record(in, model.Record, e)
	case syntax.RecordSet:
		return r.record(in, model.RecordSet, e)
	case syntax.Except:
		return r.except(in, e)
	case syntax.AssumeProve:
		in, _ = r.bind(in, e.Params)
		r.exprs(in, e.Args)
		return r.unavailable(e.Span, "ASSUME ... PROVE")
	default:
		return in.withMapped(model.Build(plainForms[e.Kind], e.Span, r.exprs(in, e.Args)...))
	}
}

func (r *resolver) exprs(in env, list []*syntax.Expr) []*model.Expr {
	resolved := make([]*model.Expr, len(list))
	for i, e := range list {
		resolved[i] = r.expr(in, e)
	}
	return resolved
}

var radixes = map[string]int{`\b`: 2, `\o`: 8, `\h`: 16}

func (r *resolver) number(e *syntax.Expr) *model.Expr {
	digits, base := e.Text, 10
	if digits[0] == '\\' {
		digits, base = digits[2:], radixes[strings.ToLower(digits[:2])]
	}
	n, err := strconv.ParseInt(digits, base, 32)
	if err != nil {
		return r.fail(e.Span, "this number does not fit in 32 bits", "As in TLC, the largest integer is 2147483647.")
	}
	return model.Constant(value.Int(n), e.Span)
}

func (r *resolver) quantifier(in env, e *syntax.Expr) *model.Expr {
	if op, ordinary := quantifiers[e.Text]; ordinary {
		return r.binder(in, op, e)
	}
	hiding := r.binder(in, model.OtherTemporal, e)
	hiding.Value = r.spec.Names.String(e.Text)
	return hiding
}

func (r *resolver) binder(in env, op model.Op, e *syntax.Expr) *model.Expr {
	inner, bounds := r.bounds(in, in, e.Bounds)
	return &model.Expr{Op: op, Span: e.Span, Bounds: bounds, Args: r.exprs(inner, e.Args)}
}

// bounds resolves the sets in outer, and binds the names in inner.
func (r *resolver) bounds(outer, inner env, written []syntax.Bound) (env, []model.Bound) {
	var bounds []model.Bound
	for _, bound := range written {
		var set *model.Expr
		if bound.Set != nil {
			set = r.expr(outer, bound.Set)
		}
		var locals []*model.Local
		inner, locals = r.bind(inner, plainParams(bound.Names...))
		if bound.Tuple {
			bounds = append(bounds, model.Bound{Locals: locals, Tuple: true, Set: set})
			continue
		}
		for one := range slices.Chunk(locals, 1) {
			bounds = append(bounds, model.Bound{Locals: one, Set: set})
		}
	}
	return inner, bounds
}

func (r *resolver) record(in env, op model.Op, e *syntax.Expr) *model.Expr {
	keys := make([]value.Value, len(e.Fields))
	for i, field := range e.Fields {
		keys[i] = r.spec.Names.String(field.Name.Text)
	}
	record := &model.Expr{Op: op, Span: e.Span, Fields: value.NewSet(keys...), Args: make([]*model.Expr, len(keys))}
	for _, field := range e.Fields {
		i, _ := record.Fields.Index(r.spec.Names.String(field.Name.Text))
		if record.Args[i] != nil {
			return r.fail(field.Name.Span, "the field `"+field.Name.Text+"` is given twice", "")
		}
		record.Args[i] = r.expr(in, field.Value)
	}
	return record
}

func (r *resolver) except(in env, e *syntax.Expr) *model.Expr {
	except := &model.Expr{Op: model.Except, Span: e.Span, Args: r.exprs(in, e.Args), Updates: make([]model.Update, len(e.Updates))}
	for i, written := range e.Updates {
		inner := in
		inner.update = &except.Updates[i]
		inner.update.Path = r.exprs(in, written.Path)
		inner.update.Value = r.expr(inner, written.Value)
	}
	return except
}

func (r *resolver) oldValue(in env, e *syntax.Expr) *model.Expr {
	if in.update == nil {
		return r.fail(e.Span, "@ can only stand on the right of a `=` in an EXCEPT", "")
	}
	if in.update.Old == nil {
		in.update.Old = &model.Local{Name: "@"}
	}
	return &model.Expr{Op: model.Ref, Span: e.Span, Local: in.update.Old}
}

package resolve

import (
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

type native struct {
	name   string
	params []int
	build  builder
}

// builtinScopes returns the operators of the language, and on top of them those that the standard
// modules export but do not define.
func builtinScopes() (builtin, withNatives scope) {
	unary, binary := []int{0}, []int{0, 0}
	builtin = nativeScope(scope{}, []native{
		{"TRUE", nil, literal(value.Bool(true))},
		{"FALSE", nil, literal(value.Bool(false))},
		{"BOOLEAN", nil, literal(value.NewSet(value.Bool(false), value.Bool(true)))},
		{"STRING", nil, applying(model.Strings)},
		{`/\`, binary, applying(model.And)},
		{`\/`, binary, applying(model.Or)},
		{"~", unary, applying(model.Not)},
		{"=>", binary, applying(model.Implies)},
		{"<=>", binary, applying(model.Equivalent)},
		{"=", binary, applying(model.Equal)},
		{"#", binary, negating(model.Equal)},
		{`\in`, binary, applying(model.In)},
		{`\notin`, binary, negating(model.In)},
		{`\subseteq`, binary, applying(model.Subseteq)},
		{`\cup`, binary, applying(model.Union)},
		{`\cap`, binary, applying(model.Intersection)},
		{`\`, binary, applying(model.Difference)},
		{`\X`, binary, applying(model.Product)},
		{"SUBSET", unary, applying(model.PowerSet)},
		{"UNION", unary, applying(model.BigUnion)},
		{"DOMAIN", unary, applying(model.Domain)},
		{"'", unary, applying(model.Prime)},
		{"UNCHANGED", unary, applying(model.Unchanged)},
		{"ENABLED", unary, applying(model.Enabled)},
		{`\cdot`, binary, applying(model.Compose)},
		{"[]", unary, applying(model.Always)},
		{"<>", unary, applying(model.Eventually)},
		{"~>", binary, applying(model.LeadsTo)},
		{"-+->", binary, whilePlus},
	})
	return builtin, nativeScope(builtin, []native{
		{"Nat", nil, applying(model.Naturals)},
		{"Int", nil, applying(model.Integers)},
		{"..", binary, applying(model.Range)},
		{"<", binary, applying(model.Less)},
		{"<=", binary, applying(model.LessEqual)},
		{">", binary, applying(model.Greater)},
		{">=", binary, applying(model.GreaterEqual)},
		{"+", binary, applying(model.Add)},
		{"-", binary, applying(model.Subtract)},
		{"-.", unary, applying(model.Negate)},
		{"*", binary, applying(model.Multiply)},
		{`\div`, binary, applying(model.Divide)},
		{"%", binary, applying(model.Modulo)},
		{"^", binary, applying(model.Power)},
		{"Cardinality", unary, applying(model.Cardinality)},
		{"IsFiniteSet", unary, applying(model.IsFiniteSet)},
		{"Seq", unary, applying(model.Sequences)},
		{"Len", unary, applying(model.Len)},
		{`\o`, binary, applying(model.Concat)},
		{"Append", binary, applying(model.Append)},
		{"Head", unary, applying(model.Head)},
		{"Tail", unary, applying(model.Tail)},
		{"SubSeq", []int{0, 0, 0}, applying(model.SubSeq)},
		{":>", binary, applying(model.Singleton)},
		{"@@", binary, applying(model.Merge)},
		{"ToString", unary, applying(model.ToString)},
		{"Assert", binary, applying(model.Assert)},
		{"Print", binary, applying(model.Print)},
		{"PrintT", unary, applying(model.Print)},
		{"FoldSet", []int{2, 0, 0}, applying(model.Fold)},
	})
}

func nativeScope(outer scope, natives []native) scope {
	t := newTable(outer)
	for _, n := range natives {
		t.add(entry{name: n.name, symbol: &symbol{name: syntax.Name{Text: n.name}, params: n.params, build: n.build}})
	}
	return t.scope()
}

func applying(op model.Op) builder {
	return func(span source.Span, args []*model.Expr) *model.Expr { return model.Build(op, span, args...) }
}

func negating(op model.Op) builder {
	return func(span source.Span, args []*model.Expr) *model.Expr {
		return model.Build(model.Not, span, model.Build(op, span, args...))
	}
}

func literal(v value.Value) builder {
	return func(span source.Span, _ []*model.Expr) *model.Expr { return model.Constant(v, span) }
}

func whilePlus(span source.Span, args []*model.Expr) *model.Expr {
	return &model.Expr{Op: model.OtherTemporal, Span: span, Args: args, Value: &value.String{Text: "-+->"}}
}

// nativeBuilder is nil unless the unit, of a bundled module, is defined as Native or as Unavailable.
func (r *resolver) nativeBuilder(unit *syntax.Unit) builder {
	switch marker, _ := unit.Body.Bare(); marker.Text {
	case "Native":
		if known := r.native.lookup(unit.Name.Text); known != nil {
			return known.build
		}
		return func(span source.Span, args []*model.Expr) *model.Expr {
			e := model.Build(model.Native, span, args...)
			// The name is not interned, since that would change the order of the spec's strings.
			e.Value = &value.String{Text: unit.Name.Text}
			return e
		}
	case "Unavailable":
		return r.unavailableBuilder(unit.Name.Text)
	}
	return nil
}

func (r *resolver) unavailableBuilder(name string) builder {
	return func(span source.Span, _ []*model.Expr) *model.Expr { return r.unavailable(span, name) }
}

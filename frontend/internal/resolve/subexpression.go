package resolve

import (
	"slices"
	"strconv"

	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
)

// subexpression makes an operator for a part of a definition, such as Inv!2, Inv!label or Inv!(i).
// The arguments of the selectors become further arguments of that operator.
func (r *resolver) subexpression(whole *symbol, args []*syntax.Expr, selectors []syntax.Selector) (*symbol, []*syntax.Expr) {
	part := *whole
	part.origin, part.params = nil, slices.Clip(whole.params)
	for _, selector := range selectors {
		args, part.params = append(args, selector.Args...), append(part.params, make([]int, len(selector.Args))...)
		part.name.Text += "!" + selector.Name.Text
	}
	if whole.definition == nil || whole.definition.unit == nil {
		return &symbol{name: part.name, params: part.params, build: r.unavailableBuilder(part.name.Text)}, args
	}
	unit := whole.definition.unit
	part.definition = &definition{def: &model.Def{Name: part.name.Text, Span: unit.Name.Span}, env: whole.definition.env}
	part.definition.body = func(in env) ([]*model.Local, *model.Expr) {
		s := &selection{resolver: r}
		body := s.part(s.parameterise(in, unit.Params), unit.Body, selectors)
		// A walk that gave up has not met all of the parameters.
		unmet, _ := freshParams(body.Span, make([]int, len(unit.Params)+len(part.params)-len(whole.params)-len(s.params)))
		return append(s.params, unmet...), body
	}
	return &part, args
}

// selection is a walk down to a subexpression. It gathers the names that it passes as parameters.
type selection struct {
	*resolver
	params []*model.Local
}

func (s *selection) parameterise(in env, params []syntax.Param) env {
	in, locals := s.bind(in, params)
	s.params = append(s.params, locals...)
	return in
}

func (s *selection) part(in env, e *syntax.Expr, selectors []syntax.Selector) *model.Expr {
	if len(selectors) == 0 {
		return s.expr(in, e)
	}
	selector, rest := selectors[0], selectors[1:]
	if label := labelPath(e, selector.Name.Text); label != nil && len(label[len(label)-1].Params) == len(selector.Args) {
		return s.along(s.parameterise(in, label[len(label)-1].Params), label, rest)
	}
	switch {
	case selector.Name.Text == ":":
		return s.part(in, e, rest)
	case e.Kind == syntax.Parenthesis || e.Kind == syntax.Label:
		return s.part(in, e.Args[0], selectors)
	case selector.Name.Text == "" && len(boundNames(e)) == len(selector.Args):
		return s.part(s.parameterise(in, boundNames(e)), e.Args[0], rest)
	case e.Kind == syntax.Let && selector.Name.Text == "1":
		return s.let(in, e, func(in env) *model.Expr { return s.part(in, e.Args[0], rest) })
	}
	if operand := operandAt(e, selector.Name.Text); operand != nil {
		return s.part(in, operand, rest)
	}
	return s.unavailable(selector.Name.Span, "the subexpression selector !"+selector.Name.Span.Text())
}

// along descends a path of expressions, and keeps the definitions of the LETs on it.
func (s *selection) along(in env, path []*syntax.Expr, rest []syntax.Selector) *model.Expr {
	switch {
	case len(path) == 1:
		return s.part(in, path[0].Args[0], rest)
	case path[0].Kind == syntax.Let:
		return s.let(in, path[0], func(in env) *model.Expr { return s.along(in, path[1:], rest) })
	}
	return s.along(in, path[1:], rest)
}

// labelPath leads from e to the label with this name. It is nil if there is none.
func labelPath(e *syntax.Expr, name string) []*syntax.Expr {
	if e.Kind == syntax.Label {
		if e.Text == name {
			return []*syntax.Expr{e}
		}
		return nil
	}
	for _, child := range operands(e) {
		if path := labelPath(child, name); path != nil {
			return append([]*syntax.Expr{e}, path...)
		}
	}
	return nil
}

func operands(e *syntax.Expr) []*syntax.Expr {
	if e.Kind == syntax.Call {
		return e.Path[len(e.Path)-1].Args
	}
	return e.Args
}

// operandAt is nil for the forms whose operands TLA+ numbers in another way than the tree does.
func operandAt(e *syntax.Expr, position string) *syntax.Expr {
	all := operands(e)
	n, _ := strconv.Atoi(position)
	if position == "<<" {
		n = 1
	} else if position == ">>" && len(all) == 2 {
		n = 2
	}
	inOrder := []syntax.Kind{syntax.Call, syntax.Bullets, syntax.If, syntax.Set, syntax.Tuple, syntax.Product,
		syntax.FunctionSet, syntax.Index, syntax.BoxAction, syntax.AngleAction}
	if n < 1 || n > len(all) || !slices.Contains(inOrder, e.Kind) {
		return nil
	}
	return all[n-1]
}

func boundNames(e *syntax.Expr) []syntax.Param {
	var names []syntax.Param
	for _, bound := range e.Bounds {
		names = append(names, plainParams(bound.Names...)...)
	}
	return names
}

package resolve

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
)

// subexpression makes an operator for a part of a definition, such as Inv!2, Inv!label or Inv!(i).
// The names that are bound on the way to the part become further parameters of that operator.
func (r *resolver) subexpression(whole *symbol, args []*syntax.Expr, selectors []syntax.Selector) (*symbol, []*syntax.Expr) {
	part := *whole
	part.origin, part.local = nil, nil
	for _, selector := range selectors {
		args, part.name.Text = append(args, selector.Args...), part.name.Text+"!"+selector.Name.Text
	}
	d, s := cmp.Or(whole.definition, whole.inLet), &selection{}
	if d == nil || d.unit == nil || !s.descend(d.unit.Body, selectors) || !s.isDefined(d.env.scope) {
		params := slices.Concat(whole.params, make([]int, max(len(args)-len(whole.params), 0)))
		return &symbol{name: part.name, params: params, build: r.unavailableBuilder(part.name.Text)}, args
	}
	if whole.inLet != nil {
		part.captured = d.env.bound
	}
	for _, step := range s.steps {
		part.params = slices.Concat(part.params, arities(step.params))
	}
	steps := append([]selectionStep{{params: d.unit.Params}}, s.steps...)
	part.definition = &definition{def: &model.Def{Name: part.name.Text, Span: d.unit.Name.Span}, env: d.env}
	part.definition.body = func(in env) ([]*model.Local, *model.Expr) { return r.selected(in, steps, s.part) }
	return &part, args
}

func (r *resolver) selected(in env, steps []selectionStep, part *syntax.Expr) (params []*model.Local, body *model.Expr) {
	if len(steps) == 0 {
		return nil, r.expr(in, part)
	}
	if let := steps[0].let; let != nil {
		body = r.let(in, let, func(in env) (inner *model.Expr) {
			params, inner = r.selected(in, steps[1:], part)
			return inner
		})
		return params, body
	}
	in, own := r.bind(in, steps[0].params)
	params, body = r.selected(in, steps[1:], part)
	return append(own, params...), body
}

// selection is the way down to a subexpression.
type selection struct {
	steps []selectionStep
	part  *syntax.Expr
	// paths are the names with a ! whose arguments were selected by number.
	paths []string
}

// isDefined reports whether each path names an operator of an instance. The operands of a
// subexpression such as F(1)!label(2) are not supported.
func (s *selection) isDefined(in scope) bool {
	return !slices.ContainsFunc(s.paths, func(path string) bool { return in.lookup(path) == nil })
}

// selectionStep brings names into scope: the definitions of a LET, or else parameters.
type selectionStep struct {
	let    *syntax.Expr
	params []syntax.Param
}

// descend reports whether the selectors name a part of e.
func (s *selection) descend(e *syntax.Expr, selectors []syntax.Selector) bool {
	if s.part = e; e == nil || len(selectors) == 0 {
		return e != nil && !slices.Contains(e.Args, nil)
	}
	name, rest := selectors[0].Name.Text, selectors[1:]
	if path := labelPath(e, name); path != nil {
		label := path[len(path)-1]
		s.steps = append(s.steps, selectionStep{params: label.Params})
		for _, on := range path {
			if on.Kind == syntax.Let {
				s.steps = append(s.steps, selectionStep{let: on})
			}
		}
		return s.descend(label.Args[0], rest)
	}
	switch {
	case name == ":":
		return s.descend(e, rest)
	case e.Kind == syntax.Parenthesis || e.Kind == syntax.Label:
		return s.descend(e.Args[0], selectors)
	case name == "" || name == "@":
		s.steps = append(s.steps, selectionStep{params: boundNames(e)})
		return len(boundNames(e)) > 0 && s.descend(e.Args[0], rest)
	case e.Kind == syntax.Let:
		s.steps = append(s.steps, selectionStep{let: e})
		if i := slices.IndexFunc(e.Units, func(u *syntax.Unit) bool { return u.Name.Text == name && u.Body != nil }); i >= 0 {
			s.steps = append(s.steps, selectionStep{params: e.Units[i].Params})
			return s.descend(e.Units[i].Body, rest)
		}
	case len(e.Path) > 1:
		var names []string
		for _, step := range e.Path {
			names = append(names, step.Name.Text)
		}
		s.paths = append(s.paths, strings.Join(names, "!"))
	}
	return s.descend(operandAt(e, name), rest)
}

// labelPath leads from e to the label with this name. It is nil if there is none.
func labelPath(e *syntax.Expr, name string) []*syntax.Expr {
	if e == nil || e.Kind == syntax.Label && e.Text != name {
		return nil
	}
	if e.Kind == syntax.Label {
		return []*syntax.Expr{e}
	}
	children := operands(e)
	if e.Bounds != nil || e.Kind == syntax.Lambda {
		children = append(children, e.Args...)
	}
	for _, child := range children {
		if path := labelPath(child, name); path != nil {
			return append([]*syntax.Expr{e}, path...)
		}
	}
	return nil
}

// operands are the parts of e in the order in which TLA+ numbers them. A part that is absent is nil.
func operands(e *syntax.Expr) (parts []*syntax.Expr) {
	switch e.Kind {
	case syntax.Call:
		for _, step := range e.Path {
			parts = append(parts, step.Args...)
		}
	case syntax.Quantifier, syntax.Filter, syntax.Image, syntax.Mapping, syntax.Lambda:
		for _, bound := range e.Bounds {
			parts = append(parts, bound.Set)
		}
	case syntax.Record, syntax.RecordSet:
		for _, field := range e.Fields {
			parts = append(parts, field.Value)
		}
	case syntax.Case:
		for arm := range slices.Chunk(e.Args, 2) {
			parts = append(parts, &syntax.Expr{Kind: syntax.Tuple, Span: e.Span, Args: append(make([]*syntax.Expr, 2-len(arm)), arm...)})
		}
	case syntax.WeakFair, syntax.StrongFair:
		return []*syntax.Expr{e.Args[1], e.Args[0]}
	default:
		return e.Args
	}
	return parts
}

// operandAt is nil if there is none.
func operandAt(e *syntax.Expr, position string) *syntax.Expr {
	all := operands(e)
	n, _ := strconv.Atoi(position)
	if position == "<<" {
		n = 1
	} else if position == ">>" && len(all) == 2 {
		n = 2
	}
	if n < 1 || n > len(all) || e.Kind == syntax.AssumeProve {
		return nil
	}
	return all[n-1]
}

func boundNames(e *syntax.Expr) []syntax.Param {
	if e.Kind == syntax.Lambda {
		return e.Params
	}
	var names []syntax.Param
	for _, bound := range e.Bounds {
		names = append(names, plainParams(bound.Names...)...)
	}
	return names
}

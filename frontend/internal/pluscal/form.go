package pluscal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
)

const terminating = "Terminating"

// form is a syntax tree without the differences between translators: parentheses, bullets, the ways to
// leave a variable unchanged, the order of the variables, and the line numbers in assertions.
type form struct {
	head  string
	parts []*form
	span  source.Span
}

func (f *form) equals(other *form) bool {
	return f.head == other.head && slices.EqualFunc(f.parts, other.parts, (*form).equals)
}

func byHead(a, b *form) int { return cmp.Compare(a.head, b.head) }

func leaf(n syntax.Name) *form { return &form{head: n.Text, span: n.Span} }

type normaliser struct {
	// terminating is the body of Terminating, which older translators write into Next.
	terminating *syntax.Expr
}

func (n normaliser) unit(u *syntax.Unit) *form {
	f := &form{head: u.Of.Text, parts: slices.Concat([]*form{leaf(u.Name)}, params(u.Params), n.fields(u.With))}
	if u.Body != nil {
		body := n.expr(u.Body)
		if u.Name.Text == "vars" {
			slices.SortFunc(body.parts, byHead)
		}
		f.parts = append(f.parts, body)
	}
	return f
}

func params(all []syntax.Param) []*form {
	var forms []*form
	for _, param := range all {
		forms = append(forms, leaf(param.Name))
	}
	return forms
}

func (n normaliser) fields(all []syntax.Field) []*form {
	var forms []*form
	for _, f := range all {
		forms = append(forms, leaf(f.Name), n.expr(f.Value))
	}
	return forms
}

func (n normaliser) exprs(all []*syntax.Expr) []*form {
	var forms []*form
	for _, e := range all {
		forms = append(forms, n.expr(e))
	}
	return forms
}

func (n normaliser) expr(e *syntax.Expr) *form {
	switch name, bare := e.Bare(); {
	case bare && name.Text == terminating && n.terminating != nil:
		return normaliser{}.expr(n.terminating)
	case bare:
		return leaf(name)
	case e.Kind == syntax.Parenthesis && len(e.Args) == 1:
		return n.expr(e.Args[0])
	case e.Kind == syntax.Bullets:
		return flattened(e.Text, n.exprs(e.Args), e.Span)
	case e.Kind == syntax.String && strings.HasPrefix(e.Text, "Failure of assertion at line "):
		return &form{head: "the place of an assertion", span: e.Span}
	case e.Kind == syntax.Call && len(e.Path) == 1:
		return applied(e.Path[0].Name.Text, n.exprs(e.Path[0].Args), e.Span)
	}
	f := &form{head: kindHead(e.Kind) + e.Text, span: e.Span, parts: params(e.Params)}
	for _, selector := range e.Path {
		f.parts = append(f.parts, &form{head: selector.Name.Text, parts: n.exprs(selector.Args)})
	}
	for _, bound := range e.Bounds {
		b := &form{head: strconv.FormatBool(bound.Tuple)}
		for _, name := range bound.Names {
			b.parts = append(b.parts, leaf(name))
		}
		if bound.Set != nil {
			b.parts = append(b.parts, &form{head: `\in`, parts: []*form{n.expr(bound.Set)}})
		}
		f.parts = append(f.parts, b)
	}
	for _, unit := range e.Units {
		f.parts = append(f.parts, n.unit(unit))
	}
	for _, u := range e.Updates {
		f.parts = append(f.parts, &form{head: "!", parts: append(n.exprs(u.Path), n.expr(u.Value))})
	}
	f.parts = slices.Concat(f.parts, n.fields(e.Fields), n.exprs(e.Args))
	return f
}

func kindHead(kind syntax.Kind) string { return strconv.Itoa(int(kind)) + " " }

func applied(operator string, args []*form, span source.Span) *form {
	switch {
	case operator == `/\` || operator == `\/`:
		return flattened(operator, args, span)
	case operator == "=" && len(args) == 2 && args[0].head == "'" && len(args[1].parts) == 0 && args[0].parts[0].equals(args[1]):
		operator, args = "UNCHANGED", args[1:]
	case operator == "UNCHANGED" && len(args) == 1 && args[0].head == kindHead(syntax.Tuple):
		args = slices.SortedFunc(slices.Values(args[0].parts), byHead)
	}
	return &form{head: operator, parts: args, span: span}
}

func flattened(operator string, items []*form, span source.Span) *form {
	f := &form{head: operator, span: span}
	for _, item := range items {
		if item.head == operator {
			f.parts = append(f.parts, item.parts...)
		} else {
			f.parts = append(f.parts, item)
		}
	}
	if len(f.parts) > 1 && operator == `/\` {
		f.parts = slices.DeleteFunc(f.parts, func(item *form) bool { return item.head == "TRUE" })
	}
	switch len(f.parts) {
	case 0:
		return &form{head: "TRUE", span: span}
	case 1:
		return f.parts[0]
	}
	return f
}

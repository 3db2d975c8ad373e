package config

import (
	"strconv"

	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/value"
)

func (r *reader) assignment(target syntax.Name, e *entry) {
	if e.Sign == "" {
		r.fail(target.Span, "`"+target.Text+"` is given no value", KeywordHint(target.Text, "Write `"+target.Text+" = value` or `"+target.Text+" <- Definition`."))
		return
	}
	a := Assignment{Target: target, Module: r.name(e.Module), Args: r.values(e.Args)}
	right := r.path(append([]word{{e.Value.Token}}, e.Qualifiers...))
	switch {
	case e.Value.Token.Type == expressionToken:
		library.InternValue(r.names, e.Value.Token.Value)
		a.Expr = r.expressions[e.Value.Token.Pos.Offset]
	case e.Sign == "=" && e.Qualifiers == nil:
		a.Value = r.value(e.Value)
	case e.Sign == "<-" && (e.Value.Token.Type == wordToken || e.Value.Token.Type == operatorToken) && e.Args == nil:
		a.Replacement = right
	default:
		r.fail(right.Span, "`=` takes a value, and `<-` replaces a whole name by a definition", valueHint)
	}
	r.config.Assignments = append(r.config.Assignments, a)
}

func (r *reader) values(literals []*literal) []value.Value {
	var values []value.Value
	for _, l := range literals {
		values = append(values, r.value(l))
	}
	return values
}

func (r *reader) value(l *literal) value.Value {
	switch text := l.Token.Value; {
	case l.Token.Type == numberToken:
		n, err := strconv.ParseInt(text, 10, 32)
		if err != nil {
			r.fail(r.name(l.Token).Span, text+" is not a decimal number of 32 bits", "")
		}
		return value.Int(n)
	case l.Token.Type == stringToken:
		// TLC does not replace the escapes in a config.
		return r.names.String(text[1 : len(text)-1])
	case text == "TRUE" || text == "FALSE":
		return value.Bool(text == "TRUE")
	case l.Token.Type == wordToken:
		return r.names.Model(text)
	case l.Token.Type == operatorToken:
		r.fail(r.name(l.Token).Span, "`"+text+"` is no value", valueHint)
	}
	return value.NewSet(r.values(l.Elements)...)
}

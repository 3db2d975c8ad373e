package reduce

import (
	"context"
	"maps"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	maxClasses = 64
	maxMembers = 64
	// constantPolls limits the work on one constant, in polls of the interpreter's context.
	constantPolls = 8
)

// A budget is a context that ends after a number of polls, so that the limit does not depend on the clock.
type budget struct {
	context.Context
	polls int
}

func (b *budget) Err() error {
	if b.polls--; b.polls < 0 {
		return context.DeadlineExceeded
	}
	return b.Context.Err()
}

// A constant is a value that the model names, which a symmetry must leave as it is.
type constant struct {
	value value.Value
	at    *model.Expr
}

// constants are the largest constant expressions of a model that are cheap to evaluate.
type constants struct {
	ctx     context.Context
	spec    *model.Spec
	list    []constant
	values  map[*model.Expr]value.Value
	visited map[*model.Expr]bool
	listed  map[*model.Def]bool
	// fields has the places of the CHOOSEs of whose result only one field is used.
	fields map[source.Span]value.Value
}

func collectConstants(ctx context.Context, spec *model.Spec, roots []*model.Expr) *constants {
	c := &constants{ctx: ctx, spec: spec, values: map[*model.Expr]value.Value{}, visited: map[*model.Expr]bool{}, listed: map[*model.Def]bool{},
		fields: map[source.Span]value.Value{}}
	for _, root := range roots {
		c.collect(root)
	}
	return c
}

func (c *constants) collect(e *model.Expr) {
	if c.visited[e] {
		return
	}
	c.visited[e] = true
	if v := c.evaluate(e); v != nil {
		c.values[e], c.list = v, append(c.list, constant{v, e})
		return
	}
	if e.Fields != nil {
		c.list = append(c.list, constant{value.NewTuple(e.Fields.Elements()...), e})
	}
	c.noteField(e)
	if e.Op == model.Call {
		c.collect(e.Def.Body)
	}
	children := e.Children()
	if e.Op == model.Assert {
		children = children[:1]
	}
	for _, child := range children {
		c.collect(child)
	}
}

// noteField recognises (CHOOSE ...).f and LET m == CHOOSE ... IN m.f.
func (c *constants) noteField(e *model.Expr) {
	use := e
	if e.Op == model.Let && len(e.Defs) == 1 && !e.Defs[0].Recursive {
		use = e.Args[0]
	}
	if use.Op != model.Apply || use.Args[1].Op != model.Literal {
		return
	}
	chosen := use.Args[0]
	if use != e && chosen.Op == model.Ref && chosen.Local == e.Defs[0].Local {
		chosen = e.Defs[0].Body
	}
	if chosen.Op == model.Choose {
		c.fields[chosen.Span] = use.Args[1].Value
	}
}

func (c *constants) evaluate(e *model.Expr) value.Value {
	switch {
	case e.Op == model.Literal:
		return e.Value
	case !e.Closed || e.Level != model.ConstantLevel || e.Op == model.Lambda || e.Effects != 0 || !c.isListed(e):
		return nil
	}
	v, _ := eval.New(&budget{c.ctx, constantPolls}, c.spec).Value(e, nil, nil)
	return v
}

// isListed is false if e may be a large set. Whatever picks from a set is small.
func (c *constants) isListed(e *model.Expr) bool {
	switch e.Op {
	case model.PowerSet, model.Product, model.FunctionSet, model.RecordSet, model.Sequences, model.Strings, model.Naturals, model.Integers, model.Unavailable:
		return false
	case model.Choose, model.Filter:
		return c.isListed(e.Args[0])
	case model.Call:
		listed, known := c.listed[e.Def]
		if !known {
			c.listed[e.Def] = true
			listed = c.isListed(e.Def.Body)
			c.listed[e.Def] = listed
		}
		if !listed {
			return false
		}
	default:
	}
	return !slices.ContainsFunc(e.Children(), func(child *model.Expr) bool { return !c.isListed(child) })
}

// movedBy is the first constant that a permutation changes, or nil.
func movedBy(list []constant, permutation func(value.Value) value.Value) *constant {
	for i, k := range list {
		if !value.Equal(value.Map(k.value, permutation), k.value) {
			return &list[i]
		}
	}
	return nil
}

func swapping(a, b value.Value) func(value.Value) value.Value {
	return func(v value.Value) value.Value {
		switch v {
		case a:
			return b
		case b:
			return a
		}
		return v
	}
}

// eachName calls visit for each model value and string in v.
func eachName(v value.Value, visit func(value.Value)) {
	switch v := v.(type) {
	case *value.Set:
		for _, element := range v.Elements() {
			eachName(element, visit)
		}
	case *value.Func:
		for i, element := range v.Values() {
			eachName(v.Key(i), visit)
			eachName(element, visit)
		}
	case *value.Model, *value.String:
		visit(v)
	}
}

func mentions(v value.Value, names []value.Value) (found bool) {
	eachName(v, func(name value.Value) { found = found || slices.Contains(names, name) })
	return found
}

// mentioning lists the constants in which one of the names occurs.
func (c *constants) mentioning(names []value.Value) []constant {
	return slices.DeleteFunc(slices.Clone(c.list), func(k constant) bool { return !mentions(k.value, names) })
}

// uses lists the constants in which each name occurs. It leaves out the names that are constants themselves.
func (c *constants) uses() map[value.Value][]constant {
	uses, named := map[value.Value][]constant{}, map[value.Value]bool{}
	for _, k := range c.list {
		if k.value.Kind() == value.KindModel || k.value.Kind() == value.KindString {
			named[k.value] = true
		}
		eachName(k.value, func(name value.Value) {
			if list := uses[name]; len(list) == 0 || list[len(list)-1].at != k.at {
				uses[name] = append(list, k)
			}
		})
	}
	maps.DeleteFunc(uses, func(name value.Value, _ []constant) bool { return named[name] })
	return uses
}

// classes are the largest sets of names of which any two can be swapped without a change to any constant.
func (c *constants) classes() [][]value.Value {
	uses := c.uses()
	var classes [][]value.Value
	for _, name := range slices.SortedFunc(maps.Keys(uses), value.Compare) {
		if len(classes) > maxClasses*maxClasses || c.ctx.Err() != nil {
			break
		}
		at := slices.IndexFunc(classes, func(class []value.Value) bool {
			return len(class) < maxMembers && sameSort(name, class[0]) && slices.Equal(uses[name], uses[class[0]]) &&
				movedBy(uses[name], swapping(name, class[0])) == nil
		})
		if at < 0 {
			at, classes = len(classes), append(classes, nil)
		}
		classes[at] = append(classes[at], name)
	}
	classes = slices.DeleteFunc(classes, func(class []value.Value) bool { return len(class) < 2 })
	return classes[:min(len(classes), maxClasses)]
}

// sameSort reports whether two names can be compared with the same values.
func sameSort(a, b value.Value) bool {
	if a, ok := a.(*value.Model); ok {
		b, ok := b.(*value.Model)
		return ok && a.Type() == b.Type()
	}
	return a.Kind() == b.Kind()
}

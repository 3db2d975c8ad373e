package eval

import "github.com/fathom/fathom/internal/tla/model"

// split compiles a root as Init or Next, so that its steps have names.
func (c *closure) split(m mode) test {
	if c.asSplit[m] == nil {
		root, _ := model.Split(c.body)
		c.asSplit[m] = c.part(root, nil, m, c.resume)
	}
	return c.asSplit[m]
}

func (in *Interpreter) part(p *model.Part, sc *scope, m mode, then test) test {
	in.nesting++
	defer func() { in.nesting-- }()
	switch {
	case p.Action != nil:
		return in.action(p.Expr, sc, m, then)
	case p.Expr.Op == model.And:
		return in.part(p.Parts[0], sc, m, then)
	case !isCall(p.Expr, sc):
		return in.branches(p.Expr, sc, then, func(i int, sc *scope, then test) test { return in.part(p.Parts[i], sc, m, then) })
	}
	c := in.newCall(p.Expr, sc)
	var body test
	return func(env *cell) bool {
		a, named := c.enter(env), in.named
		if body == nil {
			body = in.part(p.Parts[0], a.callee.scope, m, in.resume)
		}
		if p.Names() {
			in.named = namedCall{p.Callee, a.env}
		}
		stop := in.runCall(a, body, then, env)
		in.named = named
		return stop
	}
}

package reduce

import "github.com/fathom/fathom/internal/tla/model"

// A binding gives a name a fact or an operator. Equal chains of bindings are the same pointer.
type binding struct {
	outer *binding
	local *model.Local
	fact  fact
	// def is a LAMBDA, written in scope. let is a LET, all of whose definitions the binding stands for.
	def   *model.Def
	scope *binding
	let   *model.Expr
}

// An application is the body of an operator with its parameters bound.
type application struct {
	body     *model.Expr
	env      *binding
	position position
}

type summary struct {
	fact  fact
	round int
	// open says that the fact is being computed, and recursive that it has been used meanwhile.
	open, recursive bool
}

func (n *inference) bind(b binding) *binding {
	known := n.bindings[b]
	if known == nil {
		known = new(b)
		n.bindings[b] = known
	}
	return known
}

// bindValue names a value that has been computed.
func (n *inference) bindValue(env *binding, local *model.Local, s *shape, reads variableSet) *binding {
	return n.bind(binding{outer: env, local: local, fact: fact{shape: s, reads: reads}})
}

func (n *inference) reference(e *model.Expr, env *binding) fact {
	for b := env; b != nil; b = b.outer {
		switch {
		case b.let != nil:
			for _, def := range b.let.Defs {
				if def.Local == e.Local {
					return n.call(def, b, e.Args, env)
				}
			}
		case b.local != e.Local:
		case b.def != nil:
			return n.call(b.def, b.scope, e.Args, env)
		default:
			return b.fact
		}
	}
	return n.giveUp(e, "cannot be analysed")
}

// call applies a definition, written in scope, to arguments that are written in env.
func (n *inference) call(def *model.Def, scope *binding, args []*model.Expr, env *binding) fact {
	for i, arg := range args {
		b := binding{outer: scope, local: def.Params[i]}
		if arg.Op == model.Lambda {
			b.def, b.scope = arg.Def, env
		} else {
			b.fact = n.visit(arg, env)
		}
		scope = n.bind(b)
	}
	return n.summarise(application{def.Body, scope, n.position}, func() fact { return n.visit(def.Body, scope) })
}

// summarise computes a fact once in each round. A recursive use gets that of the round before.
func (n *inference) summarise(key application, compute func() fact) fact {
	s := n.summaries[key]
	if s == nil {
		s = &summary{fact: fact{shape: n.none}}
		n.summaries[key] = s
	}
	if s.round == n.round {
		if s.open {
			// A recursion may never end.
			s.recursive, s.fact.effects = true, s.fact.effects|mayFail
		}
		return s.fact
	}
	s.round, s.open, s.recursive = n.round, true, false
	n.calls++
	f := compute()
	n.calls--
	if s.open = false; s.recursive {
		f = n.merge(s.fact, f)
		n.grown = n.grown || f != s.fact
	}
	s.fact = f
	return f
}

// merge is a fact that covers both.
func (n *inference) merge(a, b fact) fact {
	return fact{shape: n.join(a.shape, b.shape), reads: a.reads | b.reads, assigns: a.assigns | b.assigns, effects: a.effects | b.effects}
}

package eval

import (
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// expression compiles e for its value.
func (in *Interpreter) expression(e *model.Expr, sc *scope) code {
	in.nesting++
	compiled := in.uncached(e, sc)
	in.nesting--
	if e.Effects != 0 {
		return compiled
	}
	return in.cached(e, in.memoiseValue(e, sc, compiled))
}

// operand is expression, except that a function that is written out is not built: as in TLC, f[x]
// and DOMAIN f need no other value of f.
func (in *Interpreter) operand(e *model.Expr, sc *scope) code {
	switch {
	case e.Op == model.Function:
		return in.cached(e, in.lambda(e, sc, true))
	case choosesFunction(e):
		return selectArm(in, e, sc, func(arm *model.Expr) code { return in.operand(arm, sc) })
	}
	return in.expression(e, sc)
}

// choosesFunction reports whether e is an IF or a CASE with an arm that writes a function out.
func choosesFunction(e *model.Expr) bool {
	return (e.Op == model.If || e.Op == model.Case) &&
		slices.ContainsFunc(e.Args, func(arm *model.Expr) bool { return arm.Op == model.Function || choosesFunction(arm) })
}

func (in *Interpreter) expressions(list []*model.Expr, sc *scope) []code {
	codes := make([]code, len(list))
	for i, e := range list {
		codes[i] = in.expression(e, sc)
	}
	return codes
}

func evaluateAll(codes []code, env *cell) []value.Value {
	values := make([]value.Value, len(codes))
	for i, compiled := range codes {
		values[i] = compiled(env)
	}
	return values
}

func isConstant(e *model.Expr) bool {
	return e.Closed && e.Level == model.ConstantLevel && e.Effects == 0
}

// cached computes a constant expression only once.
func (in *Interpreter) cached(e *model.Expr, compiled code) code {
	if e.Op == model.Literal || !isConstant(e) {
		return compiled
	}
	var known value.Value
	return func(*cell) value.Value {
		if known == nil {
			known = in.at(e).constant(compiled)
		}
		return known
	}
}

// constant evaluates what keeps its value from now on, and so cannot take each random result in turn.
func (s *site) constant(compiled code) value.Value {
	defer func(outer *choices) { s.choices = outer }(s.choices)
	s.choices = nil
	return s.prepareConstant(compiled(s.emptyEnv))
}

// prepareConstant lets a lazy set keep a long listing, and tabulates a small function, since a constant is used many times.
func (s *site) prepareConstant(v value.Value) value.Value {
	const smallFunction = 256
	switch lazy := v.(type) {
	case *lazySet:
		lazy.constant = true
	case *lazyFunction:
		// A fault belongs to the values that have it, and is raised again if one is asked for.
		_ = s.try(func() {
			if n, _ := s.size(lazy.domain); n <= smallFunction && !s.find(lazy.domain, func(key value.Value) bool { return isLazy(lazy.at(key)) }) {
				v = s.tabulate(lazy)
			}
		})
	}
	return v
}

func (in *Interpreter) uncached(e *model.Expr, sc *scope) code {
	s := in.at(e)
	switch e.Op {
	case model.Literal:
		v := e.Value
		return func(*cell) value.Value { return v }
	case model.Var:
		return in.variable(e)
	case model.Prime:
		return in.primed(e.Args[0], sc)
	case model.Ref, model.Call, model.Let:
		if e.Op == model.Call && e.Effects != 0 {
			return in.orMapped(e, in.newCall(e, sc).value)
		}
		return in.orMapped(e, in.shortcut(e, sc, in.name(e, sc)))
	case model.Print:
		return in.print(e, sc)
	case model.Native:
		return in.native(e, sc)
	case model.If, model.Case:
		return selectArm(in, e, sc, func(arm *model.Expr) code { return in.expression(arm, sc) })
	case model.Choose:
		return in.choose(e, sc)
	case model.Filter:
		return in.filterOrKSubsets(e, sc)
	case model.Image:
		elements := in.image(e, sc, false)
		return func(env *cell) value.Value { return s.setOf(elements(env)) }
	case model.BigUnion:
		return in.unionOfFamily(e, sc)
	case model.Function:
		return in.lambda(e, sc, false)
	case model.Apply:
		return in.application(e, sc)
	case model.Except:
		return in.except(e, sc)
	case model.Fold:
		return in.fold(e, sc)
	case model.Record:
		fields := in.expressions(e.Args, sc)
		return func(env *cell) value.Value { return s.recordOf(e.Fields, evaluateAll(fields, env)) }
	case model.RecordSet:
		fields := in.expressions(e.Args, sc)
		return func(env *cell) value.Value { return s.product(e.Fields, evaluateAll(fields, env)) }
	default:
		return in.operation(e, sc)
	}
}

// operation compiles the operators that need no case of their own.
func (in *Interpreter) operation(e *model.Expr, sc *scope) code {
	s := in.at(e)
	if isConnective(e.Op) {
		holds := in.memoiseTruth(e, sc, in.connective(e, sc, shortCircuit))
		return func(env *cell) value.Value { return value.Bool(holds(env)) }
	}
	if !e.Op.IsStrict() {
		return s.refuse(refusal(e))
	}
	if operator := unaryOperator(e.Op); operator != nil {
		a := in.operand(e.Args[0], sc)
		return func(env *cell) value.Value { return operator(s, a(env)) }
	}
	args := in.expressions(e.Args, sc)
	if operator := binaryOperator(e.Op); operator != nil {
		a, b := args[0], args[1]
		return func(env *cell) value.Value { return operator(s, a(env), b(env)) }
	}
	return func(env *cell) value.Value { return s.strict(e.Op, evaluateAll(args, env)) }
}

func refusal(e *model.Expr) (message, hint string) {
	switch {
	// A construct, unlike an operator, is named by several words, and no config can replace it.
	case e.Op == model.Unavailable && !strings.Contains(e.Text(), " "):
		return e.Text() + " is not supported", "fathom runs no program, writes no file, reads no clock and has none of TLC's internals. " +
			"To replace the operator, write " + e.Text() + " <- Def under CONSTANTS in the config."
	case e.Text() != "":
		return e.Text() + " is not supported", ""
	}
	return "a temporal formula has no value in a state or a step", ""
}

func (in *Interpreter) variable(e *model.Expr) code {
	s, index := in.at(e), e.Var.Index
	return func(*cell) value.Value {
		if index >= len(in.now) || in.now[index] == nil {
			panic(s.unset(e.Var.Name))
		}
		return in.now[index]
	}
}

func (s *site) unset(name string) fault {
	if s.view&1 == 1 {
		name += "'"
	}
	return s.fault(source.Evaluation, name+" is read before it has a value",
		"Put the conjunct that gives it a value, with = or \\in, before this one.")
}

// primed compiles e'.
func (in *Interpreter) primed(e *model.Expr, sc *scope) code {
	inner := in.expression(e, sc)
	return func(env *cell) value.Value {
		in.nextReads++
		outer := in.moment
		in.moment = moment{now: outer.next, view: outer.version | 1, version: outer.version | 1, mapped: outer.mapped}
		v := inner(env)
		in.moment = outer
		return v
	}
}

// selectArm compiles an If or a Case, whose arms are compiled by arm.
func selectArm[R any, F ~func(*cell) R](in *Interpreter, e *model.Expr, sc *scope, arm func(*model.Expr) F) F {
	s := in.at(e)
	rest := F(func(*cell) R { panic(s.undefined("no condition of this CASE is true, and it has no OTHER")) })
	if len(e.Args)%2 == 1 {
		rest = arm(e.Args[len(e.Args)-1])
	}
	for i := len(e.Args)/2*2 - 2; i >= 0; i -= 2 {
		condition, chosen, otherwise := in.predicate(e.Args[i], sc, shortCircuit), arm(e.Args[i+1]), rest
		rest = func(env *cell) R {
			if condition(env) {
				return chosen(env)
			}
			return otherwise(env)
		}
	}
	return rest
}

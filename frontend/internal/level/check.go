package level

import (
	"fmt"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Limit is the highest level that a definition may have in its Role. One without a body passes.
type Limit struct {
	Def        *model.Def
	Most       model.Level
	Role, Hint string
	Class      source.Class
}

var descriptions = [...]string{"a constant", "a state expression", "an action", "a temporal formula"}

// Check reports the operators in defs that are applied at a wrong level, and the limits that are passed.
func (a *Analysis) Check(defs []*model.Def, limits []Limit) source.Diagnostics {
	c := checker{Analysis: a}
	for _, def := range defs {
		c.expr(def.Body)
	}
	for _, limit := range limits {
		if body := limit.Def.Body; body != nil && body.Level > limit.Most {
			message := fmt.Sprintf("%s must be %s, but this is %s", limit.Role, descriptions[limit.Most], descriptions[body.Level])
			c.faults = append(c.faults, &source.Diagnostic{Class: limit.Class, Span: body.Span, Message: message, Hint: limit.Hint})
		}
	}
	return c.faults
}

type checker struct {
	*Analysis
	faults source.Diagnostics
}

func (c *checker) fail(e *model.Expr, message, hint string) {
	c.faults = append(c.faults, &source.Diagnostic{Class: source.BadModule, Span: e.Span, Message: message, Hint: hint})
}

func (c *checker) atMost(e *model.Expr, most model.Level, role string) {
	if e.Level > most {
		c.fail(e, fmt.Sprintf("%s cannot be %s", descriptions[e.Level], role), "")
	}
}

func (c *checker) expr(e *model.Expr) {
	for _, child := range e.Children() {
		c.expr(child)
	}
	switch e.Op {
	case model.Prime, model.Unchanged:
		c.atMost(e.Args[0], model.StateLevel, "primed or left UNCHANGED")
	case model.Enabled:
		c.atMost(e.Args[0], model.ActionLevel, "the operand of ENABLED")
	case model.BoxAction, model.AngleAction, model.WeakFair, model.StrongFair:
		c.atMost(e.Args[0], model.ActionLevel, "taken as a step")
		c.atMost(e.Args[1], model.StateLevel, "a subscript")
	case model.Always:
		c.requireSubscript(e.Args[0], model.BoxAction, "Write [][A]_vars.")
	case model.Eventually:
		c.requireSubscript(e.Args[0], model.AngleAction, "Write <><<A>>_vars.")
	case model.LeadsTo:
		c.noAction(e.Args, "an operand of ~>")
	case model.And, model.Or, model.Implies, model.Equivalent:
		if e.Level == model.TemporalLevel {
			c.noAction(e.Args, "combined with a temporal formula")
		}
	case model.Call, model.Ref:
		c.arguments(e)
	default:
		if e.Op.IsStrict() && e.Op != model.Not {
			for _, arg := range e.Args {
				c.atMost(arg, model.ActionLevel, "used as a value")
			}
		}
	}
}

func (c *checker) requireSubscript(operand *model.Expr, form model.Op, hint string) {
	inner := operand
	for callee := inner.Callee(c.Lets); callee != nil && !callee.Recursive; callee = inner.Callee(c.Lets) {
		inner = callee.Body
	}
	if operand.Level == model.ActionLevel && inner.Op != form {
		c.fail(operand, "an action under [] or <> needs a subscript that says what stuttering is", hint)
	}
}

func (c *checker) noAction(operands []*model.Expr, role string) {
	for _, operand := range operands {
		if operand.Level == model.ActionLevel {
			c.fail(operand, "an action cannot be "+role, "Write [][A]_vars or <><<A>>_vars.")
		}
	}
}

func (c *checker) arguments(e *model.Expr) {
	callee := e.Callee(c.Lets)
	for i, arg := range e.Args {
		if callee != nil && c.uses[callee.Params[i]]&primed != 0 {
			c.atMost(arg, model.StateLevel, "passed to `"+callee.Name+"`, which primes it")
		}
	}
}

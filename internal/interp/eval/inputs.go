package eval

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/model"
)

// inputs is all that the value of an expression can depend on.
type inputs struct {
	variables []int
	locals    []*model.Local
	// primes says that it can read a name in another state than the present one.
	primes bool
}

func inputsOf(e *model.Expr) inputs {
	f := inputFinder{entered: map[*model.Def]bool{}}
	f.visit(e)
	return f.inputs
}

type inputFinder struct {
	inputs
	entered map[*model.Def]bool
}

// visit appends the inputs of e that are not yet listed.
func (f *inputFinder) visit(e *model.Expr) {
	if isConstant(e) {
		return
	}
	f.primes = f.primes || e.Level >= model.ActionLevel || e.Op == model.Enabled
	earlier := len(f.locals)
	switch {
	case e.Op == model.Var && !slices.Contains(f.variables, e.Var.Index):
		f.variables = append(f.variables, e.Var.Index)
	case e.Op == model.Ref && !slices.Contains(f.locals, e.Local):
		f.locals = append(f.locals, e.Local)
	case e.Op == model.Call && !f.entered[e.Def]:
		f.entered[e.Def] = true
		f.visit(e.Def.Body)
		// No local of a module-level definition is free in its caller.
		f.locals = f.locals[:earlier]
	}
	for _, child := range e.Children() {
		f.visit(child)
	}
	// A binder hides its names only below itself: after a substitution the same Local can be free elsewhere.
	bound := e.Binds()
	free := slices.DeleteFunc(f.locals[earlier:], func(local *model.Local) bool { return slices.Contains(bound, local) })
	f.locals = f.locals[:earlier+len(free)]
}

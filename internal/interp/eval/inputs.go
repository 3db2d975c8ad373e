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
	f := inputFinder{bound: map[*model.Local]bool{}, entered: map[*model.Def]bool{}}
	f.visit(e)
	f.locals = slices.DeleteFunc(f.locals, func(local *model.Local) bool { return f.bound[local] })
	return f.inputs
}

type inputFinder struct {
	inputs
	bound   map[*model.Local]bool
	entered map[*model.Def]bool
	// inside counts the module-level definitions that are open. None of their locals is free.
	inside int
}

func (f *inputFinder) visit(e *model.Expr) {
	if isConstant(e) {
		return
	}
	f.primes = f.primes || e.Level >= model.ActionLevel || e.Op == model.Enabled
	switch {
	case e.Op == model.Var && !slices.Contains(f.variables, e.Var.Index):
		f.variables = append(f.variables, e.Var.Index)
	case e.Op == model.Ref && f.inside == 0 && !slices.Contains(f.locals, e.Local):
		f.locals = append(f.locals, e.Local)
	case e.Op == model.Call && !f.entered[e.Def]:
		f.entered[e.Def] = true
		f.inside++
		f.visit(e.Def.Body)
		f.inside--
	}
	if f.inside == 0 {
		for _, local := range e.Binds() {
			f.bound[local] = true
		}
	}
	for _, child := range e.Children() {
		f.visit(child)
	}
}

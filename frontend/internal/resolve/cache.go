package resolve

import "github.com/fathom/fathom/internal/tla/model"

// refuseObservableCaches deals with a TLCCache of a random value or of a register. The bundled TLCCache
// evaluates its operand each time, which only such an operand can tell from TLC's single evaluation.
func (r *resolver) refuseObservableCaches() {
	module := r.library.Modules["TLCExt"]
	if module == nil {
		return
	}
	refuse := func(e *model.Expr) {
		cached := e.Op == model.Call && e.Def.Span.File == module.Name.Span.File && e.Def.Span.Text() == "TLCCache"
		if cached && len(e.Args) > 0 && e.Args[0].Effects&(model.Random|model.ReadsOrder) != 0 {
			r.refuse(e, "a TLCCache of an expression that is random or uses TLCGet or TLCSet")
		}
	}
	for _, def := range r.defs {
		def.Body.Visit(refuse)
	}
}

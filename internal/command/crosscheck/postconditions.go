package crosscheck

import (
	"context"
	"regexp"
	"slices"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/interop/tlclog"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
)

// postconditions lists the config's POSTCONDITIONs and _POSSIBLEs, which TLC evaluates after a whole search.
func postconditions(spec *model.Spec) []model.Named {
	return slices.Concat(spec.Postconditions, spec.Possible)
}

var postconditionMessage = regexp.MustCompile(`^(?:Postcondition|Evaluating postcondition) (\S+) at .* (?:is false|failed)`)

// falsePostcondition is the name of the postcondition that TLC found false or could not evaluate, or empty.
func falsePostcondition(log *tlclog.Log) string {
	if log.Violation == nil {
		return ""
	}
	if found := postconditionMessage.FindStringSubmatch(log.Violation.Message); found != nil {
		return found[1]
	}
	return ""
}

// compareFalsePostcondition checks TLC's claim that a postcondition is false, unless a depth cuts the search short.
func (c *comparer) compareFalsePostcondition(ctx context.Context, log *tlclog.Log) {
	name := falsePostcondition(log)
	if name == "" || c.Depth != nil {
		return
	}
	options := c.Search.Resources()
	options.Depth, options.Prove, options.TrustConfig = check.DefaultDepth, true, c.Search.TrustConfig
	found := check.Run(ctx, c.model, options)
	switch p := found.Find(name, model.Postcondition); {
	case p == nil || p.Status == result.Unknown:
		c.inheritLimits(found)
	case p.Status == result.Violated:
		c.add(verdictSubject, false, "%s is false", name)
		c.record(*p)
	default:
		c.add(verdictSubject, true, "TLC found %s false, but it holds", name)
	}
}

// noteUncomparedPostconditions keeps an agreement from seeming to cover them.
func (c *comparer) noteUncomparedPostconditions() {
	for _, formula := range postconditions(c.model.Spec) {
		if !c.differs() && c.result.Find(formula.Name, model.Postcondition) == nil {
			c.note("%s was not compared: a POSTCONDITION or _POSSIBLE needs a log of TLC's whole breadth-first search, and no --depth.", formula.Name)
		}
	}
}

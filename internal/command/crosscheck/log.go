package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/interop/tlclog"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

const (
	logSubject     = "TLC's log"
	verdictSubject = "TLC's verdict"
	traceSubject   = "TLC's trace"
)

// readLog returns nil if there is no log, or none that could be of this model.
func (c *comparer) readLog() (*tlclog.Log, error) {
	if c.TLCLog == "" {
		return nil, nil
	}
	file, err := read(c.TLCLog)
	if err != nil {
		return nil, err
	}
	log, err := tlclog.Read(file, c.model.Spec.Names)
	if err != nil {
		return nil, err
	}
	if !log.Finished {
		c.add(logSubject, true, "it is cut off, or is not TLC's: it lacks the last line, \"Finished in ...\"")
	} else if sign := c.signOfOtherModel(log); sign != "" {
		c.add(logSubject, true, "it is from another model: %s", sign)
	} else {
		return log, nil
	}
	return nil, nil
}

// signOfOtherModel says what shows that the log is of another model, if anything does.
func (c *comparer) signOfOtherModel(log *tlclog.Log) string {
	spec := c.model.Spec
	if log.Root != "" && !slices.Contains(log.Modules, spec.Name) {
		return "TLC ran on the module " + log.Root + ", not on " + spec.Name
	}
	v := log.Violation
	if v == nil {
		return ""
	}
	if len(v.States) > 0 && spec.Alias == nil {
		if logged := slices.Sorted(maps.Keys(v.States[0].Values)); !slices.Equal(logged, slices.Sorted(slices.Values(c.variables()))) {
			return "its trace has the variables " + strings.Join(logged, ", ")
		}
	}
	checked := len(c.candidates(v)) > 0 || v.Kind == model.Assumption
	if name := falsePostcondition(log); name != "" {
		checked = slices.ContainsFunc(postconditions(spec), func(formula model.Named) bool { return formula.Name == name })
	}
	if !checked {
		return "this config does not check what TLC reports: " + v.Message
	}
	return ""
}

func (c *comparer) variables() []string {
	var names []string
	for _, variable := range c.model.Spec.Variables {
		names = append(names, variable.Name)
	}
	return names
}

// candidates lists the properties that TLC's message can mean.
func (c *comparer) candidates(v *tlclog.Violation) []model.Property {
	return slices.DeleteFunc(slices.Clone(c.model.Properties), func(p model.Property) bool {
		// TLC calls it a violated property when the P of []P is false at the start.
		fits := p.Kind == v.Kind || v.Kind == model.ActionProperty && p.Kind == model.Invariant && len(v.Names) > 0
		return !fits || len(v.Names) > 0 && !slices.Contains(v.Names, p.Name)
	})
}

// limitCount sets how far the states are counted.
func (c *comparer) limitCount(log *tlclog.Log) {
	switch {
	case c.Depth != nil:
		c.depth = *c.Depth
	case log != nil && isBounded(log):
		c.depth = len(log.Within) - 1
	case log != nil && !log.Passed, log == nil && c.Trace != "":
		c.maxStates = statesBesideTrace
	}
}

// isBounded reports whether TLC found nothing and stopped at the bound of -dfid.
func isBounded(log *tlclog.Log) bool { return log.DepthFirst && !log.Passed && log.Violation == nil }

func (c *comparer) compareAssumptions(log *tlclog.Log) {
	if log.Violation != nil && log.Violation.Kind == model.Assumption {
		c.add(verdictSubject, false, "an assumption is false")
	} else {
		c.add(verdictSubject, true, "an assumption is false, which TLC does not report")
	}
}

func (c *comparer) replayLog(ctx context.Context, v *tlclog.Violation) error {
	claim := replay.Claim{Loop: v.Loop}
	for i, logged := range v.States {
		state := c.state(logged.Values)
		// After an error TLC also prints the state that it was building.
		if v.Kind == model.Error && i == len(v.States)-1 && slices.ContainsFunc(state, isUnset) {
			break
		}
		if claim.States = append(claim.States, state); i > 0 {
			claim.Actions = append(claim.Actions, logged.Action)
		}
	}
	mismatch := &replay.Mismatch{Reason: "every assumption holds"}
	for _, claim.Property = range c.candidates(v) {
		trace, err := replay.Confirm(ctx, c.model, claim)
		if err == nil {
			c.add(traceSubject, false, "%s is violated in %s, and each step replays", claim.Property.Name, steps(len(trace.Actions))).Trace = trace
			c.record(result.Violation(claim.Property, trace, "TLC"))
			return c.shorten(ctx, claim.Property, trace)
		}
		if !errors.As(err, &mismatch) {
			return err
		}
	}
	if c.model.Spec.Alias != nil && len(v.States) > 0 {
		c.compareAliased(ctx, v)
		return nil
	}
	c.add(traceSubject, true, "step %d (TLC's state %d) is rejected: %s. TLC said: %s", mismatch.Step, mismatch.Step+1, mismatch.Reason, v.Message)
	return nil
}

// compareAliased searches for the violation within the length of a trace whose states an ALIAS hides.
func (c *comparer) compareAliased(ctx context.Context, v *tlclog.Violation) {
	c.note("TLC's trace does not replay, as the config has an ALIAS. Only its verdict and its length are compared.")
	length, ruledOut := len(v.States)-1, true
	if v.Kind == model.Error {
		length++ // the step that fails
	}
	for _, p := range c.candidates(v) {
		found := c.searchWithin(ctx, "", p, length)
		if found.violated <= length {
			c.add(verdictSubject, false, "%s is %s", p.Name, found)
			return
		}
		ruledOut = ruledOut && found.safeTo >= length
	}
	if ruledOut {
		c.add(verdictSubject, true, "there is no such violation within %s. TLC said: %s", steps(length), v.Message)
	} else {
		c.result.Stopped = "the limits of the search for TLC's violation"
	}
}

func (c *comparer) state(values map[string]value.Value) value.State {
	var state value.State
	for _, name := range c.variables() {
		state = append(state, values[name])
	}
	return state
}

func isUnset(v value.Value) bool {
	m, ok := v.(*value.Model)
	return v == nil || ok && m.Name == "null"
}

func (c *comparer) compareCounts(log *tlclog.Log) {
	const subject = "TLC's count"
	states := c.result.States
	if c.model.Spec.Reduced && !c.Search.TrustConfig {
		c.note("The counts of states are not comparable: with SYMMETRY or VIEW, TLC merges states. With --trust-config, fathom counts as TLC does.")
		return
	}
	if c.model.Effects()&model.Random != 0 {
		c.note("The counts of states are not comparable: TLC draws one result of a random operator, and fathom takes them all.")
		return
	}
	if levels := min(len(log.Within), len(c.within)); levels > 0 {
		at := 0
		for at < levels-1 && log.Within[at] == c.within[at] {
			at++
		}
		c.addCount(subject, log.Within[at], c.within[at], " within "+steps(at))
	}
	switch {
	case !log.Passed:
	case !states.Complete && log.Distinct >= states.Distinct:
		c.note("TLC's count is not compared, as the states were not all counted here.")
	default:
		c.addCount(subject, log.Distinct, states.Distinct, "")
		if states.Complete && log.Diameter >= 0 {
			c.compareDiameters(log, states.Diameter)
		}
	}
}

func (c *comparer) addCount(subject string, logged, counted int64, where string) {
	if logged == counted {
		c.add(subject, false, "%d distinct states%s", counted, where)
	} else {
		c.add(subject, true, "TLC has %d distinct states%s, fathom has %d: the log may be from another model or config", logged, where, counted)
	}
}

func (c *comparer) compareDiameters(log *tlclog.Log, diameter int) {
	const subject = "TLC's diameter"
	switch {
	case log.Diameter == diameter:
		c.add(subject, false, "%d", diameter)
	case log.Diameter > diameter && !log.OneWorker:
		c.note("TLC reports a depth of %d where the diameter is %d. With several workers its search is not strictly breadth first.", log.Diameter, diameter)
	default:
		c.add(subject, true, "TLC has %d, fathom has %d", log.Diameter, diameter)
	}
}

// comparePass checks TLC's claim that nothing is violated, with all engines unless the interpreter has settled it.
func (c *comparer) comparePass(ctx context.Context, log *tlclog.Log) error {
	if !log.Passed && !isBounded(log) || c.differs() {
		return nil
	}
	options := c.Search.Resources()
	options.TrustConfig = c.Search.TrustConfig
	switch {
	case isBounded(log):
		options.Depth = min(c.depth, len(log.Within)-1)
	case c.depth == engine.Unlimited:
		options.Depth, options.Prove = check.DefaultDepth, true
	default:
		options.Depth = c.depth
	}
	found, weakest := c.result, verdict{engine.Unlimited, engine.Unlimited}
	// The interpreter's listing evaluates no postcondition, and only a whole search can settle one.
	m := c.model
	if !options.Prove || log.DepthFirst { // under -dfid TLC evaluates none either
		m = check.WithoutPostconditions(m)
	}
	if len(postconditions(m.Spec)) > 0 || slices.ContainsFunc(c.ledger.Entries(), func(r engine.Record[unreplayed]) bool { return r.SafeTo < c.depth }) {
		found = check.Run(ctx, m, options)
	}
	for _, p := range found.Properties {
		v := verdictOf(p)
		// At its bound TLC looks for no successors, and so sees no deadlock.
		if isBounded(log) && p.Kind == model.Deadlock && v.violated >= len(log.Within)-1 {
			v = verdict{options.Depth, engine.Unlimited}
		}
		if v.violated < engine.Unlimited {
			c.add(verdictSubject, true, "TLC found no error, but %s is %s", p.Name, v).Trace = p.Trace
			return nil
		}
		if weakest.safeTo = min(weakest.safeTo, v.safeTo); p.Status != result.Unknown {
			c.record(p)
		}
	}
	if found != c.result && (found.Stopped != "" || found.Diagnostics != nil) {
		c.inheritLimits(found)
		return nil
	}
	c.add(verdictSubject, false, "no violation; every property %s", strings.Replace(weakest.String(), "proved", "is proved", 1))
	return nil
}

// inheritLimits reports what kept another search from its verdicts.
func (c *comparer) inheritLimits(found *result.Result) {
	c.result.Stopped, c.result.Diagnostics = cmp.Or(found.Stopped, c.result.Stopped), append(c.result.Diagnostics, found.Diagnostics...)
}

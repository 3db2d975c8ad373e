package reduce

import (
	"context"
	"math/bits"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// After returns the plan to start again with, once an evaluation error has been met under p.Guards.
// It has fewer guards. The place of the error is the zero Span if it is not known.
func (p Plan) After(place source.Span) Plan {
	a := p.analysis
	failed := hazard{^classSet(0), place, "is an evaluation error in some order of the values"}
	if g := a.guards[place]; p.Guards.At[place] && g.op == model.Choose {
		failed = hazard{g.classes, place, "picks among several values, by their order"}
	} else if p.Guards.At[place] && g.op == model.Fold {
		failed = hazard{g.classes, place, "may depend on the order of the elements"}
	} else if p.Guards.At[place] && isMembership(g.op) {
		failed = hazard{g.classes, place, orderOfErrors}
	}
	return a.plan(append(slices.Clip(p.failed), failed))
}

// allHazards lists the reasons against symmetries.
func (a *analysis) allHazards(failed []hazard) []hazard {
	if a.failure != nil {
		return []hazard{*a.failure}
	}
	var assigning []hazard
	for span, g := range a.guards {
		if g.assigns {
			assigning = append(assigning, hazard{g.classes, span, orderOfErrors})
		}
	}
	slices.SortFunc(assigning, func(g, h hazard) int { return g.span.Start - h.span.Start })
	return slices.Concat(a.hazards, assigning, failed)
}

func (a *analysis) planSymmetry(p *Plan) {
	hazards := a.allHazards(p.failed)
	var safe, stored classSet
	for i := range a.classes {
		safe |= 1 << i
	}
	for _, h := range hazards {
		safe &^= h.classes
	}
	for _, s := range a.variables {
		stored |= s.holds()
	}
	if a.malformed != "" {
		p.Obstacles = append(p.Obstacles, source.Warning{Code: "ignored-setting", Span: a.model.Spec.Symmetry.Span, Message: "SYMMETRY is not used: it " + a.malformed})
	}
	shown := a.declared == nil || a.proveDeclared(p, hazards)
	switch {
	case a.declared != nil && a.TrustConfig:
		a.trustDeclared(p, shown)
		if !a.OnlyConfig && p.Permutations == nil && a.listed == nil {
			a.addClasses(p, safe&stored, slices.Concat(p.Symmetric...))
		}
	case a.OnlyConfig:
	case a.listed == nil:
		a.addClasses(p, safe&stored, nil)
	case bits.OnesCount64(uint64(safe)) == len(a.classes) && stored != 0:
		p.Permutations, p.Guards = a.listed, a.guardsFor(safe, slices.Concat(a.classes...))
	}
}

// trustDeclared takes the config's group as it is. It needs no guards then, and is assumed where it would.
func (a *analysis) trustDeclared(p *Plan, shown bool) {
	if p.Permutations = a.declared.whole; p.Permutations == nil {
		p.Symmetric = slices.Clone(a.declared.orbits)
	}
	var classes classSet
	for _, orbit := range a.declared.orbits {
		classes, shown = classes|a.classOf[orbit[0]], shown && a.classOf[orbit[0]] != 0
	}
	if !shown || a.guardsFor(classes, nil) != nil {
		p.Assumes = append(p.Assumes, AssumesSymmetry)
	}
}

// findGroup sets the classes from the constants, and reads the config's group.
func (a *analysis) findGroup(ctx context.Context) {
	if a.model.Spec.Symmetry != nil {
		a.declared, a.malformed = readSymmetry(ctx, a.model.Spec)
	}
	group := a.declared
	if group == nil || group.whole == nil || a.asymmetricConstant() != nil {
		group, a.classes = nil, a.constants.classes()
		if !slices.ContainsFunc(a.classes, func(class []value.Value) bool { return class[0].Kind() == value.KindModel }) {
			group = a.constants.joint()
		}
	}
	mixed := func(orbit []value.Value) bool {
		return slices.ContainsFunc(orbit, func(v value.Value) bool { return !sameSort(v, orbit[0]) })
	}
	if group != nil && len(group.orbits) <= maxClasses && !slices.ContainsFunc(group.orbits, mixed) {
		a.classes, a.listed = group.orbits, group.whole
	}
}

// addClasses adds the members of the classes that are not in the plan yet.
func (a *analysis) addClasses(p *Plan, classes classSet, present []value.Value) {
	var added []value.Value
	for i, class := range a.classes {
		class = slices.DeleteFunc(slices.Clone(class), func(v value.Value) bool { return slices.Contains(present, v) })
		if classes&(1<<i) == 0 || len(class) < 2 {
			classes &^= 1 << i
			continue
		}
		if p.Symmetric = append(p.Symmetric, class); a.guardsFor(1<<i, nil) != nil {
			added = append(added, class...)
		}
	}
	p.Guards = a.guardsFor(classes, added)
}

func (a *analysis) guardsFor(classes classSet, members []value.Value) *eval.Guards {
	guards := &eval.Guards{At: map[source.Span]bool{}, Fields: a.constants.fields, Moved: value.NewSet(members...)}
	for span, g := range a.guards {
		if g.classes&classes != 0 {
			guards.At[span] = true
		}
	}
	if len(guards.At) == 0 {
		return nil
	}
	return guards
}

// proveDeclared reports whether the config's SYMMETRY is safe. If it is neither safe nor trusted, the plan is told why.
func (a *analysis) proveDeclared(p *Plan, hazards []hazard) bool {
	var members []value.Value
	var against hazard
	if k := a.asymmetricConstant(); k != nil {
		against = hazard{span: k.at.Span, reason: "tells its values apart"}
		members = a.declared.orbits[slices.IndexFunc(a.declared.orbits, func(orbit []value.Value) bool { return mentions(k.value, orbit) })]
	}
	for _, orbit := range a.declared.orbits {
		at := slices.IndexFunc(hazards, func(h hazard) bool { return h.classes&a.classOf[orbit[0]] != 0 })
		if members == nil && at >= 0 {
			members, against = orbit, hazards[at]
		}
		if members == nil && slices.ContainsFunc(orbit, func(v value.Value) bool { return !sameSort(v, orbit[0]) || a.classOf[v] != a.classOf[orbit[0]] }) {
			members, against = orbit, hazard{span: a.model.Spec.Symmetry.Span, reason: "permutes too many values, or values of different types"}
		}
	}
	if members != nil && !a.TrustConfig {
		p.warnUnused("SYMMETRY is not shown to be safe for "+value.SortedSet(members).String(), against.span, against.cause())
	}
	return members == nil
}

// asymmetricConstant is a constant that the config's SYMMETRY changes, or nil.
func (a *analysis) asymmetricConstant() *constant {
	concerned := a.constants.mentioning(slices.Concat(a.declared.orbits...))
	for _, generator := range a.declared.generators {
		if a.declared.whole == nil && len(support(generator)) != 2 {
			continue
		}
		if k := movedBy(concerned, applying(generator)); k != nil {
			return k
		}
	}
	return nil
}

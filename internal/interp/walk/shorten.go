package walk

import (
	"slices"

	"github.com/fathom/fathom/internal/interp/compact"
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/tla/model"
)

// A violation ends in its last state or, with failsNext, in a step out of it that cannot be evaluated.
// It has no state if Init fails.
type violation struct {
	property  int
	last      *node
	failsNext bool
}

func (v violation) steps() int {
	switch {
	case v.last == nil:
		return 0
	case v.failsNext:
		return v.last.depth + 1
	}
	return v.last.depth
}

// shorteningSteps bounds the steps that are taken again to shorten one violation.
const shorteningSteps = 200_000

// shorten leaves out ever smaller runs of steps (Zeller's delta debugging). After a gap, it takes the
// steps that are most like the remaining ones, and skips those to which no step is similar.
func (s *stepper) shorten(v violation) violation {
	if v.last == nil {
		return v
	}
	budget := shorteningSteps
	for length := max(v.last.depth/2, 1); length > 0 && budget > 0; {
		before := v.steps()
		for start := v.last.depth - length; start >= 0 && budget > 0; start = min(start-max(length/2, 1), v.last.depth-length) {
			path := v.last.path()
			budget -= len(path) - start
			if shorter, found := s.retrace(v, path[start], path[start+1+length:]); found {
				v = shorter
			}
		}
		if length > 1 || v.steps() == before {
			length /= 2
		}
	}
	return v
}

// retrace takes steps like those into the given nodes, until the violation recurs.
func (s *stepper) retrace(v violation, from *node, rest []*node) (violation, bool) {
	for _, original := range rest {
		next := s.mostSimilar(from, original)
		if next == nil {
			continue
		}
		s.at(next)
		admitted, err := s.admits(next)
		if v.last = next; !v.failsNext && s.recurs(v, err) {
			return v, true
		}
		if admitted {
			from = next
		}
	}
	v.last = from
	return v, (v.failsNext || s.model.Properties[v.property].Kind == model.Deadlock) && s.recursAtEnd(v)
}

func (s *stepper) recurs(v violation, err error) bool {
	if v.property != s.errorProperty {
		broken, _ := s.breaks(v.property, v.last)
		return broken
	}
	for property := 0; property < len(s.model.Properties) && err == nil; property++ {
		_, err = s.breaks(property, v.last)
	}
	return replay.Fault(err) != nil
}

func (s *stepper) recursAtEnd(v violation) bool {
	stuck, fails := true, false
	s.at(v.last)
	err := s.Successors(v.last.state, func(step compact.Step) bool {
		stuck, fails = false, step.Error != nil
		return v.failsNext && !fails
	})
	return err == nil && (v.failsNext && fails || !v.failsNext && stuck && s.endsWith(s.model.Properties[v.property], v.last))
}

// mostSimilar returns the successor, by the same action, whose edits are most similar to those of the step into
// the original node (by Dice's coefficient). It is nil if none reaches minSimilarity.
func (s *stepper) mostSimilar(from, original *node) *node {
	wanted := s.edits(nil, original.parent.state, original.state)
	var best *node
	var state compact.State
	var edits []uint64
	bestSimilarity, branches := 0.0, 0
	s.at(from)
	// A step that cannot be listed is not imitated.
	_ = s.SuccessorsOf(from.state, s.names[original.action], func(step compact.Step) bool {
		if branches++; step.Error != nil {
			return branches < maxBranches
		}
		state = s.KeepState(state[:0], step.State)
		edits = s.edits(edits[:0], from.state, state)
		common := 0
		for _, edit := range edits {
			if slices.Contains(wanted, edit) {
				common++
			}
		}
		if similarity := float64(2*common) / float64(len(edits)+len(wanted)); similarity > bestSimilarity && similarity >= minSimilarity {
			bestSimilarity = similarity
			best = from.child(original.action, slices.Clone(state))
		}
		return branches < maxBranches
	})
	return best
}

// edits lists hashes of the places that differ between two states, and of each place with its new value.
func (s *stepper) edits(edits []uint64, from, to compact.State) []uint64 {
	for i := range from {
		edits = s.diff(edits, uint64(i+1), from[i], to[i])
	}
	return edits
}

func (s *stepper) diff(edits []uint64, place uint64, before, after intern.ID) []uint64 {
	at := func(key intern.ID) uint64 { return (place ^ place>>31 ^ uint64(key)<<20) * 0x9e3779b97f4a7c15 }
	switch {
	case before == after:
	case s.IsFunction(before) && s.IsFunction(after):
		for i, item := range s.Values(after) {
			key, old := s.Key(after, i), intern.None
			if k := s.position(before, key); k >= 0 {
				old = s.Values(before)[k]
			}
			edits = s.diff(edits, at(key), old, item)
		}
		for i := range s.Values(before) {
			if key := s.Key(before, i); s.position(after, key) < 0 {
				edits = append(edits, ^at(key))
			}
		}
	case s.Shape(before) == intern.Set && s.Shape(after) == intern.Set:
		for _, sets := range [][2]intern.ID{{before, after}, {after, before}} {
			for _, element := range s.Items(sets[0]) {
				if !slices.Contains(s.Items(sets[1]), element) {
					edits = append(edits, at(element))
				}
			}
		}
		edits = append(edits, place)
	default:
		edits = append(edits, place, at(after))
	}
	return edits
}

// position is that of a key in a function, or -1. It compares identities, so values of any kinds may meet.
func (s *stepper) position(f, key intern.ID) int {
	for i := range s.Values(f) {
		if s.Key(f, i) == key {
			return i
		}
	}
	return -1
}

package invariant

import (
	"context"
	"slices"
	"strconv"

	"github.com/fathom/fathom/encode"
	"github.com/fathom/fathom/internal/engine/infer"
	"github.com/fathom/fathom/internal/engine/sample"
	"github.com/fathom/fathom/internal/interp/explore"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A sampling is what samples show of the model under one choice of constants.
type sampling struct {
	catalogue
	states    []value.State
	variables []*observation
	// largest has the greatest integer that was seen at each path.
	largest map[string]int64
}

// newSampling samples an encoding of the model, or if that is nil a first guess at one.
func newSampling(ctx context.Context, m *model.Model, encoding *encoded.Model, unbounded bool) (s *sampling, err error) {
	if encoding == nil {
		behaviour := &model.Model{Spec: m.Spec, Init: m.Init, Next: m.Next, Constraints: m.Constraints}
		options := encoded.Options{Samples: explore.Sample(ctx, behaviour, nil, 0), Unbounded: unbounded}
		if encoding, err = encode.Model(ctx, behaviour, options); err != nil {
			return nil, err
		}
	}
	samples, err := sample.Walk(encoding.System, infer.Samples, ctx.Err)
	if err != nil {
		return nil, err
	}
	s = &sampling{catalogue: newCatalogue(ctx, m), largest: map[string]int64{}}
	for _, variable := range m.Spec.Variables {
		s.variables = append(s.variables, newObservation(variable.Name, s.largest))
	}
	for i := 0; i < samples.Len() && ctx.Err() == nil; i++ {
		s.states = append(s.states, encoding.Decode(samples.State(i)))
		for k, v := range s.states[i] {
			s.variables[k].add(v)
		}
	}
	return s, ctx.Err()
}

// A measure is an integer that follows the constants: a name, or the size of a named set, plus an offset.
type measure struct {
	name   string
	offset int64
}

func (m measure) in(c catalogue) (n int64, text string, ok bool) {
	at := slices.IndexFunc(c, func(n name) bool { return n.text == m.name })
	if at < 0 {
		return 0, "", false
	}
	switch v := c[at].value.(type) {
	case value.Int:
		n, text, ok = int64(v), m.name, true
	case *value.Set:
		n, text, ok = int64(v.Len()), "Cardinality("+m.name+")", c[at].settable && allOfKind(v, value.KindModel)
	}
	if m.offset != 0 {
		text = "(" + text + map[int64]string{-1: " - 1)", 1: " + 1)"}[m.offset]
	}
	return n + m.offset, text, ok
}

// bound writes the greatest integer at a path. Several constants may happen to have that value, so it
// takes the one that fits the samplings of larger instances best: exactly, or else from above. It
// leaves a number as it is if that was not seen to grow.
func (d *describer) bound(path string, hi int64) string {
	best, bestSlack := strconv.FormatInt(hi, 10), d.slack(path, func(*sampling) int64 { return hi })
	for _, offset := range []int64{0, 1, -1} {
		for _, n := range d.catalogue {
			m := measure{n.text, offset}
			here, text, ok := m.in(d.catalogue)
			if !ok || here < hi || here > hi && len(d.larger) == 0 || here > hi+fewIntegers {
				continue
			}
			slack := here - hi + d.slack(path, func(s *sampling) int64 {
				there, _, _ := m.in(s.catalogue)
				return there
			})
			// With nothing to tell them apart, a constant is a better guess than its value.
			plain := offset == 0 && n.value.Kind() == value.KindInt && best == strconv.FormatInt(hi, 10)
			if slack < bestSlack || slack == bestSlack && plain {
				best, bestSlack = text, slack
			}
		}
	}
	return best
}

// greatest is the last member of a named set of integers.
func (c catalogue) greatest(text string) (last int64) {
	for _, n := range c {
		if set, ok := n.value.(*value.Set); ok && n.text == text && set.Len() > 0 {
			member, _ := set.Elements()[set.Len()-1].(value.Int)
			last = int64(member)
		}
	}
	return last
}

const tooLow = 1 << 40

// slack sums up how far a bound is above what was seen in the larger instances. Being below counts for far more.
func (d *describer) slack(path string, bound func(*sampling) int64) (sum int64) {
	for _, s := range d.larger {
		switch seen, ok := s.largest[path]; {
		case !ok:
		case bound(s) < seen:
			sum += tooLow
		default:
			sum += bound(s) - seen
		}
	}
	return sum
}

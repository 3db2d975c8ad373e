package layout

import (
	"math"
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// The choice of headers. More slots make more actions, but smaller ones that seldom compete for a slot.
const (
	// A variant with at most this many members gets a slot for each.
	fewMembers = 64
	// A field joins a header to tell apart the members of a group while the variant has at most this many slots.
	maxSlots = 160
	// A variant that was seen in fewer groups than this takes the header fields of others, up to spareSlots.
	fewGroups  = 8
	spareSlots = 32
	// summarySlots is the most slots of a variant while only the values of its fields are being guessed.
	summarySlots = 3
)

// collisions measures how many members of a group share a value of the header.
type collisions struct {
	most  int
	pairs int // over all groups
}

func countCollisions(groups [][]*value.Func, header []bool) collisions {
	c := collisions{most: 1}
	var keys []uint64
	for _, group := range groups {
		keys = keys[:0]
		for _, member := range group {
			var key uint64
			for i, field := range member.Values() {
				if header[i] {
					key = key*0x9e3779b97f4a7c15 + field.Hash()
				}
			}
			keys = append(keys, key)
		}
		slices.Sort(keys)
		for i, run := 1, 1; i < len(keys); i++ {
			if run++; keys[i] != keys[i-1] {
				run = 1
			}
			c.most, c.pairs = max(c.most, run), c.pairs+run-1
		}
	}
	return c
}

// headers counts the values of the header.
func (v *variant) headers() int {
	n := 1
	for i, field := range v.fields {
		if v.header[i] {
			n *= len(field.atoms)
		}
	}
	return n
}

func (s *shape) hasOnlyAtoms() bool { return s.alternatives() == len(s.atoms) }

// variety estimates the number of values that the shape holds.
func (s *shape) variety() float64 {
	n := float64(len(s.atoms))
	for _, f := range s.present() {
		n += f.variety()
	}
	return n
}

func (v *variant) variety() float64 {
	n := 1.0
	for _, field := range v.fields {
		n *= field.variety()
	}
	return n
}

// variety counts members, and not sets of them.
func (p *pool) variety() (n float64) {
	for _, v := range p.variants {
		n += v.variety()
	}
	return n
}

// tryHeader measures the variant with one more field in its header. It reports false if that gives too many slots.
func (v *variant) tryHeader(field, limit int) (collisions, bool) {
	if v.header[field] || !v.fields[field].hasOnlyAtoms() {
		return collisions{}, false
	}
	v.header[field] = true
	c := countCollisions(v.groups, v.header)
	slots := v.headers() * c.most
	v.header[field] = false
	return c, slots <= max(limit, v.headers()*v.capacity)
}

// chooseHeader takes the fields that hold names, and then greedily those that tell most members apart.
func (v *variant) chooseHeader() {
	v.header = make([]bool, len(v.fields))
	for i, field := range v.fields {
		v.header[i] = field.hasOnlyAtoms() && (len(field.atoms) <= 1 || v.variety() <= fewMembers)
	}
	current := countCollisions(v.groups, v.header)
	for {
		v.capacity = current.most
		best, bestGain, bestCollisions := -1, 0.0, current
		for i, field := range v.fields {
			c, affordable := v.tryHeader(i, maxSlots)
			if !affordable {
				continue
			}
			gain := math.Log(float64(1+current.pairs)/float64(1+c.pairs)) / math.Log(float64(len(field.atoms)))
			if kind := field.atoms[len(field.atoms)-1].Kind(); kind == value.KindModel || kind == value.KindString {
				gain += 2
			}
			if gain > bestGain {
				best, bestGain, bestCollisions = i, gain, c
			}
		}
		if best < 0 {
			return
		}
		v.header[best], current = true, bestCollisions
	}
}

// Arranged chooses the header and the capacity of each variant of each pool.
func (l *Layout) Arranged(watch func()) *Layout {
	arranged, votes := l.clone(), map[value.Value]int{}
	for _, v := range arranged.variants() {
		watch()
		v.chooseHeader()
		for field, inHeader := range v.header {
			if inHeader && len(v.groups) >= fewGroups {
				votes[v.name(field)]++
			}
		}
	}
	// The samples of a rare variant say little, so it follows the others.
	for _, v := range arranged.variants() {
		if watch(); len(v.groups) >= fewGroups {
			continue
		}
		fields := make([]int, len(v.fields))
		for i := range fields {
			fields[i] = i
		}
		slices.SortStableFunc(fields, func(i, j int) int { return votes[v.name(j)] - votes[v.name(i)] })
		for _, field := range fields {
			if c, affordable := v.tryHeader(field, spareSlots); affordable && votes[v.name(field)] > 0 {
				v.header[field], v.capacity = true, c.most
			}
		}
	}
	return arranged
}

func (v *variant) name(field int) value.Value {
	if v.domain == nil {
		return nil
	}
	return v.domain.Elements()[field]
}

// Summary has the same fields, in a few slots with no header. It is quick to encode, and shows what values they need.
func (l *Layout) Summary() *Layout {
	summary := l.clone()
	for _, v := range summary.variants() {
		v.header, v.capacity = make([]bool, len(v.fields)), int(min(v.variety(), summarySlots))
	}
	return summary
}

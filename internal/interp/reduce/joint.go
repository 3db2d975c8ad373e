package reduce

import (
	"maps"
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// Limits of the search for joint permutations. A search of states tries all of such a group.
const (
	maxJointNames = 24
	maxJointGroup = 120
	maxJointWork  = 200_000 // in names looked at
)

// A matcher lists the permutations of model values that leave all constants as they are, such as those
// that move each node together with its processes, or that turn a ring.
type matcher struct {
	constants []constant
	names     []value.Value
	// relations has a hash of where each pair of names stands in the constants. A symmetry keeps it.
	relations [][]uint64
	images    []int
	group     []*value.Func
	work      int
}

// joint returns the whole group, or nil if it is trivial or past a limit.
func (c *constants) joint() *permutationGroup {
	uses, m := c.uses(), &matcher{work: maxJointWork}
	m.names = slices.DeleteFunc(slices.SortedFunc(maps.Keys(uses), value.Compare), isNoModelValue)
	m.constants = c.mentioning(m.names)
	if len(m.names) < 2 || len(m.names) > maxJointNames {
		return nil
	}
	for _, a := range m.names {
		var relations []uint64
		for _, b := range m.names {
			relations = append(relations, m.relation(a, b))
		}
		m.relations = append(m.relations, relations)
	}
	if !m.extend() || len(m.group) < 2 {
		return nil
	}
	group := generatedBy(m.group)
	if !group.list(c.ctx) {
		return nil
	}
	return group
}

// relation hashes the constants with a and b marked, and all other model values of a type alike.
func (m *matcher) relation(a, b value.Value) uint64 {
	const odd = 0x9e3779b97f4a7c15
	var hash func(v value.Value) uint64
	hash = func(v value.Value) uint64 {
		m.work--
		sum := uint64(v.Kind())
		switch v := v.(type) {
		case *value.Model:
			sum = uint64(v.Type())<<2 + value.Bool(v == a).Hash()*odd + value.Bool(v == b).Hash()
		case *value.Set:
			for _, element := range v.Elements() {
				sum += hash(element)
			}
		case *value.Func:
			for i, element := range v.Values() {
				sum += value.Int(hash(v.Key(i))*odd + hash(element)).Hash()
			}
		default:
			sum = v.Hash()
		}
		return value.Int(sum).Hash()
	}
	all := uint64(0)
	for i := 0; i < len(m.constants) && m.work > 0; i++ {
		all = all*odd + hash(m.constants[i].value)
	}
	return all
}

// extend tries each image for the next name, and reports whether it has stayed within the limits.
func (m *matcher) extend() bool {
	next := len(m.images)
	if next == len(m.names) {
		images := make([]value.Value, next)
		for i, image := range m.images {
			images[i] = m.names[image]
		}
		permutation := value.NewFunc(value.SortedSet(m.names), images)
		if m.work -= 100; movedBy(m.constants, applying(permutation)) == nil {
			m.group = append(m.group, permutation)
		}
		return len(m.group) <= maxJointGroup
	}
	for image, name := range m.names {
		fits := !slices.Contains(m.images, image) && sameSort(name, m.names[next])
		m.images = append(m.images, image)
		for i := 0; fits && i <= next; i++ {
			fits = m.relations[i][next] == m.relations[m.images[i]][image]
		}
		if m.work--; m.work < 0 || fits && !m.extend() {
			return false
		}
		m.images = m.images[:next]
	}
	return true
}

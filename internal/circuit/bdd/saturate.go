package bdd

import (
	"cmp"
	"math"
	"slices"
)

// Partition is a union of relations, each of which is applied only from its own top level down.
// It does not survive a collection of a Region that began before it was made.
type Partition struct {
	// parts ascend by top.
	parts []part
	// identity plus an index names the parts from that index on, in the cache.
	identity Node
}

type part struct {
	Relation
	top Level
}

// Partition joins the relations that write the same bits and have the same top, and drops the empty ones.
func (m *Manager) Partition(relations []Relation) *Partition {
	p, places := &Partition{identity: m.relations}, map[part]int{}
	for _, r := range relations {
		key := part{Relation{Writes: r.Writes}, min(m.level(r.Holds)&^1, m.level(r.Writes))}
		if i, known := places[key]; known {
			p.parts[i].Holds = m.Or(p.parts[i].Holds, r.Holds)
		} else if r.Holds != False {
			places[key], p.parts = len(p.parts), append(p.parts, part{r, key.top})
		}
	}
	slices.SortStableFunc(p.parts, func(a, b part) int { return cmp.Compare(a.top, b.top) })
	if m.relations += Node(len(p.parts)); m.relations >= 1<<operationShift {
		panic(stop{ErrNodes})
	}
	return p
}

// below is the index of the first part whose top is below that of the part at first.
func (p *Partition) below(first int) int {
	end := first + 1
	for end < len(p.parts) && p.parts[end].top == p.parts[first].top {
		end++
	}
	return end
}

// Successors is the union of the images of a set under all parts.
func (m *Manager) Successors(set Node, p *Partition, d Direction) Node {
	return m.successors(set, p, 0, d)
}

func (m *Manager) successors(set Node, p *Partition, first int, d Direction) Node {
	if set == False || first == len(p.parts) {
		return False
	}
	key := d.of(opSuccessors) | (p.identity + Node(first))
	if known, ok := m.lookup(set, False, key); ok {
		return known
	}
	region := m.Region()
	if top := m.level(set); top < p.parts[first].top {
		low, high := m.cofactors(set, top)
		result := m.node(top, m.successors(low, p, first, d), m.successors(high, p, first, d))
		region.Collect(&result)
		return m.store(set, False, key, result)
	}
	end := p.below(first)
	result := m.successors(set, p, end, d)
	for _, r := range p.parts[first:end] {
		result = m.Or(result, m.Image(set, r.Relation, d))
		region.Collect(&result)
	}
	return m.store(set, False, key, result)
}

// Closure is the states that a set reaches by steps that stay within another, which must contain it.
func (m *Manager) Closure(set, within Node, p *Partition, d Direction) Node {
	closure, _ := m.Saturate(set, within, p, d, math.MaxInt64/2)
	return closure
}

// Saturate computes Closure from the bottom level up (Ciardo, Lüttgen and Siminiceanu, 2001; within a
// set, Zhao and Ciardo, 2009). After about that many steps it returns the states that it has so far,
// and false. A further call can go on from those.
func (m *Manager) Saturate(set, within Node, p *Partition, d Direction, steps int64) (Node, bool) {
	s := saturation{Manager: m, Partition: p, direction: d, deadline: m.steps + steps}
	set = s.saturate(set, within, 0)
	return set, !s.interrupted
}

type saturation struct {
	*Manager
	*Partition
	direction   Direction
	deadline    int64
	interrupted bool
}

// saturate closes a set under the parts from first on.
func (s *saturation) saturate(set, within Node, first int) Node {
	if set == False || set == within || first == len(s.parts) || s.interrupted {
		return set
	}
	key := s.direction.of(opSaturate) | (s.identity + Node(first))
	if known, ok := s.lookup(set, within, key); ok {
		return known
	}
	var result Node
	if top := min(s.level(set), s.level(within)); top < s.parts[first].top {
		region := s.Region()
		s0, s1 := s.cofactors(set, top)
		w0, w1 := s.cofactors(within, top)
		result = s.node(top, s.saturate(s0, w0, first), s.saturate(s1, w1, first))
		region.Collect(&result)
	} else {
		result = s.fire(set, within, first)
	}
	if s.interrupted {
		return result
	}
	s.store(result, within, key, result)
	return s.store(set, within, key, result)
}

// fire applies the parts that have the top of the one at first, and saturates below it, until nothing is new.
func (s *saturation) fire(set, within Node, first int) Node {
	end, region := s.below(first), s.Region()
	set = s.saturate(set, within, end)
	for idle, i := 0, first; idle < end-first && !s.interrupted; {
		before := set
		set = s.Or(set, s.And(within, s.Image(set, s.parts[i].Relation, s.direction)))
		if idle++; set != before {
			s.interrupted = s.steps > s.deadline
			idle, set = 0, s.saturate(set, within, end)
		}
		if i++; i == end {
			i = first
		}
		region.Collect(&set)
	}
	return set
}

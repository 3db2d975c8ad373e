package cycle

import "slices"

// A shortestSearch keeps the best lasso so far. Its horizon is the most steps that a better one may have.
type shortestSearch struct {
	best    Outcome
	horizon int
	budget  int64
}

// offer takes the nodes of a loop, in order. The behaviour enters it at the first.
func (s *shortestSearch) offer(p *product, loop []uint32) {
	var states []uint32
	for n := loop[0]; p.nodes[n].parent != n; {
		n = p.nodes[n].parent
		states = append(states, p.nodes[n].state)
	}
	slices.Reverse(states)
	entry := len(states)
	for _, n := range loop {
		states = append(states, p.nodes[n].state)
	}
	if steps := len(states) - 1; steps <= s.horizon {
		s.best.States, s.best.Loop, s.horizon = states, entry, steps-1
	}
}

// A visit is a node on a walk, with what the walk has done so far.
type visit struct {
	node uint32
	effect
}

type trail struct {
	visit
	previous, length int32
}

func retrace(trails []trail, last int) []uint32 {
	nodes := make([]uint32, trails[last].length+1)
	for i := len(nodes) - 1; i >= 0; i, last = i-1, int(trails[last].previous) {
		nodes[i] = trails[last].node
	}
	return nodes
}

// greedyLoop starts at the nearest fair node, and always walks on to the nearest arc that helps.
func (p *product) greedyLoop() (loop []uint32, err error) {
	entry := uint32(slices.IndexFunc(p.nodes, func(n node) bool { return n.component != 0 }))
	for here := (visit{node: entry}); err == nil && (len(loop) == 0 || here.node != entry || here.unmet() != (marks{})); {
		unmet := here.unmet()
		var walked []uint32
		walked, here, err = p.walkUntil(here, func(v visit) bool {
			if unmet == (marks{}) {
				return v.node == entry
			}
			return unmet.intersects(&v.meets)
		})
		loop = append(loop, walked...)
	}
	return loop, err
}

// bytesPerTrail includes the trail's entry in a set.
const bytesPerTrail = 256

// walkUntil returns a shortest walk of at least one arc, without its end. In a fair component there is one.
func (p *product) walkUntil(start visit, goal func(visit) bool) ([]uint32, visit, error) {
	trails, seen := []trail{{visit: start}}, map[uint32]bool{start.node: true}
	for i := 0; ; i++ {
		if err := p.poll(bytesPerTrail * len(trails)); err != nil {
			return nil, start, err
		}
		for to, m := range p.loopArcs(trails[i].node) {
			switch next := (visit{to, trails[i].with(m.effect)}); {
			case goal(next):
				return retrace(trails, i), next, nil
			case !seen[to]:
				seen[to], trails = true, append(trails, trail{next, int32(i), trails[i].length + 1})
			}
		}
	}
}

// tryEntries tries each fair node as the entry of a loop, for as long as a lasso through it can be shorter.
func (s *shortestSearch) tryEntries(p *product) error {
	for n, entry := range p.nodes {
		stem := int(entry.distance)
		if entry.component == 0 {
			continue
		}
		if stem > s.horizon || s.budget < 0 {
			break
		}
		if err := s.loopsThrough(p, uint32(n), stem); err != nil {
			return err
		}
	}
	return nil
}

// loopsThrough searches breadth first over nodes and effects together.
func (s *shortestSearch) loopsThrough(p *product, entry uint32, stem int) error {
	trails, seen := []trail{{visit: visit{node: entry}}}, map[visit]bool{}
	for i := 0; i < len(trails) && stem+int(trails[i].length) <= s.horizon && s.budget >= 0; i++ {
		if err := p.poll(bytesPerTrail * len(trails)); err != nil {
			return err
		}
		for to, m := range p.loopArcs(trails[i].node) {
			s.budget--
			next := visit{to, trails[i].with(m.effect)}
			// A loop through an earlier node was tried from there.
			if to < entry || seen[next] {
				continue
			}
			if to == entry && next.unmet() == (marks{}) {
				s.offer(p, retrace(trails, i))
				return nil
			}
			seen[next], trails = true, append(trails, trail{next, int32(i), trails[i].length + 1})
		}
	}
	return nil
}

package diagram

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bitset"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A fieldSet holds indexes of fields.
type fieldSet = bitset.Set

// dependencies lists the fields that each action touches, and each written field with those that its
// value reads. It reports false if the circuit is too large for that.
func (c *coding) dependencies(sys *system.System) (actions, writes []fieldSet, ok bool) {
	words := bitset.Words(len(c.fields))
	if words*sys.Graph.Len() > maxSupportWords {
		return nil, nil, false
	}
	table := make([]uint64, words*sys.Graph.Len())
	reads := func(t term.Term) fieldSet { return table[words*t.Index():][:words] }
	for v, variable := range sys.Vars {
		reads(variable.Now).Add(c.fieldOf[v])
	}
	for i := range sys.Graph.Len() {
		if n := sys.Graph.Node(term.At(i)); n.Op == term.OpAnd {
			reads(term.At(i)).Include(reads(n.A))
			reads(term.At(i)).Include(reads(n.B))
		}
	}
	for _, action := range sys.Actions {
		touched := slices.Clone(reads(action.Guard))
		for i, write := range action.Writes {
			f := c.fieldOf[write.Var]
			if i == 0 || f != c.fieldOf[action.Writes[i-1].Var] {
				writes = append(writes, make(fieldSet, words))
			}
			writes[len(writes)-1].Add(f)
			writes[len(writes)-1].Include(reads(write.Value))
			touched.Include(writes[len(writes)-1])
		}
		actions = append(actions, touched)
	}
	return actions, writes, true
}

// A hyperedge lists blocks that should be close to each other.
type hyperedge = []int

// hyperedges leaves out the fields that are in none of the blocks.
func hyperedges(blocks []block, fields int, sets []fieldSet) []hyperedge {
	blockOf := slices.Repeat([]int{-1}, fields)
	for i, b := range blocks {
		for _, f := range b {
			blockOf[f] = i
		}
	}
	var edges []hyperedge
	seen := map[string]bool{}
	for _, set := range sets {
		key := fmt.Sprint(set)
		if seen[key] {
			continue
		}
		seen[key] = true
		var edge hyperedge
		for f := range set.All {
			if blockOf[f] >= 0 {
				edge = append(edge, blockOf[f])
			}
		}
		slices.Sort(edge)
		if edge = slices.Compact(edge); len(edge) > 1 {
			edges = append(edges, edge)
		}
	}
	return edges
}

// arrange orders the blocks so that the hyperedges are short, by FORCE (Aloul, Markov and Sakallah,
// 2003) from the given order and from a few seeded random ones.
func arrange(blocks []block, edges []hyperedge) []block {
	members := len(blocks)
	for _, edge := range edges {
		members += len(edge)
	}
	place := make([]int, len(blocks))
	for i := range place {
		place[i] = i
	}
	best, shortest, random := slices.Clone(place), span(edges, place), rand.New(rand.NewPCG(0, 0))
	for round := range min(forceStarts*forceRounds, forceWork/(members+1)) {
		if round > 0 && round%forceRounds == 0 {
			place = random.Perm(len(blocks))
		}
		force(edges, place)
		if length := span(edges, place); length < shortest {
			best, shortest = slices.Clone(place), length
		}
	}
	// Saturation does best if most actions begin low in the diagram.
	bias, arranged := 0, make([]block, len(blocks))
	for _, edge := range edges {
		top, bottom := extent(edge, best)
		bias += top - (len(blocks) - 1 - bottom)
	}
	for i, b := range blocks {
		arranged[best[i]] = b
	}
	if bias < 0 {
		slices.Reverse(arranged)
	}
	return arranged
}

func extent(e hyperedge, place []int) (top, bottom int) {
	top = len(place)
	for _, b := range e {
		top, bottom = min(top, place[b]), max(bottom, place[b])
	}
	return top, bottom
}

// span sums the lengths of the hyperedges. A large one is long in any order, so it counts less.
func span(edges []hyperedge, place []int) float64 {
	sum := 0.0
	for _, edge := range edges {
		top, bottom := extent(edge, place)
		sum += float64(bottom-top) / float64(len(edge))
	}
	return sum
}

// force moves each block to the weighted mean of the centres of its hyperedges.
func force(edges []hyperedge, place []int) {
	pull, weight, order := make([]float64, len(place)), make([]float64, len(place)), make([]int, len(place))
	for _, edge := range edges {
		sum, size := 0, float64(len(edge))
		for _, b := range edge {
			sum += place[b]
		}
		for _, b := range edge {
			pull[b], weight[b] = pull[b]+float64(sum)/size/size, weight[b]+1/size
		}
	}
	for b := range place {
		if order[place[b]] = b; weight[b] > 0 {
			pull[b] /= weight[b]
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(pull[a], pull[b]) })
	for i, b := range order {
		place[b] = i
	}
}

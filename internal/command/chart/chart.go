// Package chart finds the values that an expression takes and the actions that move between them.
package chart

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/value"
)

// move is one step of a replayed behaviour, seen through the view.
type move struct {
	from, to value.Value
	action   string
}

func compareMoves(a, b move) int {
	return cmp.Or(value.Compare(a.from, b.from), value.Compare(a.to, b.to), cmp.Compare(a.action, b.action))
}

// assemble gives the same chart in whatever order its parts were found.
func assemble(initial []value.Value, moves []move) result.Chart {
	values := slices.SortedFunc(slices.Values(initial), value.Compare)
	moves = slices.SortedFunc(slices.Values(moves), compareMoves)
	chart := result.Chart{Nodes: []result.Node{}, Edges: []result.Edge{}}
	for from := 0; from < len(values); from++ {
		chart.Nodes = append(chart.Nodes, result.Node{Value: values[from].String(), Initial: from < len(initial)})
		for _, m := range moves {
			if !value.Equal(m.from, values[from]) {
				continue
			}
			values = including(values, m.to)
			connect(&chart, from, indexOf(values, m.to), m.action)
		}
	}
	return chart
}

func connect(c *result.Chart, from, to int, action string) {
	if last := len(c.Edges) - 1; last < 0 || c.Edges[last].From != from || c.Edges[last].To != to {
		c.Edges = append(c.Edges, result.Edge{From: from, To: to})
	}
	edge := &c.Edges[len(c.Edges)-1]
	edge.Actions = append(edge.Actions, action)
}

func indexOf(values []value.Value, v value.Value) int {
	return slices.IndexFunc(values, func(other value.Value) bool { return value.Equal(other, v) })
}

func including(values []value.Value, v value.Value) []value.Value {
	if indexOf(values, v) >= 0 {
		return values
	}
	return append(values, v)
}

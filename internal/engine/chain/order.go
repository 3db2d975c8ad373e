package chain

import "github.com/fathom/fathom/internal/engine/unroll"

// actionOrder is the order of the actions in a layer.
func actionOrder(circuit *unroll.Circuit, _ unroll.State) []int {
	order := make([]int, len(circuit.System.Actions))
	for i := range order {
		order[i] = i
	}
	return order
}

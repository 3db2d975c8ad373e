package result

// Chart is a view of a model's behaviours. Steps that leave the view unchanged are not in it.
type Chart struct {
	// Nodes come breadth first from the initial values.
	Nodes []Node `json:"nodes"`
	Edges []Edge `json:"edges"`
	// Complete says that no behaviour of any length has another value or move.
	Complete bool `json:"complete"`
}

// Node is one value of the view, in TLA+.
type Node struct {
	Value   string `json:"value"`
	Initial bool   `json:"initial"`
}

// Edge lists the actions that move the view from one node to another. From and To index Nodes.
type Edge struct {
	From    int      `json:"from"`
	To      int      `json:"to"`
	Actions []string `json:"actions"`
}

package engine

// Listing is how far an engine has got in listing the states.
type Listing struct {
	// States counts the distinct states stored, and Frontier those of them that are not yet expanded.
	States, Frontier int64
	// Complete says that States counts all that are reachable, up to the reductions in use.
	Complete bool
}

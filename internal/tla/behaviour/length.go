package behaviour

// Length is the number of steps. The edge that closes a lasso is not one.
func (t Trace) Length() int { return len(t.Actions) }

package intern

import "slices"

// shortSet is the size up to which comparing all IDs beats a binary search.
const shortSet = 48

// MaxLength limits the intervals, sets and sequences that a Heap builds.
const MaxLength = 1 << 16

// Elements lists a set in ascending order.
func (h *Heap) Elements(set ID) []ID {
	if set < nodeBase || h.head(set)[0]&(1<<shapeBits-1) != ID(Set) {
		panic(Abort{})
	}
	return h.Items(set)
}

// PopSet makes a set of the values on the Stack from start on, which may be in any order.
func (h *Heap) PopSet(start int) ID {
	elements := h.Stack[start:]
	for i, element := range elements {
		elements[i] = h.Keep(element)
	}
	if len(elements) > 1 {
		slices.SortFunc(elements, h.Compare)
		h.Stack = h.Stack[:start+len(slices.Compact(elements))]
	}
	return h.Pop(Set, None, start)
}

// PopSubset is PopSet for ascending elements of a set.
func (h *Heap) PopSubset(whole ID, start int) ID {
	switch len(h.Stack) - start {
	case 0:
		return h.emptySet
	case len(h.Items(whole)):
		h.Stack = h.Stack[:start]
		return whole
	}
	return h.Pop(Set, None, start)
}

// Has is v \in set.
func (h *Heap) Has(set, v ID) bool {
	elements := h.Elements(set)
	if len(elements) == 0 {
		return false
	}
	if v = h.Keep(v); len(elements) <= shortSet {
		if slices.Contains(elements, v) {
			return true
		}
		if v.IsUntypedModel() || v >= boolBase && v < nodeBase && (v^elements[len(elements)-1])>>kindShift == 0 {
			return false
		}
	}
	// The search also meets the comparisons that are errors.
	_, found := h.search(elements, v)
	if !found && v < boolBase {
		h.Compare(v, elements[len(elements)-1])
	}
	return found
}

func (h *Heap) search(elements []ID, v ID) (int, bool) {
	low, high := 0, len(elements)
	for low < high {
		h.Work += 3
		middle := (low + high) >> 1
		switch order := h.Compare(v, elements[middle]); {
		case order == 0:
			return middle, true
		case order > 0:
			low = middle + 1
		default:
			high = middle
		}
	}
	return low, false
}

// Union is a \cup b.
func (h *Heap) Union(a, b ID) ID {
	rest, added := h.Elements(a), h.Elements(b)
	if len(rest) < len(added) {
		a, rest, added = b, added, rest
	}
	start, length := len(h.Stack), len(rest)
	for _, v := range added {
		if at, found := h.search(rest, v); !found {
			h.Stack, rest = append(append(h.Stack, rest[:at]...), v), rest[at:]
		}
	}
	if len(h.Stack) == start {
		return a
	}
	if length+len(added) > MaxLength {
		panic(Abort{})
	}
	h.Stack = append(h.Stack, rest...)
	return h.Pop(Set, None, start)
}

// Interval is low..high.
func (h *Heap) Interval(low, high int64) ID {
	cached := low == 1 && high < int64(len(h.intervals))
	switch {
	case low > high:
		return h.emptySet
	case cached && h.intervals[high] != None:
		return h.intervals[high]
	case uint64(high-low) >= MaxLength:
		panic(Abort{})
	}
	id, elements := h.Allocate(Set, None, int(high-low+1))
	for i := range elements {
		elements[i] = h.Fit(low + int64(i))
	}
	if cached {
		h.intervals[high] = h.Keep(id)
	}
	return id
}

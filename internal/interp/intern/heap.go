package intern

import (
	"math"
	"unsafe"

	"github.com/fathom/fathom/internal/interp/arena"
)

// Heap is one goroutine's access to a Table, with its temporary values. Those form a stack.
type Heap struct {
	// base is the address of the first node.
	base unsafe.Pointer
	// temporaries is the number of IDs that the heaps of the table have for temporary values.
	temporaries ID
	// Top is the next temporary ID. Setting it back frees the values that were made since.
	Top, topEnd ID
	// Work grows with the time spent, by about one for each simple operation.
	Work uint64
	// Stack holds the items of values under construction.
	Stack []ID

	table         *Table
	free, freeEnd ID
	emptySet      ID
	intervals     [32]ID
	orders        [1 << orderBits]cachedOrder
	imports       [1 << conversionBits]conversion
	exports       [1 << conversionBits]conversion
}

// Heap prepares one of the table's heaps. Each index may be used once.
func (t *Table) Heap(h *Heap, index int) {
	h.table, h.temporaries = t, ID(t.heaps*temporaryUnits)
	h.base = unsafe.Pointer(unsafe.SliceData(arena.View[ID](t.region)))
	h.Top = nodeBase + ID(index*temporaryUnits)
	h.topEnd = h.Top + temporaryUnits
	h.emptySet = h.Share(Set, None, nil)
}

func (h *Heap) head(id ID) *[2]ID { return (*[2]ID)(unsafe.Add(h.base, uintptr(id-nodeBase)*4*unit)) }

// Shape is the form of a value.
func (h *Heap) Shape(id ID) Shape {
	if id < nodeBase {
		return Scalar
	}
	return Shape(h.head(id)[0] & (1<<shapeBits - 1))
}

// Items lists the parts of a node. Only the maker of a temporary one may change them.
func (h *Heap) Items(node ID) []ID {
	head := h.head(node)
	return (*[1 << 29]ID)(unsafe.Add(unsafe.Pointer(head), 8))[:head[0]>>shapeBits]
}

// Keys is the domain of a node of shape Function, and None for any other.
func (h *Heap) Keys(node ID) ID { return h.head(node)[1] }

// IsTemporary reports whether a value ends when Top is set back.
func (h *Heap) IsTemporary(id ID) bool { return id-nodeBase < h.temporaries }

// Allocate makes a temporary node, whose items the caller must set.
func (h *Heap) Allocate(shape Shape, domain ID, length int) (ID, []ID) {
	// One more word remembers the node's ID in the table.
	id, units := h.Top, (length+3+unit-1)/unit
	if units > int(h.topEnd-id) {
		panic(Abort{})
	}
	h.Top += ID(units)
	h.Work += uint64(8 + units)
	*h.head(id) = [2]ID{ID(length)<<shapeBits | ID(shape), domain}
	items := h.Items(id)
	items[:length+1][length] = None
	return id, items
}

// Pop makes a temporary node of the items on the Stack from start on.
func (h *Heap) Pop(shape Shape, domain ID, start int) ID {
	id, items := h.Allocate(shape, domain, len(h.Stack)-start)
	copy(items, h.Stack[start:])
	h.Stack = h.Stack[:start]
	return id
}

// Keep returns the ID that a value has in the table.
func (h *Heap) Keep(id ID) ID {
	if id-nodeBase >= h.temporaries {
		return id
	}
	return h.keep(id)
}

func (h *Heap) keep(id ID) ID {
	items := h.Items(id)
	kept := &items[:len(items)+1][len(items)]
	if *kept == None {
		for i, item := range items {
			items[i] = h.Keep(item)
		}
		*kept = h.Share(h.Shape(id), h.Keep(h.Keys(id)), items)
	}
	return *kept
}

// Int is the number that an ID stands for.
func (h *Heap) Int(id ID) int64 {
	if id.isSmallInt() {
		return int64(id) - int64(intBase+intBias)
	}
	return h.largeInt(id)
}

func (h *Heap) largeInt(id ID) int64 {
	if h.Shape(id) != LargeInt {
		panic(Abort{})
	}
	halves := h.Items(id)
	return int64(halves[0]) | int64(halves[1])<<32
}

// IsInt reports whether the value is an integer.
func (h *Heap) IsInt(id ID) bool { return id.isSmallInt() || h.Shape(id) == LargeInt }

// Fit is the ID of the result of arithmetic, which must fit in 32 bits.
func (h *Heap) Fit(n int64) ID {
	if uint64(n+intBias) < 2*intBias {
		return SmallInt(int(n))
	}
	if n < math.MinInt32 || n > math.MaxInt32 {
		panic(Abort{})
	}
	return h.anyInt(n)
}

func (h *Heap) anyInt(n int64) ID {
	if uint64(n+intBias) < 2*intBias {
		return SmallInt(int(n))
	}
	return h.Share(LargeInt, None, []ID{ID(n), ID(n >> 32)})
}

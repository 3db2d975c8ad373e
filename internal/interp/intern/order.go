package intern

import (
	"cmp"

	"github.com/fathom/fathom/internal/tla/value"
)

const orderBits = 12

// A cachedOrder is a cached comparison of two nodes of the table.
type cachedOrder struct {
	a, b  ID
	order int32
}

// undefined is the size of an order that TLC does not define. Its sign is that of value.Compare.
const undefined = 2

// Compare orders values as TLC does, and aborts where TLC's order is not defined.
func (h *Heap) Compare(a, b ID) int {
	order := h.order(a, b)
	if order == undefined || order == -undefined {
		panic(Abort{})
	}
	return order
}

// Equal is a = b.
func (h *Heap) Equal(a, b ID) bool { return a == b || h.Compare(a, b) == 0 }

func (h *Heap) order(a, b ID) int {
	switch {
	case a == b:
		return 0
	case a&b >= nodeBase:
		if h.IsTemporary(a) || h.IsTemporary(b) {
			return h.orderNodes(a, b)
		}
		known := &h.orders[(uint32(a)*0x9e3779b1+uint32(b)*0x85ebca6b)>>(32-orderBits)]
		if known.a != a || known.b != b {
			*known = cachedOrder{a, b, int32(h.orderNodes(a, b))}
		}
		return int(known.order)
	case (a^b)>>kindShift != 0:
		return h.orderKinds(a, b)
	case a < boolBase && a&0xff != 0 && b&0xff != 0 && (a^b)&0xff != 0:
		return undefined * cmp.Compare(a, b)
	case a < b:
		return -1
	}
	return 1
}

func (h *Heap) orderKinds(a, b ID) int {
	switch {
	case a.IsUntypedModel():
		return -1
	case b.IsUntypedModel():
		return 1
	case h.IsInt(a) && h.IsInt(b):
		return cmp.Compare(h.Int(a), h.Int(b))
	}
	return undefined * cmp.Compare(h.kind(a), h.kind(b))
}

func (h *Heap) kind(id ID) value.Kind {
	switch h.Shape(id) {
	case Scalar:
		return [...]value.Kind{value.KindModel, value.KindBool, value.KindInt, value.KindString}[id>>kindShift]
	case Set:
		return value.KindSet
	case LargeInt:
		return value.KindInt
	default:
		return value.KindFunc
	}
}

func (h *Heap) orderNodes(a, b ID) int {
	h.Work += 6
	shapeA, shapeB := h.Shape(a), h.Shape(b)
	if shapeA == LargeInt || shapeB == LargeInt || (shapeA == Set) != (shapeB == Set) {
		return h.orderKinds(a, b)
	}
	itemsA, itemsB := h.Items(a), h.Items(b)
	if len(itemsA) != len(itemsB) {
		return cmp.Compare(len(itemsA), len(itemsB))
	}
	if h.Keys(a) != h.Keys(b) {
		for i := range itemsA {
			if order := h.order(h.Key(a, i), h.Key(b, i)); order != 0 {
				return order
			}
		}
	}
	for i, item := range itemsA {
		if item != itemsB[i] {
			if order := h.order(item, itemsB[i]); order != 0 {
				return order
			}
		}
	}
	return 0
}

// PlainlyDiffer reports whether two different IDs are scalars that can be compared, and so are unequal values.
func PlainlyDiffer(a, b ID) bool {
	return (a^b)>>kindShift == 0 && a < nodeBase && (a >= boolBase || (a^b)&0xff == 0)
}

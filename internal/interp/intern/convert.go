package intern

import (
	"github.com/fathom/fathom/internal/interp/arena"
	"github.com/fathom/fathom/internal/tla/value"
)

const conversionBits = 11

// A conversion is a cached pair of a value and its ID. The caches also keep the sharing inside a value.
type conversion struct {
	value value.Value
	id    ID
}

// Import is the ID of a plain value. It is never temporary.
func (h *Heap) Import(v value.Value) ID {
	switch v := v.(type) {
	case value.Int:
		return h.anyInt(int64(v))
	case value.Bool:
		return Bool(bool(v))
	}
	cached := &h.imports[v.Hash()>>(64-conversionBits)]
	if cached.value != v {
		id := h.importNew(v)
		*cached = conversion{v, id}
	}
	return cached.id
}

func (h *Heap) importNew(v value.Value) ID {
	switch v := v.(type) {
	case *value.String:
		return h.name(v, stringBase, v.Rank())
	case *value.Model:
		return h.name(v, modelBase, (v.Rank()+1)<<8|int(v.Type()))
	case *value.Set:
		return h.importNode(Set, None, v.Elements())
	}
	f := v.(*value.Func)
	if f.IsSequence() {
		return h.importNode(Tuple, None, f.Values())
	}
	return h.importNode(Function, h.Import(f.Domain()), f.Values())
}

func (h *Heap) name(v value.Value, base ID, number int) ID {
	if number >= 1<<kindShift {
		panic(Full{arena.ErrFull})
	}
	h.table.scalars.LoadOrStore(base+ID(number), v)
	return base + ID(number)
}

func (h *Heap) importNode(shape Shape, domain ID, parts []value.Value) ID {
	start := len(h.Stack)
	for _, part := range parts {
		id := h.Import(part)
		h.Stack = append(h.Stack, id)
	}
	id := h.Share(shape, domain, h.Stack[start:])
	h.Stack = h.Stack[:start]
	return id
}

// Export is the inverse of Import.
func (h *Heap) Export(id ID) value.Value {
	switch id = h.Keep(id); {
	case id == True, id == False:
		return value.Bool(id == True)
	case h.IsInt(id):
		return value.Int(h.Int(id))
	}
	cached := &h.exports[uint32(id)*0x9e3779b1>>(32-conversionBits)]
	if cached.id != id {
		v := h.exportNew(id)
		*cached = conversion{v, id}
		h.imports[v.Hash()>>(64-conversionBits)] = *cached
	}
	return cached.value
}

func (h *Heap) exportNew(id ID) value.Value {
	if !id.IsNode() {
		v, _ := h.table.scalars.Load(id)
		return v.(value.Value)
	}
	parts := h.ExportAll(h.Items(id))
	switch h.Shape(id) {
	case Set:
		return value.SortedSet(parts)
	case Tuple:
		return value.NewTuple(parts...)
	default:
		return value.NewFunc(h.Export(h.Keys(id)).(*value.Set), parts)
	}
}

// ExportAll exports each of some values. It keeps nil.
func (h *Heap) ExportAll(ids []ID) []value.Value {
	if ids == nil {
		return nil
	}
	values := make([]value.Value, len(ids))
	for i, id := range ids {
		values[i] = h.Export(id)
	}
	return values
}

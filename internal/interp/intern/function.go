package intern

import "slices"

// IsFunction reports whether the value is a function, a record or a sequence.
func (h *Heap) IsFunction(id ID) bool { return h.Shape(id)&^1 == Tuple }

// Values lists the values of a function, in the order of its keys.
func (h *Heap) Values(f ID) []ID {
	if !h.IsFunction(f) {
		panic(Abort{})
	}
	return h.Items(f)
}

// Sequence lists the values of a sequence.
func (h *Heap) Sequence(s ID) []ID {
	if h.Shape(s) != Tuple {
		panic(Abort{})
	}
	return h.Items(s)
}

// Key is the i-th least element of a function's domain, from 0.
func (h *Heap) Key(f ID, i int) ID {
	if domain := h.Keys(f); domain != None {
		return h.Items(domain)[i]
	}
	return SmallInt(i + 1)
}

// Domain is DOMAIN f.
func (h *Heap) Domain(f ID) ID {
	if h.Shape(f) == Function {
		return h.Keys(f)
	}
	return h.Interval(1, int64(len(h.Sequence(f))))
}

// Index is the position of key in the domain of f. It is -1 if there is none, or if f is no function.
func (h *Heap) Index(f, key ID) int {
	if f < nodeBase {
		return -1
	}
	head := h.head(f)
	if head[1] == None {
		if i := key - SmallInt(1); i < head[0]>>shapeBits && head[0]&(1<<shapeBits-1) == ID(Tuple) {
			return int(i)
		}
		return -1
	}
	keys := h.Items(head[1])
	if key = h.Keep(key); len(keys) <= shortSet {
		return slices.Index(keys, key)
	}
	if i, found := slices.BinarySearchFunc(keys, key, h.order); found {
		return i
	}
	return -1
}

// Lookup is f[key], or None where that is an error.
func (h *Heap) Lookup(f, key ID) ID {
	if f >= nodeBase && h.Keys(f) != None {
		// Model values mostly have consecutive ranks.
		if keys := h.Items(h.Keys(f)); len(keys) > 0 {
			if i := int((key - keys[0]) >> 8); i < len(keys) && keys[i] == key {
				return h.Items(f)[i]
			}
		}
	}
	if i := h.Index(f, key); i >= 0 {
		return h.Items(f)[i]
	}
	return None
}

// Field is Lookup for a name that is mostly found where it was found last.
func (h *Heap) Field(f, name ID, position *ID) ID {
	if f >= nodeBase && h.Keys(f) != None {
		if keys, i := h.Items(h.Keys(f)), int(*position); i < len(keys) && keys[i] == name {
			return h.Items(f)[i]
		}
	}
	i := h.Index(f, name)
	if i < 0 {
		return None
	}
	*position = ID(i)
	return h.Items(f)[i]
}

// With is a function with its i-th value replaced.
func (h *Heap) With(f ID, i int, v ID) ID {
	old := h.Items(f)
	if old[i] == v {
		return f
	}
	id, items := h.Allocate(h.Shape(f), h.Keys(f), len(old))
	copy(items, old)
	items[i] = v
	return id
}

// PopFunction maps the elements of a set to the values on the Stack from start on.
func (h *Heap) PopFunction(domain ID, start int) ID {
	keys := h.Items(domain)
	if n := len(keys); n == 0 || keys[0] == SmallInt(1) && keys[n-1] == SmallInt(n) {
		return h.Pop(Tuple, None, start)
	}
	return h.Pop(Function, domain, start)
}

// Merge is f @@ g.
func (h *Heap) Merge(f, g ID) ID {
	domainF, domainG := h.Domain(f), h.Domain(g)
	domain := h.Union(domainF, domainG)
	keys, keysF, keysG := h.Items(domain), h.Items(domainF), h.Items(domainG)
	if len(keys) == len(keysF) {
		return f
	}
	start, valuesF, valuesG, inF, inG := len(h.Stack), h.Items(f), h.Items(g), 0, 0
	for _, key := range keys {
		var v ID
		if inG < len(keysG) && keysG[inG] == key {
			v, inG = valuesG[inG], inG+1
		}
		if inF < len(keysF) && keysF[inF] == key {
			v, inF = valuesF[inF], inF+1
		}
		h.Stack = append(h.Stack, v)
	}
	return h.PopFunction(domain, start)
}

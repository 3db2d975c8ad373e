package reduce

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// join stands for the values of both. Either may be nil.
func (l *lattice) join(a, b *shape) *shape {
	switch {
	case a == b || b == nil:
		return a
	case a == nil || a == l.none:
		return b
	}
	joined := l.joins[[2]*shape{a, b}]
	if joined == nil {
		joined = l.intern(shape{kinds: a.kinds | b.kinds, types: a.types | b.types, classes: a.classes | b.classes,
			element: l.join(a.element, b.element), key: l.join(a.key, b.key), value: l.join(a.value, b.value), rows: l.joinRows(a.rows, b.rows)})
		l.joins[[2]*shape{a, b}] = joined
	}
	return joined
}

func (l *lattice) joinRows(a, b []*row) []*row {
	rows := slices.Clone(a)
	for _, r := range b {
		at, found := slices.BinarySearchFunc(rows, r, func(p, q *row) int { return value.Compare(p.domain, q.domain) })
		if !found {
			rows = slices.Insert(rows, at, r)
		}
		if rows[at] == r {
			continue
		}
		fields := make([]*shape, len(r.fields))
		for i, field := range r.fields {
			fields[i] = l.join(field, rows[at].fields[i])
		}
		rows[at] = &row{domain: r.domain, fields: fields}
	}
	return rows
}

func (l *lattice) joinAll(shapes []*shape) *shape {
	all := l.none
	for _, s := range shapes {
		all = l.join(all, s)
	}
	return all
}

func (l *lattice) elements(s *shape) *shape { return l.join(l.none, s.element) }

func (l *lattice) keys(s *shape) *shape {
	keys := l.join(l.none, s.key)
	for _, r := range s.rows {
		keys = l.join(keys, l.rowKeys(r))
	}
	return keys
}

func (l *lattice) rowKeys(r *row) *shape {
	switch {
	case r.isRecord():
		return l.atom(text)
	case len(r.fields) > 0:
		return l.atom(smallInteger)
	}
	return l.none
}

// at is the shape of a function's values at a key, or at any key if that is nil.
func (l *lattice) at(s *shape, key value.Value) *shape {
	found := l.join(l.none, s.value)
	for _, r := range s.rows {
		if key == nil {
			found = l.join(found, l.joinAll(r.fields))
		} else if i, has := r.domain.Index(key); has {
			found = l.join(found, r.fields[i])
		}
	}
	return found
}

// replace adds a shape to those at the end of a path, in which nil stands for any key.
func (l *lattice) replace(s *shape, path []value.Value, with *shape) *shape {
	if len(path) == 0 {
		return l.join(s, with)
	}
	changed := *s
	if s.value != nil {
		changed.value = l.replace(s.value, path[1:], with)
	}
	changed.rows = slices.Clone(s.rows)
	for i, r := range s.rows {
		fields := slices.Clone(r.fields)
		for j, key := range r.domain.Elements() {
			if path[0] == nil || value.Equal(path[0], key) {
				fields[j] = l.replace(fields[j], path[1:], with)
			}
		}
		if r.isRecord() {
			l.rowOf(r.domain, fields)
		} else {
			changed.rows[i] = &row{domain: r.domain, fields: fields}
		}
	}
	return l.intern(changed)
}

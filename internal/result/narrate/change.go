package narrate

import (
	"slices"

	"github.com/fathom/fathom/internal/tla/value"
)

// comfortableWidth is the length past which a function is shown one argument at a time.
const comfortableWidth = 88

// Change is one difference between two states. An added element has no Before, and a removed one no After.
type Change struct {
	Path          string
	Before, After string
}

// Assignment is a variable, a part of one, or a bound name, with its value.
type Assignment struct{ Path, Value string }

// changes lists the smallest parts in which two values differ.
func changes(path string, before, after value.Value) []Change {
	if before == nil || after == nil || value.Equal(before, after) {
		return nil
	}
	switch before := before.(type) {
	case *value.Set:
		if after, ok := after.(*value.Set); ok {
			return setChanges(path, before, after)
		}
	case *value.Func:
		if after, ok := after.(*value.Func); ok && comparableByKey(before, after) {
			return functionChanges(path, before, after)
		}
	}
	return []Change{{Path: path, Before: before.String(), After: after.String()}}
}

func setChanges(path string, before, after *value.Set) []Change {
	var found []Change
	for _, element := range before.Elements() {
		if !after.Has(element) {
			found = append(found, Change{Path: path, Before: element.String()})
		}
	}
	for _, element := range after.Elements() {
		if !before.Has(element) {
			found = append(found, Change{Path: path, After: element.String()})
		}
	}
	return found
}

// comparableByKey is false where one key no longer means the same thing on both sides, as in a
// queue that has moved up, or where the whole is short enough to be clearer than its parts.
func comparableByKey(before, after *value.Func) bool {
	if value.Equal(before.Domain(), after.Domain()) {
		return true
	}
	if len(before.String())+len(after.String()) <= comfortableWidth {
		return false
	}
	if !before.IsSequence() || !after.IsSequence() {
		return true
	}
	shared := min(before.Len(), after.Len())
	return slices.EqualFunc(before.Values()[:shared], after.Values()[:shared], value.Equal)
}

func functionChanges(path string, before, after *value.Func) []Change {
	var found []Change
	for i, old := range before.Values() {
		at := subscript(path, before.Key(i))
		if now, kept := after.Get(before.Key(i)); kept {
			found = append(found, changes(at, old, now)...)
		} else {
			found = append(found, Change{Path: at, Before: old.String()})
		}
	}
	for i, now := range after.Values() {
		if _, existed := before.Get(after.Key(i)); !existed {
			found = append(found, Change{Path: subscript(path, after.Key(i)), After: now.String()})
		}
	}
	return found
}

// assignments takes a long function apart, down to its records of short fields, which read best whole.
func assignments(path string, v value.Value) []Assignment {
	if v == nil {
		return nil
	}
	text := v.String()
	f, isFunction := v.(*value.Func)
	if !isFunction || f.Len() == 0 || len(path)+len(text) <= comfortableWidth || isPlainRecord(f) {
		return []Assignment{{Path: path, Value: text}}
	}
	var parts []Assignment
	for i, part := range f.Values() {
		parts = append(parts, assignments(subscript(path, f.Key(i)), part)...)
	}
	return parts
}

func isPlainRecord(f *value.Func) bool {
	isLong := func(v value.Value) bool { return len(v.String()) > comfortableWidth }
	isSimple := func(v value.Value) bool { return v.Kind() != value.KindFunc }
	return f.IsRecord() && slices.ContainsFunc(f.Values(), isSimple) && !slices.ContainsFunc(f.Values(), isLong)
}

func subscript(path string, key value.Value) string {
	if name, ok := value.FieldName(key); ok {
		return path + "." + name
	}
	return path + "[" + key.String() + "]"
}

package narrate

import (
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/value"
)

// maxWidth is the length past which a function is shown one argument at a time.
const maxWidth = 88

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
		if after, ok := after.(*value.Func); ok {
			if found := partialChanges(path, before, after); found != nil {
				return found
			}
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

// partialChanges is nil where the whole is short enough to be clearer than its parts.
func partialChanges(path string, before, after *value.Func) []Change {
	var byKey []Change
	if value.Equal(before.Domain(), after.Domain()) {
		if byKey = functionChanges(path, before, after); !before.IsSequence() || len(byKey) <= 2 {
			return byKey
		}
	}
	if len(before.String())+len(after.String()) <= maxWidth {
		return byKey
	}
	if !before.IsSequence() || !after.IsSequence() {
		return functionChanges(path, before, after)
	}
	// In a queue that has moved up, one index no longer means the same thing on both sides.
	edits := sequenceChanges(path, before.Values(), after.Values())
	if byKey != nil && len(edits) >= countDiffering(before, after) {
		return byKey
	}
	return edits
}

func countDiffering(before, after *value.Func) (count int) {
	for i, v := range before.Values() {
		if !value.Equal(v, after.Values()[i]) {
			count++
		}
	}
	return count
}

// sequenceChanges lists the removed elements under their old indexes, and the added ones under their new.
func sequenceChanges(path string, before, after []value.Value) []Change {
	// surplus counts how much more often a value occurs in the rest of before than in the rest of after.
	surplus := map[uint64]int{}
	for _, v := range before {
		surplus[v.Hash()]++
	}
	for _, v := range after {
		surplus[v.Hash()]--
	}
	var found []Change
	for i, j := 0, 0; i < len(before) || j < len(after); {
		both := i < len(before) && j < len(after)
		switch {
		case both && value.Equal(before[i], after[j]):
			i, j = i+1, j+1
		case j == len(after), both && (surplus[before[i].Hash()] > 0 || i+1 < len(before) && value.Equal(before[i+1], after[j])):
			found = append(found, Change{Path: subscript(path, value.Int(i+1)), Before: before[i].String()})
			surplus[before[i].Hash()]--
			i++
		default:
			found = append(found, Change{Path: subscript(path, value.Int(j+1)), After: after[j].String()})
			surplus[after[j].Hash()]++
			j++
		}
	}
	return found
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
	if !isFunction || f.Len() == 0 || len(path)+len(text) <= maxWidth || isPlainRecord(f) {
		return []Assignment{{Path: path, Value: text}}
	}
	var parts []Assignment
	for i, part := range f.Values() {
		parts = append(parts, assignments(subscript(path, f.Key(i)), part)...)
	}
	return parts
}

func isPlainRecord(f *value.Func) bool {
	isLong := func(v value.Value) bool { return len(v.String()) > maxWidth }
	isSimple := func(v value.Value) bool { return v.Kind() != value.KindFunc }
	return f.IsRecord() && slices.ContainsFunc(f.Values(), isSimple) && !slices.ContainsFunc(f.Values(), isLong)
}

func subscript(path string, key value.Value) string {
	if name, ok := value.FieldName(key); ok {
		return strings.TrimPrefix(path+"."+name, ".")
	}
	return path + "[" + key.String() + "]"
}

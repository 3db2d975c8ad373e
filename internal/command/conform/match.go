package conform

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/internal/tla/datafile"
	"github.com/fathom/fathom/internal/tla/value"
)

// A difference is the innermost place at which a value is not what the log says.
type difference struct {
	// path lists the subscripts, from the innermost out.
	path   []value.Value
	logged any
	actual value.Value
}

// differ compares a logged value with one of the spec, and returns nil if they agree. JSON cannot tell
// a set from a sequence, or a string from a model value, so the spec's value decides.
func differ(logged any, actual value.Value) *difference {
	agrees := false
	switch logged := logged.(type) {
	case nil:
		sized, ok := actual.(interface{ Len() int })
		agrees = ok && sized.Len() == 0 || isName(actual) && slices.Contains([]string{"nil", "null", "none"}, strings.ToLower(datafile.Key(actual)))
	case string:
		agrees = isName(actual) && datafile.Key(actual) == logged
	case []any:
		if f, ok := actual.(*value.Func); ok && f.Len() == len(logged) && isArray(f) {
			return differByIndex(logged, f)
		}
		set, ok := actual.(*value.Set)
		agrees = ok && covers(logged, set.Elements())
	case map[string]any:
		if plain, ok := fromITF(logged); ok {
			return differ(plain, actual)
		}
		if f, ok := actual.(*value.Func); ok {
			return differByKey(logged, f)
		}
	default:
		agrees = unambiguous(logged) == actual
	}
	if agrees {
		return nil
	}
	return &difference{logged: logged, actual: actual}
}

func isName(v value.Value) bool { return v.Kind() == value.KindString || v.Kind() == value.KindModel }

// isArray reports whether a function's arguments count from 1, or from 0 as those of a program do.
func isArray(f *value.Func) bool {
	return f.IsSequence() || f.Key(0) == value.Int(0) && f.Key(f.Len()-1) == value.Int(f.Len()-1)
}

// fromITF unwraps the forms in which ITF writes sets, tuples and integers.
func fromITF(logged map[string]any) (plain any, ok bool) {
	if digits, ok := logged["#bigint"].(string); ok {
		return json.Number(digits), true
	}
	if plain, ok = logged["#set"]; !ok {
		plain, ok = logged["#tup"]
	}
	return plain, ok
}

func (d *difference) under(key value.Value) *difference {
	d.path = append(d.path, key)
	return d
}

func differByIndex(logged []any, f *value.Func) *difference {
	for i, element := range logged {
		if d := differ(element, f.Values()[i]); d != nil {
			return d.under(f.Key(i))
		}
	}
	return nil
}

// differByKey compares the fields or arguments that the log gives, and no others.
func differByKey(logged map[string]any, f *value.Func) *difference {
	if pairs, ok := logged["#map"].([]any); ok {
		graph := make([]value.Value, f.Len())
		for i, v := range f.Values() {
			graph[i] = value.NewTuple(f.Key(i), v)
		}
		if covers(pairs, graph) {
			return nil
		}
		return &difference{logged: logged, actual: f}
	}
	for _, key := range slices.Sorted(maps.Keys(logged)) {
		i := indexOf(key, f)
		if i < 0 {
			return &difference{logged: logged, actual: f}
		}
		if d := differ(logged[key], f.Values()[i]); d != nil {
			return d.under(f.Key(i))
		}
	}
	return nil
}

func indexOf(key string, f *value.Func) int {
	if n, err := strconv.Atoi(key); err == nil {
		if i, found := f.Index(value.Int(n)); found {
			return i
		}
	}
	for i := range f.Len() {
		if datafile.Key(f.Key(i)) == key {
			return i
		}
	}
	return -1
}

// covers reports whether a list describes a set: each entry fits some member, and each member has an
// entry of its own. Entries that give only some fields can fit several, so this is a bipartite matching.
func covers(entries []any, members []value.Value) bool {
	if len(entries) < len(members) {
		return false
	}
	m := matching{entries: entries, members: members, owner: make([]int, len(entries)), tried: make([]int, len(entries))}
	for member := range members {
		if !m.augment(member, member+1) {
			return false
		}
	}
	for i, entry := range entries {
		if m.owner[i] == 0 && !slices.ContainsFunc(members, func(member value.Value) bool { return differ(entry, member) == nil }) {
			return false
		}
	}
	return true
}

type matching struct {
	entries []any
	members []value.Value
	// For each entry, owner is its member and tried the last round that considered it. Both count from 1.
	owner, tried []int
}

// augment starts at the member's own position, so that a list in the set's order takes linear time.
func (m *matching) augment(member, round int) bool {
	for offset := range m.entries {
		i := (member + offset) % len(m.entries)
		if m.tried[i] == round || differ(m.entries[i], m.members[member]) != nil {
			continue
		}
		if m.tried[i] = round; m.owner[i] == 0 || m.augment(m.owner[i]-1, round) {
			m.owner[i] = member + 1
			return true
		}
	}
	return false
}

// differInArguments takes a list, or one argument alone.
func differInArguments(logged any, args []value.Value) bool {
	return differ(logged, value.NewTuple(args...)) != nil && (len(args) != 1 || differ(logged, args[0]) != nil)
}

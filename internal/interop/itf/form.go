package itf

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/value"
)

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// notation is one of the ways in which ITF writes a function.
type notation uint8

const (
	asSequence notation = iota
	asTuple
	asRecord
	asVariant
	asMap
)

// form says how to write all the values that occur in one place, such as a variable or a field of
// it. TLA+ does not tell a sequence from a map or a record, but the readers of ITF do, so the
// notation is chosen from all of those values together.
type form struct {
	// typeName is in Apalache's syntax. It is empty if the values have no common type, or do not show it.
	typeName string
	// member is the form of the members of sets.
	member *form

	notation notation
	// element is the form of the values of a sequence or a map, and key that of a map's keys.
	key, element *form
	items        []*form
	// fields goes by the field of a record, or by the tag of a variant.
	fields map[string]*form
}

func formOf(values []value.Value) *form {
	f, types := &form{}, map[string]bool{}
	var sets bool
	var members []value.Value
	var functions []*value.Func
	for _, v := range values {
		switch v := v.(type) {
		case value.Bool:
			types["Bool"] = true
		case value.Int:
			types["Int"] = true
		case *value.String, *value.Model:
			types["Str"] = true
		case *value.Set:
			sets, members = true, append(members, v.Elements()...)
		case *value.Func:
			functions = append(functions, v)
		default:
			types[""] = true
		}
	}
	if sets {
		f.member = formOf(members)
		types[joinTypes("Set(", "", ")", f.member)] = true
	}
	if functions != nil {
		types[f.chooseNotation(functions)] = true
	}
	if len(types) == 1 {
		f.typeName = slices.Collect(maps.Keys(types))[0]
	}
	return f
}

// chooseNotation returns the type of the functions.
func (f *form) chooseNotation(functions []*value.Func) string {
	switch {
	case all(functions, isVariant):
		return f.variants(functions)
	case all(functions, isRecord):
		return f.records(functions)
	case areTuples(functions):
		f.notation = asTuple
		for i := range functions[0].Len() {
			f.items = append(f.items, formOf(column(functions, i)))
		}
		return joinTypes("<<", ", ", ">>", f.items...)
	}
	var keys, elements []value.Value
	for _, function := range functions {
		elements = append(elements, function.Values()...)
	}
	if f.element = formOf(elements); all(functions, (*value.Func).IsSequence) {
		return joinTypes("Seq(", "", ")", f.element)
	}
	for _, function := range functions {
		keys = append(keys, function.Domain().Elements()...)
	}
	f.notation, f.key = asMap, formOf(keys)
	return joinTypes("(", " -> ", ")", f.key, f.element)
}

func (f *form) records(records []*value.Func) string {
	byField := map[string][]value.Value{}
	for _, record := range records {
		for i, v := range record.Values() {
			name, _ := value.FieldName(record.Key(i))
			byField[name] = append(byField[name], v)
		}
	}
	f.notation = asRecord
	fields := f.setFields(byField, ": ", "")
	if !all(records, func(record *value.Func) bool { return record.Len() == len(byField) }) {
		return ""
	}
	return joinTypes("{ ", ", ", " }", fields...)
}

func (f *form) variants(variants []*value.Func) string {
	byTag := map[string][]value.Value{}
	for _, variant := range variants {
		tag, payload := variantParts(variant)
		byTag[tag] = append(byTag[tag], payload)
	}
	f.notation = asVariant
	return joinTypes("", " | ", "", f.setFields(byTag, "(", ")")...)
}

// setFields returns, in the order of the names, forms whose types are labelled with them.
func (f *form) setFields(byName map[string][]value.Value, opening, closing string) (labelled []*form) {
	f.fields = map[string]*form{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		f.fields[name] = formOf(byName[name])
		labelled = append(labelled, &form{})
		if identifier.MatchString(name) {
			labelled[len(labelled)-1].typeName = joinTypes(name+opening, "", closing, f.fields[name])
		}
	}
	return labelled
}

// joinTypes is empty if the type of any part is.
func joinTypes(opening, separator, closing string, parts ...*form) string {
	names := make([]string, len(parts))
	for i, part := range parts {
		if names[i] = part.typeName; names[i] == "" {
			return ""
		}
	}
	return opening + strings.Join(names, separator) + closing
}

// isRecord is false if a reader would take a field for one of the format's own tags.
func isRecord(f *value.Func) bool {
	return f.IsRecord() && all(f.Domain().Elements(), func(key value.Value) bool {
		name, _ := value.FieldName(key)
		return !strings.HasPrefix(name, "#")
	})
}

func isVariant(f *value.Func) bool {
	tag, payload := variantParts(f)
	return f.Len() == 2 && tag != "" && payload != nil
}

func variantParts(f *value.Func) (tag string, payload value.Value) {
	for i := range min(f.Len(), 2) {
		switch name, _ := value.FieldName(f.Key(i)); name {
		case "tag":
			tag, _ = value.FieldName(f.Values()[i])
		case "value":
			payload = f.Values()[i]
		}
	}
	return tag, payload
}

// areTuples holds for sequences of one length, whose items keep their kind in each position but differ between positions.
func areTuples(functions []*value.Func) bool {
	first := functions[0].Values()
	sameKind := func(a, b value.Value) bool { return writtenKind(a) == writtenKind(b) }
	return all(functions, func(f *value.Func) bool { return f.IsSequence() && slices.EqualFunc(f.Values(), first, sameKind) }) &&
		!all(first, func(item value.Value) bool { return sameKind(item, first[0]) })
}

func writtenKind(v value.Value) value.Kind {
	if v.Kind() == value.KindModel {
		return value.KindString
	}
	return v.Kind()
}

func column(functions []*value.Func, i int) []value.Value {
	values := make([]value.Value, len(functions))
	for row, function := range functions {
		values[row] = function.Values()[i]
	}
	return values
}

func all[T value.Value](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

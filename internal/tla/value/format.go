package value

import (
	"strconv"
	"strings"
	"unicode"
)

func (b Bool) String() string {
	if b {
		return "TRUE"
	}
	return "FALSE"
}

func (i Int) String() string { return strconv.FormatInt(int64(i), 10) }

func (s *String) String() string {
	escapes := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\f", `\f`)
	return `"` + escapes.Replace(s.Text) + `"`
}

func (m *Model) String() string { return m.Name }

func (s *Set) String() string { return "{" + Join(s.elements) + "}" }

func (f *Func) String() string {
	if f.IsSequence() {
		return "<<" + Join(f.values) + ">>"
	}
	parts := make([]string, f.Len())
	for i, v := range f.values {
		name, ok := FieldName(f.Key(i))
		if !ok {
			return f.graph()
		}
		parts[i] = name + " |-> " + v.String()
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (f *Func) graph() string {
	parts := make([]string, f.Len())
	for i, v := range f.values {
		parts[i] = f.Key(i).String() + " :> " + v.String()
	}
	return "(" + strings.Join(parts, " @@ ") + ")"
}

// Join writes values with commas between them.
func Join(values []Value) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = v.String()
	}
	return strings.Join(parts, ", ")
}

// FieldName returns the text of a key that can be written after a dot.
func FieldName(key Value) (string, bool) {
	s, ok := key.(*String)
	if !ok {
		return "", false
	}
	isLetter := func(r rune) bool { return r < unicode.MaxASCII && unicode.IsLetter(r) }
	isForeign := func(r rune) bool { return !isLetter(r) && r != '_' && (r < '0' || r > '9') }
	return s.Text, strings.ContainsFunc(s.Text, isLetter) && !strings.ContainsFunc(s.Text, isForeign)
}

package invariant

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// text is the type as a set. Bound gives a name for a bound variable.
func (s *valueType) text(bound func() string) string {
	var parts []string
	for _, d := range s.allDomains() {
		parts = append(parts, d.text)
	}
	if s.members != nil {
		parts = append(parts, "SUBSET "+operand(s.members.text(bound)))
	}
	for _, r := range s.records {
		parts = append(parts, r.text(bound))
	}
	if s.function != nil {
		parts = append(parts, s.function.text(bound))
	}
	if slices.Equal(s.constants, []string{"FALSE", "TRUE"}) {
		parts = append(parts, "BOOLEAN")
	} else if len(s.constants) > 0 || len(parts) == 0 {
		parts = append(parts, "{"+strings.Join(s.constants, ", ")+"}")
	}
	if len(parts) == 1 {
		return parts[0]
	}
	for i, part := range parts {
		parts[i] = operand(part)
	}
	return strings.Join(parts, ` \cup `)
}

// operand puts an expression in parentheses, unless it is a name or all in one pair of brackets.
func operand(text string) string {
	depth := 0
	for _, r := range text {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case depth == 0 && (r == ' ' || r == '.'):
			return "(" + text + ")"
		}
	}
	return text
}

func (r record) text(bound func() string) string {
	parts := make([]string, len(r.fields))
	for i, field := range r.fields {
		if r.names == nil {
			parts[i] = operand(field.text(bound))
		} else {
			parts[i] = r.names[i] + " : " + field.text(bound)
		}
	}
	if r.names == nil {
		return strings.Join(parts, ` \X `)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (f *function) text(bound func() string) string {
	entries := f.entries.text(bound)
	switch {
	case f.total:
		return fmt.Sprintf("[%s -> %s]", f.keys.text(bound), entries)
	case f.lengths != nil:
		return fmt.Sprintf(`UNION {[1..%s -> %s] : %[1]s \in %[3]s}`, bound(), entries, f.lengths.text)
	}
	return fmt.Sprintf(`UNION {[%s -> %s] : %[1]s \in SUBSET %[3]s}`, bound(), entries, operand(f.keys.text(bound)))
}

// text writes the family as an implication whose premises are the true literals, unless that leaves no conclusion.
func (f *family) text() string {
	names, prefix := f.prefix()
	var premises, conclusions []string
	var lastNegated string
	for _, l := range f.literals {
		t := f.finder.templates[l.template]
		args := make([]string, len(t.holes))
		for k := range args {
			if arg := l.args[k]; arg < 0 {
				args[k] = names[^arg]
			} else {
				args[k] = f.finder.values.value(arg).String()
			}
		}
		if l.value {
			premises, lastNegated = append(premises, t.texts[1](args)), t.texts[0](args)
		} else {
			conclusions = append(conclusions, t.texts[1](args))
		}
	}
	for _, r := range f.relations {
		premises = append(premises, names[r.left]+" "+r.operator+" "+names[r.right])
		lastNegated = names[r.left] + map[string]string{"#": " = ", "<": " >= ", "<=": " > "}[r.operator] + names[r.right]
	}
	if len(conclusions) == 0 {
		premises, conclusions = premises[:len(premises)-1], []string{lastNegated}
	}
	return prefix + implication(premises, conclusions)
}

func implication(premises, conclusions []string) string {
	conclusion := cmp.Or(strings.Join(conclusions, ` \/ `), "FALSE")
	if len(premises) == 0 {
		return conclusion
	}
	return strings.Join(premises, ` /\ `) + " => " + conclusion
}

// prefix names each variable after its domain, and writes the quantifier.
func (f *family) prefix() (names []string, text string) {
	namer := f.finder.names.local()
	var domains, bounds []string
	for _, d := range f.variables {
		stem := "i"
		if first := rune(d.text[0]); d.set != nil && unicode.IsLetter(first) {
			stem = string(unicode.ToLower(first))
		}
		names = append(names, namer.fresh(stem))
		if at := slices.Index(domains, d.text); at >= 0 {
			bounds[at] += ", " + names[len(names)-1]
		} else {
			domains, bounds = append(domains, d.text), append(bounds, names[len(names)-1])
		}
	}
	if len(names) == 0 {
		return nil, ""
	}
	for i, d := range domains {
		bounds[i] += ` \in ` + d
	}
	return names, `\A ` + strings.Join(bounds, ", ") + " : "
}

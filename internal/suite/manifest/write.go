package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/tla/source"
)

// Preamble begins a new file.
func Preamble() string {
	return fmt.Sprintf("# Run these models with `fathom suite`, and record new results with `fathom suite --update`.\nformat = %d\n", Format)
}

// Table is the text of a model's table, with the keys that `suite --init` fills in.
func (m Model) Table() string {
	lines := []string{"[[model]]", pair("name", m.Name), pair("spec", m.Spec), pair("config", m.Config), pair("command", m.Command)}
	if m.Depth != check.DefaultDepth {
		lines = append(lines, fmt.Sprintf("depth = %d", m.Depth))
	}
	if m.TrustConfig {
		lines = append(lines, "trust_config = true")
	}
	for _, entry := range m.record() {
		lines = append(lines, entry.line)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n") + "\n"
}

// recorded is one key of a result. Its line is empty if the result does not have that key.
type recorded struct{ key, line string }

func (m Model) record() []recorded {
	warnings := recorded{key: "warnings"}
	if len(m.Warnings) > 0 {
		var codes []string
		for _, code := range m.Warnings {
			codes = append(codes, quote(code))
		}
		warnings.line = "warnings = [" + strings.Join(codes, ", ") + "]"
	}
	return []recorded{
		{"expect", pair("expect", string(m.Expected.Outcome))},
		{"property", pair("property", m.Expected.Property)},
		{"last_action", pair("last_action", m.Expected.LastAction)},
		warnings,
	}
}

type edit struct {
	start, end int
	text       string
}

// Updated returns the manifest's text with the Expected and Warnings of these models of its own
// written in. Every other byte stays as it is.
func (f *Manifest) Updated(models []Model) string {
	var edits []edit
	for _, m := range models {
		edits = append(edits, m.edits()...)
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var text strings.Builder
	done := 0
	for _, e := range edits {
		text.WriteString(f.File.Text[done:max(e.start, done)] + e.text)
		done = e.end
	}
	return text.String() + f.File.Text[done:]
}

func (m Model) edits() []edit {
	var edits []edit
	var previous source.Span // a new key goes under the one before it; expect is always there
	for _, entry := range m.record() {
		old, exists := find(m.settings, entry.key)
		switch {
		case exists && entry.line == "":
			edits = append(edits, removal(old.span))
		case exists:
			edits, previous = append(edits, edit{old.span.Start, old.span.End, entry.line}), old.span
		case entry.line != "":
			edits = append(edits, insertion(previous, entry.line))
		}
	}
	return edits
}

// removal takes the line with it, unless that has a comment.
func removal(span source.Span) edit {
	indent, rest, newline := around(span)
	if comment := strings.TrimLeft(rest, " \t"); comment != "" {
		return edit{start: span.Start, end: span.End + len(rest) - len(comment)}
	}
	return edit{start: span.Start - len(indent) - len(newline), end: span.End + len(rest)}
}

func insertion(above source.Span, line string) edit {
	indent, rest, newline := around(above)
	return edit{above.End + len(rest), above.End + len(rest), newline + indent + line}
}

// around returns what stands before and after a setting on its lines, and the line ending above it.
func around(span source.Span) (indent, rest, newline string) {
	before := span.File.Text[:span.Start]
	indent, newline = before[strings.LastIndex(before, "\n")+1:], "\n"
	if strings.HasSuffix(before, "\r\n"+indent) {
		newline = "\r\n"
	}
	rest, _, _ = strings.Cut(span.File.Text[span.End:], "\n")
	return indent, strings.TrimSuffix(rest, "\r"), newline
}

func pair(key, text string) string {
	if text == "" {
		return ""
	}
	return key + " = " + quote(text)
}

// quote writes a TOML basic string, whose escapes are not quite Go's.
func quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

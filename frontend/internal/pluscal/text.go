package pluscal

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

// word is a token of an expression, or a stretch of generated text, at its place in a text.
type word struct {
	text         string
	line, column int
	origin       source.Span
	kind         scan.Kind
	// implicit marks a use of the stack that a call or return adds, and that so belongs to the running process.
	implicit bool
}

func (w word) end() int { return w.column + utf8.RuneCountInString(w.text) }

// text is TLA+ laid out in two dimensions, since columns decide what belongs to a bullet. Its first
// line and its leftmost column are 0. Nothing changes a text once it is made.
type text []word

func plain(s string) text { return text{{text: s}} }

func (n name) asText() text { return text{{text: n.text, kind: scan.Identifier, origin: n.span}} }

// layOut keeps the relative places of tokens.
func layOut(file *source.File, tokens []scan.Token) text {
	t, line := make(text, len(tokens)), 0
	for i, token := range tokens {
		if i > 0 {
			gap := file.Text[tokens[i-1].End:token.Start]
			line += max(strings.Count(gap, "\n"), strings.Count(gap, "\r"))
		}
		origin := source.Span{File: file, Start: token.Start, End: token.End}
		t[i] = word{text: origin.Text(), kind: token.Kind, line: line, column: token.Column, origin: origin}
	}
	return t.normalised()
}

// normalised moves a text that is still being made to line 0 and column 0.
func (t text) normalised() text {
	if len(t) == 0 {
		return nil
	}
	top, left := t[0].line, t[0].column
	for i := range t {
		left = min(left, t[i].column)
	}
	return t[:0].with(t, -top, -left)
}

// with appends the other text, moved down and to the right.
func (t text) with(other text, lines, columns int) text {
	t = append(t, other...)
	for i := len(t) - len(other); i < len(t); i++ {
		t[i].line += lines
		t[i].column += columns
	}
	return t
}

// compose puts a part in the place of each % of the pattern. What follows a part continues its last line.
func compose(pattern string, parts ...text) text {
	size := len(parts) + strings.Count(pattern, "\n") + 1
	for _, part := range parts {
		size += len(part)
	}
	t, line, column := make(text, 0, size), 0, 0
	add := func(part text) {
		if t = t.with(part, line, column); len(part) > 0 {
			line, column = t[len(t)-1].line, t[len(t)-1].end()
		}
	}
	for row := range strings.SplitSeq(pattern, "\n") {
		for more := true; more; {
			var literal string
			if literal, row, more = strings.Cut(row, "%"); literal != "" {
				add(text{{text: literal}})
			}
			if more {
				add(parts[0])
				parts = parts[1:]
			}
		}
		line, column = line+1, 0
	}
	return t
}

// join puts a pattern without a % between the parts.
func join(separator string, parts []text) text {
	return compose(strings.TrimSuffix(strings.Repeat("%"+separator, len(parts)), separator), parts...)
}

func bullets(bullet string, items []text) text {
	return compose(strings.Repeat(bullet+" %\n", len(items)), items...)
}

// junction is a list of bullets, or its only item.
func junction(bullet string, items []text) text {
	if len(items) == 1 {
		return items[0]
	}
	return bullets(bullet, items)
}

// filled is a list with commas, on as many lines as it needs.
func filled(items []text) text {
	const width = 60
	var pattern strings.Builder
	used := 0
	for i, item := range items {
		length := item[len(item)-1].end() + len(", ")
		if used += length; i > 0 && used > width {
			pattern.WriteString(",\n")
			used = length
		} else if i > 0 {
			pattern.WriteString(", ")
		}
		pattern.WriteString("%")
	}
	return compose(pattern.String(), items...)
}

// from gives an origin to the words that have none, in a text that is still being made.
func (t text) from(origin source.Span) text {
	for i := range t {
		if t[i].origin.File == nil {
			t[i].origin = origin
		}
	}
	return t
}

// isName reports whether word i names a variable or an operator, and not a field or a member of an instance.
func (t text) isName(i int) bool {
	if t[i].kind != scan.Identifier || i == 0 {
		return t[i].kind == scan.Identifier
	}
	switch t[i-1].text {
	case ".", "!":
		return false
	case "[", ",":
		return i+1 == len(t) || !slices.Contains([]string{":", "|->", "↦", "⟼"}, t[i+1].text)
	}
	return true
}

// isBullet reports whether word i, which is not the first, is a /\ or \/ with no operand before it.
func (t text) isBullet(i int) bool {
	token, before := scan.First(t[i].text), scan.First(t[i-1].text)
	endsOperand := before.Kind < scan.Keyword || slices.ContainsFunc([]string{")", "]", "}", ">>", "'", "@"}, before.Is)
	return (token.Is(`/\`) || token.Is(`\/`)) && !endsOperand
}

// replaced puts a text in the place of each name for which there is one. A later line moves as far as
// the word above its start does, so that bullets stay aligned.
func (t text) replaced(by func(word) text) text {
	result := make(text, 0, len(t)+len(t)/2)
	moved, addedLines := make([]int, len(t)), 0
	for i, w := range t {
		if i > 0 && w.line == t[i-1].line {
			moved[i] = result[len(result)-1].end() - t[i-1].end()
		} else if anchor := t.anchor(i); anchor >= 0 {
			moved[i] = moved[anchor]
			// A shorter replacement must not pull a bullet to the left of a line that ends its list.
			for j := anchor + 1; j < i; j++ {
				if t.isBullet(j) {
					moved[i] = min(moved[i], t[j].column+moved[j]-w.column-1)
				}
			}
		}
		var replacement text
		if t.isName(i) {
			replacement = by(w)
		}
		if replacement == nil {
			result = result.with(t[i:i+1], addedLines, moved[i])
			continue
		}
		result = result.with(replacement, w.line+addedLines, w.column+moved[i])
		result[len(result)-len(replacement):].from(w.origin)
		addedLines += replacement[len(replacement)-1].line
	}
	return result.normalised()
}

// anchor is the nearest word before word i that does not start to the right of it, or -1.
func (t text) anchor(i int) int {
	above := i - 1
	for above >= 0 && t[above].column > t[i].column {
		above--
	}
	return above
}

// render writes the text with a line end after each line, and tells where each word starts. A single empty line is kept.
func (t text) render(newline string) (written string, starts []int) {
	out, starts := []byte(nil), make([]int, 0, len(t))
	endLine := func() { out = append(bytes.TrimRight(out, " "), newline...) }
	column := 0
	for i, w := range t {
		if i > 0 && w.line > t[i-1].line {
			if endLine(); w.line > t[i-1].line+1 {
				endLine()
			}
			column = 0
		}
		for ; column < w.column; column++ {
			out = append(out, ' ')
		}
		starts = append(starts, len(out))
		out, column = append(out, w.text...), w.end()
	}
	endLine()
	return string(out), starts
}

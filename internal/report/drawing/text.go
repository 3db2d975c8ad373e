// Package drawing draws a state chart as Mermaid, DOT or SVG.
package drawing

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
)

// Mermaid refuses a chart past these limits, which the chart itself cannot raise.
const (
	mermaidEdges = 500
	mermaidBytes = 50_000
)

// dotLabelBytes keeps clear of Graphviz's limits on the length of a string and on the width of a node.
const dotLabelBytes = 8000

// Mermaid is the chart as a Mermaid flowchart, which GitHub draws in Markdown. What would not fit is left out, with a note.
func Mermaid(c result.Chart) string {
	c, omitted := withinEdges(c, mermaidEdges)
	for limit := mermaidBytes; ; limit /= 2 {
		if text := mermaid(c, omitted, labeller{mermaidRune, "<br>", limit}); len(text) <= mermaidBytes {
			return text
		}
	}
}

func mermaid(c result.Chart, omitted int, l labeller) string {
	var text strings.Builder
	text.WriteString("flowchart TD\n  start(( ))\n")
	for i, node := range c.Nodes {
		fmt.Fprintf(&text, "  n%d(\"%s\")\n", i, l.label(node.Value))
		if node.Initial {
			fmt.Fprintf(&text, "  start --> n%d\n", i)
		}
	}
	for _, edge := range c.Edges {
		fmt.Fprintf(&text, "  n%d -->|\"%s\"| n%d\n", edge.From, l.label(edge.Actions...), edge.To)
	}
	if omitted > 0 {
		fmt.Fprintf(&text, "  note[\"%d more edges do not fit in Mermaid<br>The formats dot and svg have them all\"]\n", omitted)
	}
	return text.String()
}

// withinEdges keeps first the edge by which each node is first reached, counting those from the start. It says how many it leaves out.
func withinEdges(c result.Chart, limit int) (kept result.Chart, omitted int) {
	kept.Nodes = c.Nodes[:min(len(c.Nodes), limit)]
	spare, reached := limit-len(kept.Nodes), make([]bool, len(c.Nodes))
	for i, node := range c.Nodes {
		if reached[i] = node.Initial; node.Initial && i >= limit {
			omitted++
		}
	}
	kept.Edges = slices.DeleteFunc(slices.Clone(c.Edges), func(edge result.Edge) bool {
		switch {
		case max(edge.From, edge.To) >= limit || reached[edge.To] && spare == 0:
			omitted++
			return true
		case reached[edge.To]:
			spare--
		}
		reached[edge.To] = true
		return false
	})
	return kept, omitted
}

// mermaidRune writes as an entity whatever Mermaid could read as syntax, HTML, Markdown or a directive.
func mermaidRune(r rune) string {
	switch {
	case unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,", r):
		return string(r)
	case r == '"':
		return "#quot;"
	}
	return fmt.Sprintf("#%d;", r)
}

// DOT is the chart for Graphviz.
func DOT(c result.Chart) string {
	var text strings.Builder
	l := labeller{dotRune, `\n`, dotLabelBytes}
	text.WriteString("digraph chart {\n  node [shape=box, style=rounded];\n  start [shape=point];\n")
	for i, node := range c.Nodes {
		fmt.Fprintf(&text, "  n%d [label=\"%s\"];\n", i, l.label(node.Value))
		if node.Initial {
			fmt.Fprintf(&text, "  start -> n%d;\n", i)
		}
	}
	for _, edge := range c.Edges {
		fmt.Fprintf(&text, "  n%d -> n%d [label=\"%s\"];\n", edge.From, edge.To, l.label(edge.Actions...))
	}
	return text.String() + "}\n"
}

// dotRune escapes the ampersand too, because Graphviz reads entities in plain labels.
func dotRune(r rune) string {
	switch r {
	case '\\', '"':
		return `\` + string(r)
	case '&':
		return "&amp;"
	}
	return string(r)
}

// labeller writes lines of text in one format, and cuts them at about limit bytes.
type labeller struct {
	escape    func(rune) string
	lineBreak string
	limit     int
}

func (l labeller) label(lines ...string) string {
	var text strings.Builder
	for i, line := range lines {
		if i > 0 {
			text.WriteString(l.lineBreak)
		}
		for _, r := range report.Printable(line) {
			if text.Len() >= l.limit {
				return text.String() + l.escape('…')
			}
			text.WriteString(l.escape(r))
		}
	}
	return text.String()
}

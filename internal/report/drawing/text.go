// Package drawing draws a state chart as Mermaid, DOT or SVG.
package drawing

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/fathom/fathom/internal/result"

	"github.com/fathom/fathom/internal/report"
)

// Mermaid is the chart as a Mermaid flowchart, which GitHub draws in Markdown.
func Mermaid(c result.Chart) string {
	var text strings.Builder
	text.WriteString("flowchart TD\n  start(( ))\n")
	for i, node := range c.Nodes {
		fmt.Fprintf(&text, "  n%d(\"%s\")\n", i, mermaidText(node.Value))
		if node.Initial {
			fmt.Fprintf(&text, "  start --> n%d\n", i)
		}
	}
	for _, edge := range c.Edges {
		fmt.Fprintf(&text, "  n%d -->|\"%s\"| n%d\n", edge.From, joined(edge.Actions, mermaidText, "<br>"), edge.To)
	}
	return text.String()
}

// mermaidText writes as an entity whatever Mermaid could read as syntax, HTML, Markdown or a directive.
func mermaidText(text string) string {
	var escaped strings.Builder
	for _, r := range report.Printable(text) {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,", r):
			escaped.WriteRune(r)
		case r == '"':
			escaped.WriteString("#quot;")
		default:
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	return escaped.String()
}

// DOT is the chart for Graphviz.
func DOT(c result.Chart) string {
	var text strings.Builder
	text.WriteString("digraph chart {\n  node [shape=box, style=rounded];\n  start [shape=point];\n")
	for i, node := range c.Nodes {
		fmt.Fprintf(&text, "  n%d [label=\"%s\"];\n", i, dotText(node.Value))
		if node.Initial {
			fmt.Fprintf(&text, "  start -> n%d;\n", i)
		}
	}
	for _, edge := range c.Edges {
		fmt.Fprintf(&text, "  n%d -> n%d [label=\"%s\"];\n", edge.From, edge.To, joined(edge.Actions, dotText, `\n`))
	}
	return text.String() + "}\n"
}

// dotText escapes the ampersand too, because Graphviz reads entities in plain labels.
func dotText(text string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(report.Printable(text))
}

func joined(lines []string, escape func(string) string, separator string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = escape(line)
	}
	return strings.Join(escaped, separator)
}

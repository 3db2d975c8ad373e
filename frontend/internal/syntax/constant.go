package syntax

import (
	"regexp"
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

// ConstantOf reads the start of NAME=EXPR or NAME \in SET, and reports whether it is the second form.
func ConstantOf(text string) (name string, open bool) {
	if match := regexp.MustCompile(`^\s*(\w+)\s*(\\in\b|∈)`).FindStringSubmatch(text); match != nil {
		return match[1], true
	}
	name, _, _ = strings.Cut(text, "=")
	return strings.TrimSpace(name), false
}

// ParseAssignment parses a file of the form NAME=EXPR.
func ParseAssignment(file *source.File) (*Field, *source.Diagnostic) {
	// The = is no token, as it would merge with the first sign of N=<<1>>.
	name, _, _ := strings.Cut(file.Text, "=")
	tokens := scan.All(name + " " + file.Text[min(len(name)+1, len(file.Text)):])
	return parse(file, tokens, func(p *parser) *Field {
		whole := source.Span{File: file, End: len(file.Text)}
		if name == file.Text || p.peek(0).Kind != scan.Identifier || p.peek(1).Start <= len(name) {
			p.fail(whole, "expected NAME=EXPR", "")
		}
		return &Field{p.take(), p.lastExpr()}
	})
}

// ParseMembership parses a file that ConstantOf finds to be of the form NAME \in SET.
func ParseMembership(file *source.File) (*Field, *source.Diagnostic) {
	return parse(file, scan.All(file.Text), func(p *parser) *Field {
		name := p.take()
		p.take()
		return &Field{name, p.lastExpr()}
	})
}

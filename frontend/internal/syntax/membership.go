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

// ParseMembership parses a file that ConstantOf finds to be of the form NAME \in SET.
func ParseMembership(file *source.File) (*Field, *source.Diagnostic) {
	return parse(file, scan.All(file.Text), func(p *parser) *Field {
		name := p.take()
		p.take()
		return &Field{name, p.lastExpr()}
	})
}

package syntax

import (
	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

// ParsePrefix parses the longest expression at the start of the tokens, and counts those that it takes.
func ParsePrefix(file *source.File, tokens []scan.Token) (e *Expr, taken int, fault *source.Diagnostic) {
	e, fault = parse(file, tokens, func(p *parser) *Expr {
		defer func() { taken = p.next }()
		return p.expr()
	})
	return e, taken, fault
}

// IsOperator reports whether the token is a prefix, infix or postfix operator.
func IsOperator(token scan.Token) bool { return operatorOf(token) != nil }

package editor

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/symbol"
)

const (
	// A hover shows at most this much of a definition and of a value, and waits this long for the value.
	hoverLines   = 12
	hoverLength  = 1000
	hoverTimeout = 300 * time.Millisecond
)

var markdownSign = regexp.MustCompile("[\\\\`*_\\[\\]<>&#|~!$]")

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	c := s.cursor(params.TextDocumentPositionParams)
	use := c.use()
	if use.Symbol == nil {
		return nil, nil
	}
	parts := []string{code(declaration(use.Symbol))}
	if comment := use.Symbol.Comment; comment != "" {
		parts = append(parts, markdownSign.ReplaceAllString(comment, `\$0`))
	}
	if value := c.valueOf(s.session, use.Symbol); value != "" {
		parts = append(parts, "Value:", code(value))
	}
	return &protocol.Hover{Range: new(rangeOf(use.Span)), Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(parts, "\n\n")}}, nil
}

// code puts text between more backticks than it holds in a row.
func code(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "tlaplus\n" + text + "\n" + fence
}

func declaration(s *symbol.Symbol) string {
	text := strings.ReplaceAll(s.Extent.Text(), "\r", "")
	switch {
	case s.Span.Text() != s.Name && identifier.MatchString(s.Name):
		return s.Name + ` \* from the translation of the algorithm`
	case s.Extent.Start == s.Span.Start && (s.Extent == s.Span || s.Kind == symbol.Variable || s.Kind == symbol.Parameter):
		text = string(s.Kind) + " " + text
	}
	if lines := strings.SplitN(text, "\n", hoverLines+1); len(lines) > hoverLines {
		text = strings.Join(lines[:hoverLines], "\n") + "\n..."
	}
	return text
}

// valueOf is empty unless the symbol is a constant, or a definition that depends only on constants, and its value is quickly found.
func (c cursor) valueOf(ctx context.Context, s *symbol.Symbol) string {
	// A definition may rest on one that has a syntax error, whose value is made up.
	known := s.Kind == symbol.Constant || s.Kind == symbol.Operator && len(c.found.Faults) == 0
	if !known || c.found.Spec == nil || !slices.Contains(c.index.Global, s) {
		return ""
	}
	request := c.request(c.path)
	request.Extra = []string{s.Name}
	spec := frontend.Inspect(request).Spec
	if spec == nil || spec.Extra[0].Expr.Level != model.ConstantLevel {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, hoverTimeout)
	defer cancel()
	found, err := eval.New(ctx, spec).Value(spec.Extra[0].Expr, nil, nil)
	if err != nil {
		return ""
	}
	text := []rune(found.String())
	if len(text) > hoverLength {
		return string(text[:hoverLength]) + " ..."
	}
	return string(text)
}

package report

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fathom/fathom/internal/tla/source"
)

const (
	tabStop = 8 // as in TLA+, where the column of a bullet has a meaning
	// margin is how many characters of a very long line are kept on each side of a fault.
	margin = 100
)

// Diagnostic writes a fault with its source line and a caret.
func (p *Printer) Diagnostic(d *source.Diagnostic) {
	label := "error"
	switch d.Class {
	case source.Unsupported:
		label = "unsupported"
	case source.Internal:
		label = "internal error"
	}
	p.remark(Bad, label, d.Message, d.Span)
	if d.Hint != "" {
		p.paragraph(2, Cyan.Of("hint: "), Plain, d.Hint)
	}
}

func (p *Printer) remark(style Style, label, message string, span source.Span) {
	p.paragraph(0, style.Of(label+": "), Bold, message)
	if span.File == nil {
		return
	}
	number := strconv.Itoa(span.Line())
	line, caret := underline(span)
	p.Line(len(number), Faint.Of("--> "), Plain.Of(span.String()))
	p.Line(0, Faint.Of(number+" | "), Plain.Of(line))
	p.Line(len(number), Faint.Of(" | "), style.Of(caret))
}

// paragraph writes text of several lines beside a label.
func (p *Printer) paragraph(indent int, label Piece, style Style, text string) {
	for line := range strings.Lines(text) {
		p.Line(indent, label, style.Of(extend("", []rune(strings.TrimRight(line, "\r\n")))))
		label = spaces(Cells(label.text))
	}
}

// underline returns the span's first line as it is shown, and the carets that belong under it.
func underline(span source.Span) (line, carets string) {
	span = span.Written()
	characters := []rune(span.File.Line(span.Line()))
	start := min(span.Column()-1, len(characters))
	end := min(start+utf8.RuneCountInString(span.Text()), start+margin, len(characters))
	first, last := max(start-margin, 0), min(end+margin, len(characters))
	if first > 0 {
		line = "... "
	}
	line = extend(line, characters[first:start])
	from := Cells(line)
	line = extend(line, characters[start:end])
	carets = strings.Repeat(" ", from) + strings.Repeat("^", max(Cells(line)-from, 1))
	line = extend(line, characters[end:last])
	if last < len(characters) {
		line += " ..."
	}
	return line, carets
}

func extend(line string, characters []rune) string {
	for i, part := range strings.Split(string(characters), "\t") {
		if i > 0 {
			line += strings.Repeat(" ", tabStop-Cells(line)%tabStop)
		}
		line += Printable(part)
	}
	return line
}

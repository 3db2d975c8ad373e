// Package report renders a result as text or JSON, and shows progress while one is computed.
package report

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// Style is the parameter of an ANSI colour sequence.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Cyan   Style = "36"
	Bad    Style = "1;31"
	Good   Style = "1;32"
	Notice Style = "1;33"
)

// Piece is text in one style.
type Piece struct {
	style Style
	text  string
}

// Of puts text in the style. It is the only way onto a Printer, so no control character gets there.
func (s Style) Of(text string) Piece { return Piece{style: s, text: Printable(text)} }

// Printer writes lines, and remembers the first error in doing so.
type Printer struct {
	out     io.Writer
	colour  bool
	started bool
	err     error
}

// NewPrinter colours its output if that is a terminal and NO_COLOR is not set.
func NewPrinter(out io.Writer) *Printer {
	return &Printer{out: out, colour: terminalWidth(out) > 0 && os.Getenv("NO_COLOR") == ""}
}

// Err is the first failure to write.
func (p *Printer) Err() error { return p.err }

// Line writes one indented line.
func (p *Printer) Line(indent int, pieces ...Piece) {
	var line strings.Builder
	line.WriteString(strings.Repeat(" ", indent))
	for _, piece := range pieces {
		if p.colour && piece.style != Plain && piece.text != "" {
			fmt.Fprintf(&line, "\x1b[%sm%s\x1b[0m", piece.style, piece.text)
		} else {
			line.WriteString(piece.text)
		}
	}
	text := strings.TrimRight(line.String(), " ")
	// GitHub Actions obeys a line of the log that begins so.
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, "::", `\::`, 1)
	}
	if p.started = true; p.err == nil {
		_, p.err = fmt.Fprintln(p.out, text)
	}
}

// Gap separates what follows from what came before, if anything did.
func (p *Printer) Gap() {
	if p.started {
		p.Line(0)
	}
}

// Columns writes rows with their pieces aligned.
func (p *Printer) Columns(indent int, rows [][]Piece) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, piece := range row {
			widths[i] = max(widths[i], Cells(piece.text))
		}
	}
	for _, row := range rows {
		var padded []Piece
		for i, piece := range row {
			padded = append(padded, piece, spaces(widths[i]-Cells(piece.text)+2))
		}
		p.Line(indent, padded...)
	}
}

func spaces(n int) Piece { return Plain.Of(strings.Repeat(" ", n)) }

// Printable spells out the characters that a terminal would obey instead of showing.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// Cells is the number of terminal columns that printable text takes.
func Cells(text string) int {
	total := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}

// terminalWidth is 0 unless out is a terminal that understands escape sequences.
func terminalWidth(out io.Writer) int {
	file, ok := out.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return columns
}

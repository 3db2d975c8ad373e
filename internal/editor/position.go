package editor

import (
	"path/filepath"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/fathom/fathom/internal/tla/source"
)

// The protocol counts lines from 0, and characters in units of UTF-16.

func positionOf(file *source.File, offset int) protocol.Position {
	line := source.Span{File: file, Start: offset, End: offset}.Line()
	units := 0
	for _, r := range file.Text[file.LineStart(line):offset] {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(line - 1), Character: uint32(units)}
}

// offsetOf takes a position past the end of its line for that end.
func offsetOf(file *source.File, position protocol.Position) int {
	number := int(position.Line) + 1
	line, units := file.Line(number), 0
	for i, r := range line {
		if units >= int(position.Character) {
			return file.LineStart(number) + i
		}
		units += utf16.RuneLen(r)
	}
	return file.LineStart(number) + len(line)
}

func rangeOf(span source.Span) protocol.Range {
	span = span.Written()
	return protocol.Range{Start: positionOf(span.File, span.Start), End: positionOf(span.File, span.End)}
}

// fileOf is the absolute path of a span's file. It is empty for a bundled module, and for no place at all.
func fileOf(span source.Span) string {
	path, err := filepath.Abs(span.Path())
	if span.File == nil || err != nil || strings.HasPrefix(span.Path(), "<") {
		return ""
	}
	return path
}

func locationOf(span source.Span) protocol.Location {
	return protocol.Location{URI: uri.File(fileOf(span)), Range: rangeOf(span)}
}

// edited also takes the change of a range, which a client may send although whole texts were asked for.
func edited(text string, change protocol.TextDocumentContentChangeEvent) string {
	switch change := change.(type) {
	case *protocol.TextDocumentContentChangeWholeDocument:
		return strings.Clone(change.Text)
	case *protocol.TextDocumentContentChangePartial:
		file := source.NewFile("", text)
		start := offsetOf(file, change.Range.Start)
		return text[:start] + change.Text + text[max(offsetOf(file, change.Range.End), start):]
	}
	return text
}

// Package source holds the user's text, places in it, and messages about those places.
package source

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"
)

// File is one decoded module, config or command-line expression.
type File struct {
	Path string
	Text string
	// Translation is set if part of Text is the translation of a PlusCal algorithm.
	Translation *Translation

	lineStarts []int
}

// NewFile indexes the lines of text.
func NewFile(path, text string) *File {
	starts := []int{0}
	for i := range len(text) {
		if text[i] == '\n' {
			starts = append(starts, i+1)
		}
	}
	return &File{Path: path, Text: text, lineStarts: starts}
}

// Line returns line n of the file as it is written, counted from 1, without its line ending. It is empty outside the file.
func (f *File) Line(n int) string {
	f = f.Written()
	if n < 1 || n > len(f.lineStarts) {
		return ""
	}
	line, _, _ := strings.Cut(f.Text[f.lineStarts[n-1]:], "\n")
	return strings.TrimSuffix(line, "\r")
}

// LineStart is the offset of line n, counted from 1. It is the end of the text after the last line.
func (f *File) LineStart(n int) int {
	if n > len(f.lineStarts) {
		return len(f.Text)
	}
	return f.lineStarts[max(n, 1)-1]
}

// Span is a range of bytes in a file. The zero Span is no place at all. In the translation of an
// algorithm, its Text is TLA+, while its Line and Column are those in the algorithm.
type Span struct {
	File       *File
	Start, End int
}

// Path is the path of the span's file.
func (s Span) Path() string {
	if s.File == nil {
		return ""
	}
	return s.File.Path
}

// Line is the line on which the span starts, counted from 1.
func (s Span) Line() int {
	if s.File == nil {
		return 0
	}
	s = s.Written()
	return sort.SearchInts(s.File.lineStarts, s.Start+1)
}

// Column is the character at which the span starts, counted from 1.
func (s Span) Column() int {
	if s.File == nil {
		return 0
	}
	s = s.Written()
	return utf8.RuneCountInString(s.File.Text[s.File.lineStarts[s.Line()-1]:s.Start]) + 1
}

// Text is the text that the span covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

func (s Span) String() string {
	return fmt.Sprintf("%s:%d:%d", s.Path(), s.Line(), s.Column())
}

// Class says what kind of fault a Diagnostic reports. It decides the exit code.
type Class uint8

// The classes of Diagnostic.
const (
	BadModule    Class = iota // a module does not load
	BadConfig                 // the config is malformed or does not fit the spec
	Unsupported               // valid TLA+ that fathom cannot handle, or a stated limit
	Evaluation                // an expression has no value; TLC would stop here
	FailedAssert              // the TLC module's Assert was called with FALSE
	Internal                  // fathom contradicts itself
)

// Diagnostic is a fault at a place in the user's text.
type Diagnostic struct {
	Class   Class
	Span    Span
	Message string
	Hint    string // what to do about it; may be empty
}

func (d *Diagnostic) Error() string {
	if d.Span.File == nil {
		return d.Message
	}
	return d.Span.String() + ": " + d.Message
}

// Diagnostics is several faults as one error. It is never empty.
type Diagnostics []*Diagnostic

func (ds Diagnostics) Error() string { return ds[0].Error() }

// Unwrap lets errors.As find the first Diagnostic.
func (ds Diagnostics) Unwrap() error { return ds[0] }

// Warning is a remark on a model that loads. Code is one of the documented warning codes.
type Warning struct {
	Code    string
	Span    Span
	Message string
}

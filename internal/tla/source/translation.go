package source

import (
	"sort"
	"strings"
)

// Translation ties the TLA+ of a file to the PlusCal algorithm that it was made from.
type Translation struct {
	// Written is the file as the user has it.
	Written *File
	// Pieces divide the whole text, in its order. The first starts at 0.
	Pieces []Piece
	// LabelTests holds the starts of the generated guards on pc.
	LabelTests map[int]bool
	// Steps says where each action belongs, by its name.
	Steps map[string]Step
	// Procedures lists the variables that hold the parameters of each procedure.
	Procedures map[string][]string
}

// Piece is the text from Start up to the next piece. It stands for the bytes From to To of the written file.
type Piece struct {
	Start, From, To int
	// Copied says that it is the written text itself, byte for byte.
	Copied bool
}

// Step is the part of an algorithm from one label to the next. At most one of Process and Procedure is set.
type Step struct{ Label, Process, Procedure string }

// Written is the file as the user has it, without a translation that was made while loading.
func (f *File) Written() *File {
	if f.Translation == nil {
		return f
	}
	return f.Translation.Written
}

// Written is the user's text behind the span. For a part of a translation, it stays within one line of the algorithm.
func (s Span) Written() Span {
	return s.written(func(whole Span, next Piece) bool {
		return next.From >= whole.Start && !strings.Contains(whole.File.Text[whole.End:next.To], "\n")
	})
}

// Extent is like Written, but runs to the end of all that the span was made from.
func (s Span) Extent() Span { return s.written(func(Span, Piece) bool { return true }) }

func (s Span) written(joins func(whole Span, next Piece) bool) Span {
	if s.File == nil || s.File.Translation == nil {
		return s
	}
	t := s.File.Translation
	i := sort.Search(len(t.Pieces), func(i int) bool { return t.Pieces[i].Start > s.Start }) - 1
	first := t.Pieces[i]
	if first.Copied {
		shift := first.From - first.Start
		return Span{File: t.Written, Start: min(s.Start+shift, first.To), End: min(s.End+shift, first.To)}
	}
	whole := Span{File: t.Written, Start: first.From, End: first.To}
	for _, next := range t.Pieces[i+1:] {
		if next.Start >= s.End {
			break
		}
		if !next.Copied && next.To > whole.End && joins(whole, next) {
			whole.End = next.To
		}
	}
	return whole
}

// TestsLabel reports whether the span is a guard on pc that the translation of an algorithm added.
func (s Span) TestsLabel() bool {
	return s.File != nil && s.File.Translation != nil && s.File.Translation.LabelTests[s.Start]
}

package pluscal

import (
	"regexp"
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

var (
	algorithmKeyword = regexp.MustCompile(`--(?:fair\s+)?algorithm\b`)
	algorithmHead    = regexp.MustCompile(`^\s*\w+\s*(?:\{|(?:variables?|define|macro|procedure|process|fair|begin)\b)`)
	beginMarker      = regexp.MustCompile(`BEGIN *TRANSLATION.*\n`)
	endMarker        = regexp.MustCompile(`END *TRANSLATION`)
	restOfLine       = regexp.MustCompile(`^[ \t]*(?:\\\*.*)?\r?\n`)
)

// place is where an algorithm and its translation stand in a file.
type place struct {
	file    *source.File
	keyword source.Span
	// marked says that there are lines with BEGIN TRANSLATION and END TRANSLATION. The header is then the
	// first of them from BEGIN on, and the region is the lines between them. Otherwise the region is the
	// empty place after the algorithm's comment, or at 0 if it is in none.
	marked         bool
	header, region source.Span
}

func locate(file *source.File) (p place, found bool) {
	text := file.Text
	for _, at := range algorithmKeyword.FindAllStringIndex(text, -1) {
		// A sentence that only mentions the keyword has text before it, and no algorithm after it.
		before := text[strings.LastIndexAny(text[:at[0]], "\r\n")+1 : at[0]]
		if strings.Trim(before, "(* \t") == "" || !strings.Contains(before, `\*`) && algorithmHead.MatchString(text[at[1]:]) {
			p, found = place{file: file, keyword: source.Span{File: file, Start: at[0], End: at[1]}}, true
			break
		}
	}
	if !found {
		return p, false
	}
	if begin := beginMarker.FindStringIndex(text); begin != nil {
		p.header = source.Span{File: file, Start: begin[0], End: begin[0] + len(strings.TrimRight(text[begin[0]:begin[1]], " \r\n"))}
		if end := endMarker.FindStringIndex(text[begin[1]:]); end != nil {
			p.marked, p.region = true, source.Span{File: file, Start: begin[1], End: strings.LastIndexByte(text[:begin[1]+end[0]], '\n') + 1}
			return p, true
		}
	}
	end := scan.CommentEnd(text, p.keyword.End)
	if end > 0 {
		end += len(restOfLine.FindString(text[end:]))
	}
	p.region = source.Span{File: file, Start: end, End: end}
	return p, true
}

// translated reports whether there is more than comments between the markers.
func (p place) translated() bool { return scan.First(p.region.Text()).Kind != scan.End }

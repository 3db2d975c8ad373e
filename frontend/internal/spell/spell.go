// Package spell finds the name that a user probably meant.
package spell

import (
	"iter"
	"strings"
)

const longestName = 100

// Hint suggests the candidate nearest to name. If none is near, it returns otherwise.
func Hint(name string, candidates iter.Seq[string], otherwise string) string {
	best, least := "", (len(name)+1)/3+1
	for candidate := range candidates {
		if candidate == name || max(len(name), len(candidate)) > longestName {
			continue
		}
		d := distance(strings.ToLower(name), strings.ToLower(candidate))
		if d < least || d == least && candidate < best {
			best, least = candidate, d
		}
	}
	if best == "" || least >= len(name) {
		return otherwise
	}
	return "Did you mean `" + best + "`?"
}

// distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	width := len(b) + 1
	d := make([]int, (len(a)+1)*width)
	for at := range d {
		i, j := at/width, at%width
		switch {
		case i == 0 || j == 0:
			d[at] = i + j
		case a[i-1] == b[j-1]:
			d[at] = d[at-width-1]
		default:
			d[at] = 1 + min(d[at-1], d[at-width], d[at-width-1])
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[at] = min(d[at], 1+d[at-2*width-2])
			}
		}
	}
	return d[len(d)-1]
}

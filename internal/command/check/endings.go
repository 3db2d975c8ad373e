package check

import (
	"slices"

	"github.com/fathom/fathom/internal/result"
)

// selectEndings takes, under EachEnding, each property followed by its endings. Of a violated one it keeps the endings
// that are violated or open; of any other, only itself.
func (o Options) selectEndings(results []result.Property) []result.Property {
	if !o.EachEnding || o.LastAction != "" {
		return results
	}
	var kept []result.Property
	for len(results) > 0 {
		n := 1
		for n < len(results) && results[n].LastAction != "" {
			n++
		}
		kept, results = append(kept, endingsOf(results[0], results[1:n])...), results[n:]
	}
	return kept
}

func endingsOf(whole result.Property, endings []result.Property) []result.Property {
	var violated, open []result.Property
	for _, ending := range endings {
		switch ending.Status {
		case result.Violated:
			violated = append(violated, ending)
		case result.Unknown:
			open = append(open, ending)
		}
	}
	if whole.Status != result.Violated && len(violated) == 0 {
		return []result.Property{whole}
	}
	if whole.Status == result.Violated && (len(violated) == 0 || len(whole.Trace.Actions) == 0) {
		violated = append(violated, whole)
	}
	slices.SortStableFunc(violated, func(a, b result.Property) int { return len(a.Trace.Actions) - len(b.Trace.Actions) })
	return append(violated, open...)
}

package narrate

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/fathom/fathom/internal/result"
)

// grouped writes a number with commas between its thousands.
func grouped(n int64) string { return message.NewPrinter(language.English).Sprint(n) }

func states(n int64) string {
	if n == 1 {
		return "1 state"
	}
	return grouped(n) + " states"
}

// Progress says how far a search that is still running has got.
func Progress(p result.Progress) string {
	if p.Behaviours > 0 {
		return grouped(p.Behaviours) + " random behaviours checked"
	}
	if p.Obligations > 0 {
		return grouped(int64(p.Obligations-p.Open)) + " of " + Count(p.Obligations, "obligation") + " done"
	}
	parts := []string{"searching"}
	if p.Depth >= 0 {
		parts[0] = "no violation within " + Count(p.Depth, "step") + " (" + p.Engine + ")"
	}
	if p.States > 0 {
		listing := states(p.States) + ", " + grouped(p.Frontier) + " in the frontier"
		if p.Rate > 0 {
			listing += ", " + grouped(p.Rate) + "/s"
		}
		parts = append(parts, listing)
	}
	switch {
	case p.Encoding == 1:
		parts = append(parts, "encoding")
	case p.Encoding > 1:
		parts = append(parts, "encoding again after "+Count(p.Encoding-1, "widening"))
	}
	return strings.Join(append(parts, Count(p.Open, "property")+" open"), "; ")
}

// Listed gives the size of a state space.
func Listed(l *result.Listed) string {
	if l.Reduced {
		return "The model has " + states(l.States) + " after reductions."
	}
	return "The model has " + states(l.States) + "."
}

// Work says what an engine did.
func Work(e result.EngineStats) string {
	work := Duration(e.CoreTime)
	if e.Depth > 0 {
		work += ", to " + Count(e.Depth, "step")
	}
	if e.States > 0 {
		work += ", " + states(e.States)
	}
	return work
}

// Circuit gives the size of the last circuit.
func Circuit(s *result.Stats) string {
	if s.Bits == 0 && s.Actions == 0 {
		return "Loading took " + Duration(s.Load) + ". The run ended before a circuit was built; --engine bmc always builds one."
	}
	return fmt.Sprintf("Circuit: %s, %s, %s, after %s. Loading took %s, encoding %s.",
		Count(s.Bits, "state bit"), Count(s.Gates, "gate"), Count(s.Actions, "action"),
		Count(s.Widenings, "widening"), Duration(s.Load), Duration(s.Encode))
}

// Notes are the result's own, and a sentence for each thing that its properties assume.
func Notes(r *result.Result) []string {
	notes := slices.Concat(r.Notes, r.InvariantNotes)
	for _, assumption := range [][2]string{
		{result.AssumesSymmetry, "The result assumes that the config's SYMMETRY is one of the spec, which fathom could not show."},
		{result.AssumesView, "The result assumes that states with the same VIEW behave alike, which fathom could not show."},
		{result.AssumesUnboundedIntegers, "The result treats integers as unbounded, so it does not rule out an overflow of TLC's 32 bits."},
	} {
		if r.Has(func(p result.Property) bool { return slices.Contains(p.Assumes, assumption[0]) }) {
			notes = append(notes, assumption[1])
		}
	}
	return notes
}

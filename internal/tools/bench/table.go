package main

import (
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
)

// table prints each row at once, because the next may take minutes.
type table struct {
	out     io.Writer
	withTLC bool
	// speedups are those of the jobs on which both gave the same answer.
	speedups []float64
}

func newTable(out io.Writer, withTLC bool) *table {
	if withTLC {
		fmt.Fprintln(out, "| Job | fathom | Memory | Exit | TLC | Memory | Exit | Times faster | Times less memory |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|")
	} else {
		fmt.Fprintln(out, "| Job | fathom | Memory | Exit |\n|---|--:|--:|--:|")
	}
	return &table{out: out, withTLC: withTLC}
}

func (t *table) row(j job, ours measurement, theirs *measurement) {
	fmt.Fprintf(t.out, "| %s | %s |", j.Name, ours)
	switch {
	case theirs != nil:
		fmt.Fprintf(t.out, " %s | %s |", theirs, t.ratios(j, ours, *theirs))
	case t.withTLC:
		fmt.Fprint(t.out, " not run | | | | |")
	}
	fmt.Fprintln(t.out)
}

// ratios gives none where a tool has no answer, since a quick refusal is not speed.
func (t *table) ratios(j job, ours, theirs measurement) string {
	speedup, saving := theirs.wall.Seconds()/ours.wall.Seconds(), float64(theirs.peak)/float64(ours.peak)
	switch {
	case !ours.answered(), !theirs.answered() && !theirs.timedOut:
		return "no answer |"
	case theirs.timedOut:
		return fmt.Sprintf("over %.1f | %.1f", speedup, saving)
	case j.Baseline != "":
		return fmt.Sprintf("%.1f (than %s) | %.1f", speedup, j.Baseline, saving)
	case (ours.exitCode == result.ExitOK) != (theirs.exitCode == result.ExitOK):
		return "answers differ |"
	}
	t.speedups = append(t.speedups, speedup)
	return fmt.Sprintf("%.1f | %.1f", speedup, saving)
}

func (t *table) close() {
	if len(t.speedups) == 0 {
		return
	}
	logarithm := 0.0
	for _, speedup := range t.speedups {
		logarithm += math.Log(speedup) / float64(len(t.speedups))
	}
	fmt.Fprintf(t.out, "\nGeometric mean over %s with the same answer: %.1f times faster.\n", narrate.Count(len(t.speedups), "job"), math.Exp(logarithm))
}

func (m measurement) answered() bool {
	violated := m.exitCode >= result.ExitAssumption && m.exitCode <= result.ExitAssert || m.exitCode == result.ExitEvaluation
	return !m.timedOut && (m.exitCode == result.ExitOK || violated)
}

func (m measurement) String() string {
	exit := strconv.Itoa(m.exitCode)
	if m.timedOut {
		exit = "timeout"
	}
	return fmt.Sprintf("%.2f s | %d MB | %s", m.wall.Seconds(), m.peak>>20, exit)
}

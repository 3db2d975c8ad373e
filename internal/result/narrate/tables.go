package narrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/result"
)

// Table is induct's result: a row for the initial states and for each action, a column for each conjunct.
type Table struct {
	Conjuncts []string
	Rows      []Row
}

// Row is one action against every conjunct.
type Row struct {
	Name  string
	Cells []Cell
}

// Cell is one obligation. Property is its index in the result.
type Cell struct {
	Status   result.Status
	Property int
}

// Tabulate returns the table of the obligations, if there are any, and the properties that have no cell in it.
func Tabulate(properties []result.Property) (*Table, []result.Property) {
	table := &Table{}
	var rest []result.Property
	for i, p := range properties {
		if p.Obligation == nil || p.Obligation.Implied != "" {
			rest = append(rest, p)
			continue
		}
		*table.cell(*p.Obligation) = Cell{Status: p.Status, Property: i}
	}
	if len(table.Rows) == 0 {
		return nil, rest
	}
	return table, rest
}

func (t *Table) cell(o result.Obligation) *Cell {
	name := o.Action
	if name == "" {
		name = "(initially)"
	}
	if !slices.Contains(t.Conjuncts, o.Conjunct) {
		t.Conjuncts = append(t.Conjuncts, o.Conjunct)
	}
	at := slices.IndexFunc(t.Rows, func(r Row) bool { return r.Name == name })
	if at < 0 {
		at, t.Rows = len(t.Rows), append(t.Rows, Row{Name: name})
	}
	for i := range t.Rows {
		for len(t.Rows[i].Cells) < len(t.Conjuncts) {
			t.Rows[i].Cells = append(t.Rows[i].Cells, Cell{Status: result.Unknown})
		}
	}
	return &t.Rows[at].Cells[slices.Index(t.Conjuncts, o.Conjunct)]
}

// Mark is the word in the cell.
func (c Cell) Mark() string {
	switch c.Status {
	case result.Proved:
		return "ok"
	case result.Bounded:
		return "(ok)"
	case result.Violated:
		return "FAIL"
	}
	return "?"
}

// Firing says when an action can first be taken.
func Firing(f result.Firing) string {
	switch f.Status {
	case result.Violated:
		return fmt.Sprintf("first fires at step %d", len(f.Witness.Actions))
	case result.Proved:
		return "never fires, at any depth"
	case result.Bounded:
		return "does not fire within " + Count(f.Depth, "step")
	}
	return "undecided"
}

// Fate says what became of a mutant.
func Fate(m result.Mutant) string {
	switch m.Fate {
	case result.Caught:
		if m.Fairness {
			return "needed by " + strings.Join(m.NeededBy, ", ")
		}
		return m.Property + " fails after " + Count(m.Steps, "step")
	case result.Survived:
		return "no property notices"
	case result.Errs:
		return "only runs into an evaluation error"
	}
	return "undecided: a limit came first"
}

// States says how many states were counted.
func States(s *result.States) string {
	text := fmt.Sprintf("%s, diameter %d", Count(int(s.Distinct), "distinct state"), s.Diameter)
	if !s.Complete {
		text += " so far; the count is not complete"
	}
	return text
}

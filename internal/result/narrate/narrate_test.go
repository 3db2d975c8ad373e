package narrate

import (
	"slices"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

func TestOnlyWhatChangedIsTold(t *testing.T) {
	names := value.NewNames()
	one, two, three := value.Int(1), value.Int(2), value.Int(3)
	long, other := names.String(strings.Repeat("a", 50)), names.String("b")
	record := func(life value.Value) value.Value {
		return value.FuncOf([]value.Pair{{Key: names.String("life"), Value: life}, {Key: names.String("id"), Value: one}})
	}
	for name, row := range map[string]struct {
		before, after value.Value
		want          []Change
	}{
		"nothing":      {one, one, nil},
		"a field":      {value.NewTuple(record(one), record(one)), value.NewTuple(record(one), record(two)), []Change{{"x[2].life", "1", "2"}}},
		"a set":        {value.NewSet(one, two), value.NewSet(two, three), []Change{{"x", "1", ""}, {"x", "", "3"}}},
		"the kind":     {value.NewSet(), one, []Change{{"x", "{}", "1"}}},
		"a short list": {value.NewTuple(one), value.NewTuple(one, two), []Change{{"x", "<<1>>", "<<1, 2>>"}}},
		"a long list":  {value.NewTuple(long), value.NewTuple(long, two), []Change{{"x[2]", "", "2"}}},
		"a queue":      {value.NewTuple(other, long), value.NewTuple(long), []Change{{"x[1]", `"b"`, ""}}},
		"a full queue": {value.NewTuple(one, long, two, one), value.NewTuple(long, two, one, three), []Change{{"x[1]", "1", ""}, {"x[4]", "", "3"}}},
		"an insertion": {value.NewTuple(long, two), value.NewTuple(long, one, two), []Change{{"x[2]", "", "1"}}},
	} {
		if got := changes("x", row.before, row.after); !slices.Equal(got, row.want) {
			t.Errorf("%s: got %q, want %q", name, got, row.want)
		}
	}
}

func TestAPassSaysWhatItCovers(t *testing.T) {
	proved := result.Property{Kind: model.Invariant, Status: result.Proved}
	for want, open := range map[string]result.Property{
		"Proved: no violation at any depth, for these constants.":                proved,
		"No violation within 1 step.":                                            {Kind: model.Deadlock, Status: result.Bounded, Depth: 1},
		"No violation that ends with Save within 9 steps.":                       {Status: result.Bounded, Depth: 9, LastAction: "Save"},
		"Safety is proved. Liveness is not: there is no lasso of up to 7 steps.": {Kind: model.Liveness, Status: result.Bounded, Depth: 7},
		"No verdict: the search could not be finished.":                          {Status: result.Unknown, Depth: 30},
	} {
		if got := Summary(&result.Result{Command: "prove", Properties: []result.Property{proved, open}}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestACellWithoutAResultIsNotOK(t *testing.T) {
	cell := func(conjunct, action string, status result.Status) result.Property {
		return result.Property{Status: status, Obligation: &result.Obligation{Conjunct: conjunct, Action: action}}
	}
	table, rest := Tabulate([]result.Property{
		cell("A", "", result.Proved), cell("A", "Step", result.Violated), cell("B", "Step", result.Bounded),
		{Name: "implied", Obligation: &result.Obligation{Implied: "P"}},
	})
	var got []string
	for _, row := range table.Rows {
		got = append(got, row.Name+" "+row.Cells[0].Mark()+" "+row.Cells[1].Mark())
	}
	if want := []string{"(initially) ok ?", "Step FAIL (ok)"}; !slices.Equal(got, want) || len(rest) != 1 {
		t.Errorf("got %q and %d more, want %q and 1 more", got, len(rest), want)
	}
}

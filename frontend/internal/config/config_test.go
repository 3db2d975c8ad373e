package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

func parse(text string) (*Config, *source.Diagnostic) {
	return Parse(source.NewFile("C", text), value.NewNames())
}

const sample = `\* Line breaks mean nothing.
INIT I NEXT
N INVARIANTS A B INVARIANT I!C PROPERTIES P CONSTRAINTS K ACTION_CONSTRAINTS L (* PROPERTY Q *)
POSTCONDITION Z INVARIANT CHECK_DEADLOCK FALSE
CONSTANTS S = {z, a, {}, {1}} T = "{\n" U = NEW F(1, TRUE) = 2 V = [M] v Nat <- [M] Small I!Op <- J!Op`

func TestEveryForm(t *testing.T) {
	c, fault := parse(sample)
	if fault != nil {
		t.Fatal(fault)
	}
	var got []string
	for _, s := range c.Settings {
		got = append(got, fmt.Sprint(s.Keyword, " ", s.Name.Text))
	}
	for _, a := range c.Assignments {
		got = append(got, fmt.Sprintf("%s%v %s %v %s", a.Target.Text, a.Args, a.Module.Text, a.Value, a.Replacement.Text))
	}
	want := `INIT I|NEXT N|INVARIANT A|INVARIANT B|INVARIANT I!C|PROPERTY P|CONSTRAINT K|ACTION_CONSTRAINT L|POSTCONDITION Z|` +
		`S[]  {z, a, {}, {1}} |T[]  "{\\n" |U[]  NEW |F[1 TRUE]  2 |V[] M v |Nat[] M <nil> Small|I!Op[]  <nil> J!Op`
	if strings.Join(got, "|") != want || !c.SkipDeadlock {
		t.Errorf("got  %s\nwant %s", strings.Join(got, "|"), want)
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"INVARIENT A":                   "C:1:1: unexpected `INVARIENT` in the config Did you mean `INVARIANT`?",
		"INIT I\nNXET N":                "C:2:1: INIT takes one name, and `NXET` is no keyword Did you mean `NEXT`?",
		"INIT I INIT J":                 "C:1:8: INIT is given twice",
		"INIT NEXT N":                   "C:1:1: INIT needs a name",
		"CHECK_DEADLOCK no":             "C:1:16: CHECK_DEADLOCK takes TRUE or FALSE",
		"CONSTANT N":                    "C:1:10: `N` is given no value",
		"CONSTANT N = -1":               "C:1:14: unexpected `-`",
		"CONSTANT N = 1..3":             "C:1:15: unexpected `..`",
		"CONSTANT N = {1, 2":            "C:1:19: the config ends in the middle",
		"CONSTANT N = 2147483648":       "C:1:14: 2147483648 is not a decimal number of 32 bits",
		"CONSTANT N <- 3":               "C:1:15: `=` takes a value",
		"INVARIANT A N = 1":             "C:1:13: INVARIANT takes only names",
		"INVARIANT A ; INVARIANT B":     "C:1:13: the character U+003B",
		"INVARIANT A (* INVARIANT B":    "C:1:13: this comment is never closed",
		strings.Repeat("{", 100_000):    "sets are nested more than 100 deep",
		"CONSTANT N = {{{{{{{{{{{{{{{{": "C:1:30: the config ends in the middle",
	} {
		_, fault := parse(text)
		if fault == nil || fault.Class != source.BadConfig || !strings.Contains(fault.Error()+" "+fault.Hint, want) {
			t.Errorf("%.40q gives %v, want %s", text, fault, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		c, fault := parse(text)
		if c == nil && fault == nil || fault != nil && (fault.Span.Line() < 1 || fault.Span.End > len(text)) {
			t.Fatalf("%q gives %v and %v", text, c, fault)
		}
	})
}

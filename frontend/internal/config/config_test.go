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

func assignments(c *Config) string {
	var got []string
	for _, a := range c.Assignments {
		switch name := strings.TrimSpace(a.Target.Text + " " + a.Module.Text); {
		case a.Expr != nil:
			got = append(got, name+" is "+a.Expr.Span.Text())
		case a.Value != nil:
			got = append(got, name+" = "+a.Value.String())
		default:
			got = append(got, name+" <- "+a.Replacement.Text)
		}
	}
	return strings.Join(got, "; ")
}

func TestExpressionsAndOperatorSymbols(t *testing.T) {
	for text, want := range map[string]string{
		`N = -3 S = 1..N T = <<1, a>> m = m U = NEW INIT I`: `N is -3; S is 1..N; T is <<1, a>>; m = m; U = NEW`,
		`R = [a |-> 1] V = [M] -1 W = [M] w F(1) = {-1}`:    `R is [a |-> 1]; V M is -1; W M = w; F is {-1}`,
		`B = IF N = 1 THEN 2 ELSE 3 S = {a} \cup {b}`:       `B is IF N = 1 THEN 2 ELSE 3; S is {a} \cup {b}`,
		`N = 1 + 1 ++ <- Sum a = a \circ <- [M] - ℕ <- I!⊕`: `N is 1 + 1; ++ <- Sum; a = a; \o M <- -; Nat <- I!(+)`,
		`A = SUBSET B = 2`: `A = SUBSET; B = 2`,
	} {
		if c, fault := parse("CONSTANTS " + text); fault != nil {
			t.Errorf("%s: %v", text, fault)
		} else if got := assignments(c); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestAnExpressionChangesNoOtherEntry(t *testing.T) {
	plain, _ := parse(sample)
	if mixed, fault := parse(sample + " Z = -1"); fault != nil || assignments(mixed) != assignments(plain)+"; Z is -1" {
		t.Errorf("got %+v, %v", mixed, fault)
	}
}

func TestAConfigInsideAModule(t *testing.T) {
	const module = "---- MODULE M ----\r\n====\r\n---- CONFIG Other ----\r\nCONSTANT N = 1\r\n====\r\n"
	for text, want := range map[string]string{
		module + "---- CONFIG M ----\r\nCONSTANT N = 2\r\n====\r\nnotes": "N = 2",
		module + "----CONFIG M----\nCONSTANT N = -2":                     "N is -2",
		module + "---- CONFIG M ----\nINIT\n====":                        "specs/M.tla:7:1: INIT needs a name after it",
		module: "specs/M.tla:1:1: there is no config in this file",
	} {
		c, fault := Parse(source.NewFile("specs/M.tla", text), value.NewNames())
		if fault != nil && fault.Error() != want || fault == nil && assignments(c) != want {
			t.Errorf("got %+v and %v, want %s", c, fault, want)
		}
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
		"CONSTANT N = -":                "C:1:15: expected an expression",
		"CONSTANT N = 1.. INIT I":       "C:1:18: expected an expression",
		"CONSTANT N = -1 INVARIENT A":   "C:1:17: `INVARIENT` is given no value Did you mean `INVARIANT`?",
		"CONSTANT N = {1, 2":            "C:1:19: expected `}`",
		"CONSTANT N =":                  "C:1:13: the config ends in the middle",
		"CONSTANT N = 2147483648":       "C:1:14: 2147483648 is not a decimal number of 32 bits",
		"CONSTANT N <- 3":               "C:1:15: `=` takes a value",
		"INVARIANT A N = 1":             "C:1:13: INVARIANT takes only names",
		"INVARIANT A ; INVARIANT B":     "C:1:13: the character U+003B",
		"INVARIANT A (* INVARIANT B":    "C:1:13: this comment is never closed",
		strings.Repeat("{", 100_000):    "sets are nested more than 100 deep",
		"CONSTANT N = {{{{{{{{{{{{{{{{": "C:1:30: expected an expression",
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

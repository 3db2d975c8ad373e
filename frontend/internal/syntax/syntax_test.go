package syntax

import (
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/tla/source"
)

var heads = map[Kind]string{
	Parenthesis: "()", If: "if", Case: "case", Let: "let", Lambda: "lambda", Filter: "filter", Image: "image", Mapping: "map",
	Set: "set", Tuple: "tuple", Product: "product", FunctionSet: "->", Index: "at", Record: "record", RecordSet: "records",
	Except: "except", BoxAction: "box", AngleAction: "angle", WeakFair: "wf", StrongFair: "sf",
}

// show writes a tree on one line, each operator before its operands.
func show(e *Expr) string {
	parts, args := []string{heads[e.Kind] + e.Text}, e.Args
	for _, step := range e.Path {
		parts[0], args = strings.TrimPrefix(parts[0]+"|"+step.Name.Text, "|"), append(args, step.Args...)
	}
	for _, bound := range e.Bounds {
		for _, name := range bound.Names {
			parts = append(parts, name.Text)
		}
		if bound.Set != nil {
			parts = append(parts, "in", show(bound.Set))
		}
	}
	for _, field := range e.Fields {
		parts = append(parts, field.Name.Text, show(field.Value))
	}
	for _, update := range e.Updates {
		args = append(append(args, update.Path...), update.Value)
	}
	for _, arg := range args {
		parts = append(parts, show(arg))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestExpressions(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{`a + b * c - d`, `(+ a (- (* b c) d))`},
		{`a - b - c`, `(- (- a b) c)`},
		{`-a ^ 2 + b`, `(+ (-. (^ a 2)) b)`},
		{`-(1, 2)`, `(- 1 2)`},
		{`~a = b /\ c`, `(/\ (~ (= a b)) c)`},
		{`f[1].a'[2, 3]`, `(at (' (at (at f 1) a)) (tuple 2 3))`},
		{`A \X B \X (C \X D)`, `(product A B (() (product C D)))`},
		{`DOMAIN f \cup S`, `(\cup (DOMAIN f) S)`},
		{`a /\ IF b THEN c ELSE d \/ e`, `(/\ a (if b c (\/ d e)))`},
		{`CASE a -> b [] OTHER -> []c`, `(case a b ([] c))`},
		{`{x \in S : x \in T}`, `(filter x in S (\in x T))`},
		{`{(x \in S) : x \in T}`, `(image x in T (() (\in x S)))`},
		{`{x \in S}`, `(set (\in x S))`},
		{`[x, y \in S, <<a, b>> \in T |-> 0]`, `(map x y in S a b in T 0)`},
		{`[x \in S]_v`, `(box (\in x S) v)`},
		{`[a |-> [b : S]]`, `(record a (records b S))`},
		{`[f EXCEPT ![1].a = @, !.b = 2]`, `(except f 1 a @ b 2)`},
		{`WF_I!vars(A) /\ SF_<<x>>(B)`, `(/\ (wf A I|vars) (sf B (tuple x)))`},
		{`I(1)!Op(+, LAMBDA x : x)`, `(I|Op 1 + (lambda x))`},
		{`\E x, y : here(x) :: x`, `(\E x y (here x))`},

		{"/\\ a\n/\\ \\/ b\n   \\/ c\n/\\ d", `(/\ a (\/ b c) d)`},
		{"/\\ a\n/\\ b\n=> c", `(=> (/\ a b) c)`},
		{"/\\ a\n/\\ b\n   => c", `(/\ a (=> b c))`},
		{"/\\ \\E x : a\n/\\ b", `(/\ (\E x a) b)`},
		{"\t\\/ a => b\n        \\/ c", `(\/ (=> a b) c)`},
		{" \\/ a => b\n\t\\/ c", `(\/ (=> a (\/ b c)))`},
	} {
		e, fault := ParseExpr(source.NewFile("", c.text))
		if fault != nil {
			t.Errorf("%q: %v", c.text, fault)
		} else if got := show(e); got != c.want || e.Span.Text() != strings.TrimSpace(c.text) {
			t.Errorf("%q gives %s over %q, want %s", c.text, got, e.Span.Text(), c.want)
		}
	}
}

func moduleOf(body string) *source.File {
	return source.NewFile("M", "---- MODULE M ----\n"+body+"\n====\n")
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{`A == a /\ b \/ c`, "M:2:13: `\\/` after `/\\` is ambiguous"},
		{`A == a = b = c`, "M:2:12: `=` after `=` is ambiguous"},
		{`A = 1`, "M:2:3: expected `==`"},
		{"A == (1\nB == 2", "M:3:1: expected `)` to close the `(` of line 2"},
		{"A == /\\ (1\n)", "M:3:1: expected `)`"},
		{"A == 1 +\nB == 2", "M:3:3: expected a definition, found `==`"},
		{`A == IF a THEN b`, "M:3:1: expected `ELSE`, found the end of the module"},
		{`A == "open`, "M:2:6: this string is not closed"},
		{`A == CHOOSE a, b \in S : TRUE`, "M:2:6: CHOOSE binds one name"},
		{`A == a * l :: b + c`, "M:2:10: this label changes"},
		{"A == 1\nEXTENDS N", "M:3:1: EXTENDS must come first"},
		{"THEOREM T\n<1>1. A\nB == 1", "M:4:1: expected a step of level 1"},
		{"---- MODULE N ----", "M:1:13: module M is never closed"},
		{"A == " + strings.Repeat("{", 100_000), "nested more than 5000 levels"},
		{"A == 1" + strings.Repeat("+1", 100_000), "nested more than 5000 levels"},
		{"A == " + strings.Repeat("WF_", 100_000), "nested more than 5000 levels"},
	} {
		if _, fault := ParseModule(moduleOf(c.body), 0); fault == nil || !strings.Contains(fault.Error(), c.want) {
			t.Errorf("%.40q gives %v, want %s", c.body, fault, c.want)
		}
	}
}

const sample = `EXTENDS Base
CONSTANTS N, _ + _, F(_, _)
RECURSIVE G(_)
LOCAL f[x \in S] == "text"
a \o b == LET I(p) == INSTANCE Far WITH + <- *, q <- p IN I(a)!Op!2
---- MODULE Near ----
====
INSTANCE Near
THEOREM T == ASSUME NEW x \in S, ASSUME P PROVE Q PROVE R
<1> DEFINE d(x) == 1
<1>1. PICK y \in S : P(y) BY <1>2 DEF d, I!Op
<1>2. CASE [][A]_v
  <+> SUFFICES WF_v(A) OBVIOUS
  <*> QED OMITTED
<1> QED
ASSUME N`

func TestUnitsAndImports(t *testing.T) {
	module, fault := ParseModule(moduleOf(sample), 0)
	if fault != nil {
		t.Fatal(fault)
	}
	var names []string
	for _, unit := range module.Units {
		names = append(names, unit.Name.Text)
	}
	for _, imported := range module.Imports {
		names = append(names, imported.Text)
	}
	if got, want := strings.Join(names, ","), `N,+,F,G,f,\o,Near,,T,,Base,Far`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzParseModule(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, body string) {
		file := moduleOf(body)
		module, fault := ParseModule(file, 0)
		if (module == nil) == (fault == nil) || fault != nil && (fault.Span.Line() < 1 || fault.Span.End > len(file.Text)) {
			t.Fatalf("%q gives %v and %v", body, module, fault)
		}
	})
}

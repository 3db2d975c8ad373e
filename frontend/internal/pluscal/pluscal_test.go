package pluscal

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
)

var heldTranslation = regexp.MustCompile(`(?s)\\\* BEGIN TRANSLATION.*END TRANSLATION *\n`)

// recorded returns the files of testdata, whose translations TLC's translator made.
func recorded(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	paths, _ := filepath.Glob("testdata/*.tla")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(path)] = string(text)
	}
	if len(texts) == 0 {
		t.Fatal("no recorded translations")
	}
	return texts
}

func algorithmOf(text string) *Algorithm { return Find(source.NewFile("Test.tla", text)) }

func module(algorithm string) string {
	return "---- MODULE Test ----\n(* --algorithm A {\n" + algorithm + "\n} *)\n====\n"
}

func rewritten(t *testing.T, text string, force bool) string {
	t.Helper()
	now, fault := algorithmOf(text).Rewritten(force)
	if fault != nil {
		t.Fatal(fault)
	}
	return now
}

func loaded(t *testing.T, text string) (*Algorithm, *syntax.Module) {
	t.Helper()
	a := algorithmOf(text)
	m, fault := a.Module(strictly, false)
	if fault != nil {
		t.Fatal(fault)
	}
	return a, m
}

func TestTranslationMeansWhatTLCsDoes(t *testing.T) {
	for name, text := range recorded(t) {
		a, _ := loaded(t, text)
		if !a.equivalent || a.Stale != nil {
			t.Errorf("%s: differs from TLC's: %v", name, a.Stale)
		}
		if got, want := a.generator.algorithmChecksum(), a.checksums().algorithm; got != want || a.editedByHand() {
			t.Errorf("%s: checksum %s, want %s; edited by hand: %t", name, got, want, a.editedByHand())
		}
		if rewritten(t, text, false) != text {
			t.Errorf("%s: an up-to-date translation is replaced", name)
		}
		own := rewritten(t, heldTranslation.ReplaceAllString(text, ""), false)
		if a, _ := loaded(t, own); !a.equivalent || a.editedByHand() || rewritten(t, own, true) != own {
			t.Errorf("%s: its own translation is not up to date", name)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, row := range []struct{ algorithm, at, message string }{
		{"variables x; process (P = 1) { skip }", "skip", "it is the first of its body"},
		{"variables x; { a: x := 1; while (x < 2) skip }", "while", "it is a `while`"},
		{"variables x; { a: x := 1; if (x = 1) { x[1] := 2 } }", "x[1]", "`x` is assigned earlier in the same step"},
		{"variables x; { a: x := 1; with (y = 1) { x := y } }", "with", "`x` is assigned earlier in the same step"},
		{"variables x, y; { a: x := 1; with (z = 1) { y := z }; x[2] := 2 }", "x[2]", "`x` is assigned earlier"},
		{"variables x; { a: if (x) { b: x := 1 }; print x }", "print", "the statement before it has a label inside"},
		{"variables x; { a: if (x) { goto a }; print x }", "print", "it follows a `call`, `return` or `goto`"},
		{"variables x; { a: with (y = 1) { b: skip } }", "b:", "no label inside `with`"},
		{"variables x; { with (y = 1) { x := 1; x[2] := 2 } }", "x[2]", "there can be none inside `with`"},
		{"variables x; macro m() { x := 2 } { a: x := 1; m() }", "x := 2", "in the macro called at line 3, column 48"},
		{"variables x; macro m() { b: skip } { m() }", "b:", "a macro cannot have a label"},
		{"variables x; macro m(v) { v := 1 } { m(2) }", "2)", "not a variable"},
		{"variables x; macro m(v) { m(v) } { m(x) }", "m(v) }", "there is no macro `m`"},
		{"variables x; procedure p(v) { return } { call p() }", "p()", "called with 0 arguments, but takes 1"},
		{"variables x; { a: goto b }", "b }", "there is no label `b`"},
		{"variables x; { a: return }", "return", "outside a procedure"},
		{"variables x; { a: skip; a: x := 1 }", "a: x", "already taken"},
		{"variables x; { Done: skip }", "Done", "reserved"},
		{"variables x, pc; { skip }", "pc", "already taken"},
		{"variables x; { y := 1 }", "y :=", "not a variable of the algorithm"},
		{"variables x; { x := 1 || x[2] := 2 }", "x := 1", "twice in one statement"},
		{"variables x, y; { x := 1 y := 2 }", "y := 2", "cannot go on with `y`"},
		{"variables x; { x = 1 }", "= 1", "expected `:=`"},
		{"variables x; { x := (1 + ; }", "; }", "expected an expression"},
		{"variables x; { either skip }", "}\n", "expected `or`"},
		{"variables x; define { D == 1 + } { skip }", "A {", "expected"},
		{"variables x; { " + strings.Repeat("if (x) ", 300) + "skip }", "", "nested more than 200"},
		{"variables x; macro a(v) { print <<v, v, v, v, v, v, v, v, v>> } macro b(v) { a(<<v, v, v, v, v, v, v, v, v>>) } " +
			"macro c(v) { b(<<v, v, v, v, v, v, v, v, v>>) } macro d(v) { c(<<v, v, v, v, v, v, v, v, v>>) } " +
			"macro e(v) { d(<<v, v, v, v, v, v, v, v, v>>) } macro f(v) { e(<<v, v, v, v, v, v, v, v, v>>) } { f(x) }", "", "expand to more than"},
	} {
		_, fault := algorithmOf(module(row.algorithm)).Module(strictly, false)
		if fault == nil {
			t.Errorf("%s: no fault", row.algorithm)
			continue
		}
		if at := fault.Span.Written(); !strings.Contains(fault.Message, row.message) || !strings.HasPrefix(at.File.Text[at.Start:], row.at) {
			t.Errorf("%.80s: got %q at %q, want %q at %q", row.algorithm, fault.Message, at.Text(), row.message, row.at)
		}
	}
}

func TestStaleness(t *testing.T) {
	checksums := regexp.MustCompile(` \(chksum.*`)
	for _, row := range []struct{ file, old, now, want string }{
		{"Workers.tla", "more:  i := i + 1;", "more:  i := i + 2;", "differ in `more`"},
		{"Workers.tla", "fair+ process", "fair process", "fairness in `Spec`"},
		{"Workers.tla", "done = FALSE;", "done = FALSE, extra = 0;", "differ in `vars`"},
		{"Workers.tla", "stop: done", "done", "cannot be translated (line 58"},
		{"Workers.tla", "done' = TRUE", "done' = FALSE", "`stop`"},
		{"Workers.tla", "variables queue", "\n\\* A comment.\n   variables    queue", ""},
		{"Unlabelled.tla", "(termination, ", "(", "fairness in `Spec`"},
		{"Endless.tla", "turn < 3; turn", "turn < 4; turn", "differ in `Up`"}, // TLC's checksum misses this one.
	} {
		text := strings.Replace(recorded(t)[row.file], row.old, row.now, 1)
		for _, text := range []string{text, checksums.ReplaceAllString(text, "")} {
			a, _ := loaded(t, text)
			if (a.Stale != nil) != (row.want != "") || a.Stale != nil && !strings.Contains(a.Stale.Message, row.want) {
				t.Errorf("%s: got %v, want %q", row.now, a.Stale, row.want)
			}
		}
	}
}

// TLC's checksum of an algorithm without processes does not cover the options.
func TestARemovedOptionIsNoticed(t *testing.T) {
	for _, option := range []string{"wf", "termination", "noDoneDisjunct"} {
		line := "PlusCal options (" + option + ")\n"
		text := rewritten(t, line+module("variables x = 0; { a: x := 1 }"), false)
		if a, _ := loaded(t, strings.Replace(text, line, "\n", 1)); a.Stale == nil {
			t.Errorf("no warning without %s", option)
		}
	}
}

func TestPlacesLeadToTheAlgorithm(t *testing.T) {
	byTLC := recorded(t)["Workers.tla"]
	for _, text := range []string{byTLC, heldTranslation.ReplaceAllString(byTLC, "")} {
		_, m := loaded(t, text)
		body := definition(m.Units, "more")
		guard, update := body.Args[0].Span, body.Args[1].Span
		if guard.Line() != 50 || !guard.TestsLabel() || update.TestsLabel() || update.Written().Text() != "i := i + 1" {
			t.Errorf("the guard is at %s, and the update is %q", guard, update.Written().Text())
		}
		if step := guard.File.Translation.Steps["more"]; step != (source.Step{Label: "more", Process: "Worker"}) {
			t.Errorf("the step is %+v", step)
		}
	}
}

func TestRewritingKeepsTheRest(t *testing.T) {
	before := "\ufeffprose \xe9\r\n" + strings.ReplaceAll(module("variables x = 0; { a: x := 1 }"), "\n", "\r\n") + "notes"
	after := rewritten(t, before, false)
	if strings.Count(after, "\n") != strings.Count(after, "\r\n") || regexp.MustCompile(`(?s)\\\* BEGIN.*END TRANSLATION\r\n`).ReplaceAllString(after, "") != before {
		t.Errorf("got %q", after)
	}
}

func TestAnEditByHandIsKept(t *testing.T) {
	text := rewritten(t, module("variables x = 0; { a: x := 1 }"), false)
	unsummed := regexp.MustCompile(` \(chksum.*`).ReplaceAllString(text, "")
	for _, edited := range []string{strings.Replace(text, "x' = 1", "x' = 2", 1), strings.Replace(unsummed, `\* END`, "Inv == x < 2\n\\* END", 1)} {
		if _, fault := algorithmOf(edited).Rewritten(false); fault == nil || !strings.Contains(fault.Message, "edited by hand") {
			t.Errorf("got %v", fault)
		}
		if rewritten(t, edited, true) != text {
			t.Error("forcing does not restore the translation")
		}
	}
}

func TestAnAlgorithmThatOnlyIllustrates(t *testing.T) {
	if algorithmOf("---- MODULE M ----\n(* It has no --algorithm of its own. *)\n\\* --algorithm Old {\n====") != nil {
		t.Error("a mention counts as an algorithm")
	}
	a, m := loaded(t, strings.Replace(module("variables x; { ... }"), "====", "VARIABLE x\nInit == x = 0\n====", 1))
	if len(m.Units) != 2 || a.Stale != nil {
		t.Errorf("got %d units and %v", len(m.Units), a.Stale)
	}
}

func TestDamagedAlgorithmsNeverPanic(t *testing.T) {
	random, faults := rand.New(rand.NewPCG(1, 2)), 0
	texts := recorded(t)
	for _, name := range []string{"Workers.tla", "Unlabelled.tla", "Endless.tla"} {
		words := strings.SplitAfter(heldTranslation.ReplaceAllString(texts[name], ""), " ")
		for range 150 {
			damaged := append([]string{}, words...)
			damaged[random.IntN(len(words))] = words[random.IntN(len(words))]
			if a := algorithmOf(strings.Join(damaged, "")); a != nil {
				if _, fault := a.Module(strictly, false); fault != nil && fault.Span.Line() > 0 {
					faults++
				}
			}
		}
	}
	if faults < 50 {
		t.Errorf("only %d faults were found", faults)
	}
}

func TestAShortArgumentKeepsTheEndOfABulletList(t *testing.T) {
	_, m := loaded(t, module(`variables x = TRUE;
macro M(longername) { await longername /\ \/ x
                                          \/ ~x
                                  /\ FALSE }
{ l: M(x) }`))
	guard := definition(m.Units, "l").Args[1]
	if sides, ok := guard.Operands(`/\`); !ok || sides[1].Span.Text() != "FALSE" {
		t.Errorf("FALSE is no conjunct of %s", guard.Span.Text())
	}
}

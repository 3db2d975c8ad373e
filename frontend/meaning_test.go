package frontend_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func load(t *testing.T, request frontend.Request) *model.Spec {
	t.Helper()
	spec, err := frontend.Load(request)
	if err != nil {
		t.Fatal(err)
	}
	return spec
}

// values evaluates the spec's Extra.
func values(t *testing.T, spec *model.Spec) string {
	t.Helper()
	var all []string
	for _, extra := range spec.Extra {
		v, err := eval.New(t.Context(), spec).Value(extra.Expr, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, v.String())
	}
	return strings.Join(all, " ")
}

// TLC, too, finds every assumption in these modules true.
func TestFacts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/facts/*.tla")
	if len(paths) == 0 {
		t.Fatal("no facts")
	}
	for _, path := range paths {
		spec := load(t, frontend.Request{Spec: path})
		for _, fact := range spec.Assumptions {
			if holds, err := eval.New(t.Context(), spec).Holds(fact.Expr, nil, nil); !holds {
				t.Errorf("%s is false: %v", fact.Expr.Span, err)
			}
		}
	}
}

func TestEveryBundledModuleResolves(t *testing.T) {
	paths, _ := filepath.Glob("internal/library/*/*.tla")
	if len(paths) == 0 {
		t.Fatal("no bundled modules")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".tla")
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// A bundled definition is resolved only when it is used.
		module := "EXTENDS " + name + "\n"
		for i, head := range definitionHead.FindAllStringSubmatch(string(text), -1) {
			module += fmt.Sprintf("Use%d%s == %s%s\n", i, head[2], head[1], placeholders.ReplaceAllString(head[2], ""))
		}
		if err := frontend.Parse(spectest.Write(t, module, "").Spec, nil, false); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

var (
	definitionHead = regexp.MustCompile(`(?m)^(\w+)(\(.*?\))? ==`)
	placeholders   = regexp.MustCompile(`\(_(, _)*\)`)
)

const inner = `---- MODULE Inner ----
EXTENDS Common
CONSTANT K
Size == 1
Both == <<Size, Shared, K>>
====`

const common = `---- MODULE Common ----
EXTENDS Naturals
Shared == 2
LOCAL Hidden == 0
====`

func TestOverrides(t *testing.T) {
	const root = `EXTENDS Common
CONSTANTS C, F(_, _)
I == INSTANCE Inner WITH K <- C
INSTANCE Inner WITH K <- 0
Numbers(unused) == INSTANCE Naturals
Hidden == 9
Few == 0..1
THEOREM Claim == FALSE
Sum(a, b) == a + b`
	for _, c := range []struct{ config, constants, ask, want string }{
		{`C = 3 F <- Sum`, "", `I!Both; F(1, 2); Numbers(0)!+(2, 2)`, `<<1, 2, 3>> 3 4`},
		{`C = m F(1, m) = "x" F(2, m) = "y"`, "", `F(1, C); F(2, m)`, `"x" "y"`},
		{`C = 3 F(1, 2) = 5 F(1, 2) = 6`, "", `F(1, 2)`, `5`},
		{`C = 3 F <- Sum Claim = TRUE`, "", `Claim`, `FALSE`},
		{`C = 3 F <- Sum Shared <- Hidden`, "", `I!Both`, `<<1, 9, 3>>`},
		{`C = 3 F <- Sum Size = 5`, "", `Size; Both; I!Size`, `5 <<1, 2, 0>> 1`},
		{`C = 3 F <- Sum Size = [Inner] 5`, "", `Size; Both; I!Both`, `5 <<5, 2, 0>> <<5, 2, 3>>`},
		{`C = 3 F <- Sum I!Size <- Hidden`, "", `I!Size; Size`, `9 1`},
		{`C = 3 F <- Sum Nat <- Few`, "", `Nat`, `{0, 1}`},
		{`C = 3 F <- Sum`, `C=<<-Hidden, Few>>`, `C`, `<<-9, {0, 1}>>`},
		{``, `C={z, y}; F=LAMBDA a, b : a; Size=Size`, `C; F(z, 5); Size`, `{z, y} z Size`},
	} {
		request := spectest.Write(t, root, "CONSTANTS "+c.config, inner, common)
		request.Extra = strings.Split(c.ask, "; ")
		if c.constants != "" {
			request.Constants = strings.Split(c.constants, "; ")
		}
		if got := values(t, load(t, request)); got != c.want {
			t.Errorf("%s %s gives %s, want %s", c.config, c.constants, got, c.want)
		}
	}
}

func TestAnnotations(t *testing.T) {
	request := spectest.Write(t, `VARIABLE x
Init == x = 0
Next == x' = x
Can(A) == ENABLED A
Later(e) == e'
CanByName(A) == LET B == A IN ENABLED B
CanLater(A) == (ENABLED A)'
ByName(A) == LET B == A  C(D) == B /\ D IN C(TRUE)
RECURSIVE Ping(_), Pong(_)
Ping(n) == Pong(n)
Pong(n) == IF n THEN x' ELSE Ping(n)
Leaf == 1
\* Says "hello".
Scopes(p) == \E q \in {Leaf} : (\E r \in {1} : r) /\ q /\ LET d == x IN d`, "")
	request.Extra = []string{"Leaf", "Can(Next)", "Later(1)", "Ping(1)", "WF_x(Next)", "Scopes(1)", "CanByName(Next)", "CanLater(Next)", "ByName(Next)"}
	spec := load(t, request)
	for i, want := range []model.Level{0, 1, 2, 2, 3, 1, 1, 2, 2} {
		if got := spec.Extra[i]; got.Expr.Level != want || !got.Expr.Closed {
			t.Errorf("%s has level %d, want %d", got.Name, got.Expr.Level, want)
		}
	}
	scopes := spec.Extra[5].Expr.Def
	and := scopes.Body.Args[0]
	got := fmt.Sprint(scopes.Body.Closed, and.Closed, and.Args[0].Closed, and.Args[1].Closed, and.Args[2].Closed, and.Args[2].Args[0].Closed)
	if got != "true false true false true false" || scopes.Comment != `Says "hello".` {
		t.Errorf("closed: %s; comment: %s", got, scopes.Comment)
	}
	if !spec.Extra[3].Expr.Def.Recursive || scopes.Recursive {
		t.Error("Ping alone is recursive")
	}
}

func TestSettingsWithoutEffectAreReported(t *testing.T) {
	spec := spectest.Load(t, "VARIABLE x\nSpec == x = 0 /\\ [][x' = x]_x\nA == x", "SPECIFICATION Spec VIEW A _PERIODIC A CONSTANTS m = m N = 1")
	var got []string
	for _, warning := range spec.Warnings {
		got = append(got, warning.Code+" "+warning.Span.Text())
	}
	if fmt.Sprint(got) != "[ignored-setting N ignored-setting A]" || !spec.Reduced || !spec.CheckDeadlock {
		t.Errorf("got %v for %+v", got, spec)
	}
}

func TestModuleSearch(t *testing.T) {
	library := spectest.Write(t, "---- MODULE Far ----\nfar == 1\n====", "", "---- MODULE Near ----\nnear == 0\n====")
	request := spectest.Write(t, "---- MODULE Root ----\nEXTENDS Near, Far, Functions, Naturals, Behind\n====\n---- MODULE Behind ----\nbehind == 4\n====", "",
		"---- MODULE Near ----\nnear == 2\n====", "---- MODULE Functions ----\nRange == 3\n====", "---- MODULE Naturals ----\n====")
	request.Spec, request.Libs = strings.TrimSuffix(request.Spec, ".tla"), []string{filepath.Dir(library.Spec)}
	request.Extra = []string{"<<far, near, Range, behind, 2 + 3>>"}
	if got := values(t, load(t, request)); got != "<<1, 2, 3, 4, 5>>" {
		t.Errorf("got %s", got)
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	for _, form := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		request := frontend.Request{Spec: filepath.Join(t.TempDir(), "M.tla"), Extra: []string{"A"}}
		for path, text := range map[string]string{
			request.Spec: "---- MODULE M ----\r\nCONSTANT C \\* é\r\nA ≜ ∧ C = \"é\"\r\n    ∧ TRUE\r\n====\r\n",
			strings.TrimSuffix(request.Spec, "tla") + "cfg": "CONSTANT\r\nC = \"é\"\r\n",
		} {
			saved, err := form.NewEncoder().Bytes([]byte(text))
			if err = errors.Join(err, os.WriteFile(path, saved, 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		if got := values(t, load(t, request)); got != "TRUE" {
			t.Errorf("%v gives %s", form, got)
		}
	}
}

func TestEnabledKnowsTheVariablesOfItsInstance(t *testing.T) {
	request := spectest.Write(t, "VARIABLE x\nInit == x = 0\nNext == x' = x\nD == x\nI == INSTANCE Outer WITH a <- x, b <- x, c <- D, d <- 0", "",
		"---- MODULE Outer ----\nVARIABLES a, b, c, d\nJ == INSTANCE Fair WITH e <- {a}\nCan == ENABLED d\n====",
		"---- MODULE Fair ----\nVARIABLES c, e\nLive == WF_c(e' = e)\n====")
	request.Extra = []string{"I!Can", "I!J!Live"}
	spec := load(t, request)
	for i, want := range []string{"bcd", "bcde"} {
		body, got := spec.Extra[i].Expr.Def.Body, ""
		for _, def := range body.Mapped {
			got += def.Name
		}
		if got != want || body.Args[0].Level == model.ConstantLevel {
			t.Errorf("%s maps %s over level %d, want %s", spec.Extra[i].Name, got, body.Args[0].Level, want)
		}
	}
}

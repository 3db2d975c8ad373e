package scan

import (
	"strings"
	"testing"
)

func texts(tokens []Token) string {
	var all []string
	for _, token := range tokens {
		if token.Kind == Invalid {
			all = append(all, "INVALID")
		} else if token.Kind != End {
			all = append(all, token.Text)
		}
	}
	return strings.Join(all, " ")
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		`x'=x+1`:                     `x ' = x + 1`,
		`1..2 1.5 r.a 3rd`:           `1 .. 2 1.5 r . a 3rd`,
		`a \land b /= c =< d`:        `a /\ b # c <= d`,
		`∀ n ∈ ℕ : ⟨n⟩ ≠ □x`:         `\A n \in Nat : << n >> # [] x`,
		`S\T \in\inT`:                `S \ T \in \in T`,
		`s \o t \o17 \hFF`:           `s \o t \o17 \hFF`,
		`[][A]_v <<A>>_v WF_v(A)`:    `[] [ A ]_ v << A >>_ v WF_ v ( A )`,
		`<1>a. <*> <<1>> <<x<1>>`:    `<1>a. <*> << 1 >> << x < 1 >>`,
		`a (* b (* c *) d *) e \* f`: `a e`,
		"a \\* b\rc":                 `a c`,
		`"(*" "a\"b\\"`:              `(* a"b\`,
		`-------- ======= -- ==`:     `---- ==== -- ==`,
		`a (* b (* c *)`:             `a INVALID`,
		"\"open\nb":                  `INVALID`,
		"a ; b":                      `a INVALID`,
	} {
		if got := texts(All(text)); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestColumns(t *testing.T) {
	for text, want := range map[string]int{
		"\tx": 8, "ab\tx": 8, "12345678\tx": 16, "a\r\n  x": 2, "∧ ∧ x": 4, "(* \n é *) x": 6,
	} {
		if tokens := All(text); tokens[len(tokens)-2].Column != want {
			t.Errorf("in %q, x is in column %d, want %d", text, tokens[len(tokens)-2].Column, want)
		}
	}
}

func TestTextAroundTheModuleIsSkipped(t *testing.T) {
	got := texts(Module("it's \" junk ;\n---- MODULE A ----\n----MODULE B----\n====\nx\n====\nmore (* junk", 0, false))
	if want := "---- MODULE A ---- ---- MODULE B ---- ==== x ===="; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCommentAboveAToken(t *testing.T) {
	for text, want := range map[string]string{
		"a\n\\* One,\r\n\\* two.\r\nx":               "One, two.",
		"a\n(*****)\n(* Boxed. *)\n(*****)\nx":       "Boxed.",
		"a\n(* Long\n * one. *)\nx":                  "Long one.",
		"a \\* Trailing.\nx":                         "",
		"a\n\\* Far.\n\nx":                           "",
		"a \\* Trailing.\n\\* Far.\n\n\\* Near.\n x": "Near.",
	} {
		tokens := All(text)
		if got := CommentText(tokens[len(tokens)-2].Comment); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzAll(f *testing.F) {
	f.Add("x' = \"a\\n\" (* c *) \\* d\n\t<1>a. \\h1F 1.5 ∧ ----")
	f.Fuzz(func(t *testing.T, text string) {
		tokens, end := All(text), 0
		for i, token := range tokens {
			if last := i == len(tokens)-1; token.Start < end || token.End > len(text) || last != (token.Kind <= Invalid) {
				t.Fatalf("token %d of %q is %+v", i, text, token)
			}
			end = token.End
			CommentText(token.Comment)
		}
	})
}

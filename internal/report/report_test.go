package report

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/resulttest"
	"github.com/fathom/fathom/internal/tla/source"
)

var update = flag.Bool("update", false, "rewrite the files under testdata")

func compare(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || got != string(want) {
		t.Errorf("%s differs (%v); got:\n%s", path, err, got)
	}
}

func text(r *result.Result) string {
	var out strings.Builder
	NewPrinter(&out).Result(r)
	return out.String()
}

func jsonText(t *testing.T, r *result.Result) string {
	t.Helper()
	var out strings.Builder
	if err := WriteJSON(&out, NewDocument(r)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) { compare(t, "testdata/sample.txt", text(resulttest.Sample("words"))) }

// Scripts rely on format 1: the stored file may gain fields, but none may change or go.
func TestJSONKeepsFormat1(t *testing.T) {
	compare(t, "testdata/format1.json", jsonText(t, resulttest.Sample("words")))
}

func TestJSONCarriesAnyText(t *testing.T) {
	var read struct{ Notes []string }
	if err := json.Unmarshal([]byte(jsonText(t, resulttest.Sample(resulttest.Hostile))), &read); err != nil || read.Notes[0] != resulttest.Hostile {
		t.Errorf("got %q, %v", read.Notes, err)
	}
}

func TestTextObeysNoTerminalAndNoLog(t *testing.T) {
	for line := range strings.SplitSeq(text(resulttest.Sample(resulttest.Hostile)), "\n") {
		if strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) || r == '\u202e' }) {
			t.Errorf("a control character in %q", line)
		}
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			t.Errorf("GitHub Actions would take %q for a command", line)
		}
	}
}

func TestTheCaretStandsUnderTheFault(t *testing.T) {
	long := strings.Repeat("x", 500)
	for _, row := range []struct{ text, line, carets string }{
		{"a == bad", "a == bad", "     ^^^"},
		{"a\t== bad\r\nb", "a       == bad", "           ^^^"},
		{`"é世" bad`, `"é世" bad`, "      ^^^"},
		{long + "bad" + long, "... " + long[:100] + "bad" + long[:100] + " ...", strings.Repeat(" ", 104) + "^^^"},
	} {
		start := strings.Index(row.text, "bad")
		line, carets := underline(source.Span{File: source.NewFile("M.tla", row.text), Start: start, End: start + 3})
		if line != row.line || carets != row.carets {
			t.Errorf("got\n%s\n%s\nwant\n%s\n%s", line, carets, row.line, row.carets)
		}
	}
}

func TestColourIsOnlyAddedAroundText(t *testing.T) {
	var out strings.Builder
	(&Printer{out: &out, colour: true}).Line(1, Red.Of("a\x1b"), Plain.Of("b"))
	if want := " \x1b[31ma\\x1b\x1b[0mb\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

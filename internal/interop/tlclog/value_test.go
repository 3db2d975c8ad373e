package tlclog

import (
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		`-1..1`:                                 "{-1, 0, 1}",
		"<< <<>>,\n   {2, 1}, TRUE >>":          "<<<<>>, {1, 2}, TRUE>>",
		`[a |-> "x\"\\, y", b |-> 1st]`:         `[a |-> "x\"\\, y", b |-> 1st]`,
		`(<<1, r>> :> 0 @@ <<2, r>> :> (1:>3))`: "(<<1, r>> :> 0 @@ <<2, r>> :> <<3>>)",
		`SUBSET (1..1 \X {a} \X 1..1)`:          "{{}, {<<1, a, 1>>}}",
		`[a: {1, 2}, b: {TRUE}]`:                "{[a |-> 1, b |-> TRUE], [a |-> 2, b |-> TRUE]}",
		`[1..2 -> {0}] \cup [{} -> {}]`:         "{<<>>, <<0, 0>>}",
		`UNION({1..2, 2..5}) \ {2} \cap 0..3`:   "{1, 3}",
		`SUBSET (1..40)`:                        "log:1:19: expected a smaller set in this state of the log",
		`SUBSET 1`:                              "log:1:13: expected a set in this state of the log",
		`[i \in {1} |-> <expression>]`:          "log:1:8: expected `|->` in this state of the log",
		`{1, `:                                  "log:1:8: expected a value in this state of the log",
		`[a |-> 1, b 1]`:                        "log:1:17: expected `|->` in this state of the log",
		`0..2000000000`:                         "log:1:18: expected a smaller interval in this state of the log",
		strings.Repeat("{", 100_000):            "log:1:1005: expected fewer nested brackets in this state of the log",
	} {
		file := source.NewFile("log", "x = "+text)
		state, fault := parseState(source.Span{File: file, End: len(file.Text)}, value.NewNames())
		got := state["x"].String()
		if fault != nil {
			got = fault.Error()
		}
		if got != want {
			t.Errorf("%.40s gives %s, want %s", text, got, want)
		}
	}
}

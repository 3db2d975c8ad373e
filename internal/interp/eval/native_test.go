package eval_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tools/spectest"
)

func loadNative(t testing.TB, expression string) (*model.Spec, *model.Expr) {
	t.Helper()
	spec := spectest.Load(t, "EXTENDS Integers, Sequences, FiniteSets, FiniteSetsExt, Bags, TLC, TLCExt, Randomization, Json, CSV, IOUtils\n"+
		"ASSUME "+expression, "")
	return spec, spec.Assumptions[0].Expr
}

func TestNativeOperators(t *testing.T) {
	t.Setenv("FATHOM_TEST", "-12")
	files := map[string]string{
		"a.json":    "\ufeff{\"k\": [1, 2.9, true],\r\n \"k2\": {}}",
		"a.ndjson":  "{\"n\": 1}\r\n\r\n{\"n\": 1712329729602}\n",
		"bad.json":  "{\"a\": 1,\n \"b\" 2}",
		"cut.json":  "{\"n\": 1}\n{\"n\": ",
		"null.json": "[1,\n null]",
		"a.csv":     "1;x\r\n2;y\r\n",
	}
	for expression, want := range map[string]string{
		`JsonDeserialize("a.json").k`:                                                "<<1, 2, TRUE>>",
		`ndJsonDeserialize("a.ndjson")`:                                              "<<[n |-> 1], [n |-> 1712329729602]>>",
		`JsonDeserialize("bad.json")`:                                                "bad.json:2:6: this is not JSON: invalid character '2' after object key",
		`ndJsonDeserialize("cut.json")`:                                              "cut.json:2:6: this JSON value is cut off",
		`JsonDeserialize("null.json")`:                                               "null.json:2:2: null is no TLA+ value",
		`JsonDeserialize("missing")`:                                                 "cannot read missing: no such file or directory",
		`JsonDeserialize(".")`:                                                       "it is not a regular file",
		`CSVRead(<<"n", "s">>, ";", "a.csv")[2].s`:                                   `"y"`,
		`CSVRead(<<"n", "s", "t">>, ";", "a.csv")`:                                   "a.csv:1:1: this line has 2 of the 3 fields that CSVRead names",
		`<<CSVRecords("a.csv"), CSVRecords("missing")>>`:                             "<<2, 0>>",
		`atoi(IOEnv.FATHOM_TEST)`:                                                    "-12",
		`zeroPadN(7, 3)`:                                                             `"007"`,
		`ToJson([a |-> {2, 1}] @@ [b |-> (0 :> "<")])`:                               `"{\"a\":[1,2],\"b\":{\"0\":\"<\"}}"`,
		`JsonSerialize("out", 1)`:                                                    "JsonSerialize is not supported",
		`<<AssertError("", 1 \div 0), AssertError("", 1)>>`:                          "<<TRUE, FALSE>>",
		`<<TLCGetAndSet(3, +, 2, 5), TLCGet(3)>>`:                                    "<<5, 7>>",
		`Cardinality(RandomSubset(5, [1..30 -> BOOLEAN]))`:                           "5",
		`RandomSubset(5, 1..3)`:                                                      "{1, 2, 3}",
		`RandomElement(1..2000000000) \in Nat`:                                       "TRUE",
		`[[n \in Nat |-> <<n>>] EXCEPT ![2][1] = @ + 5][2]`:                          "<<7>>",
		`((1 :> 2 @@ 3 :> 1) (+) <<1, 4>>) (-) (2 :> 9 @@ 3 :> 1 @@ 1 :> 1)`:         "<<2>>",
		`[[n \in Nat |-> n] EXCEPT ![2] = [m \in Int |-> @ + m], ![2][1] = 0][2][5]`: "7",
		`[[f |-> [n \in Nat |-> n], g |-> 1] EXCEPT !.f[2] = @ * 4].f[2]`:            "8",
		`<<-1 \in [r |-> [s |-> Nat]].r.s, DOMAIN [s |-> Nat]>>`:                     `<<FALSE, {"s"}>>`,
		`[s |-> Nat] = [s |-> Int]`:                                                  "cannot list the infinite set Nat",
		`<<SUBSET (1..40) \subseteq SUBSET (2..40), Int \subseteq Nat>>`:             "<<FALSE, FALSE>>",
		`TLCCache(1 + 1, 0)`:                                                         "2",
		`TLCCache(RandomElement(1..9), 0)`:                                           "is random or uses TLCGet or TLCSet is not supported",
		`TLCCache(TLCSet(1, 2), 0)`:                                                  "is random or uses TLCGet or TLCSet is not supported",
		`<<0>> (-) <<>>`:                                                             "<<>>",
		`<<Max({3, -1}), Min({3, -1}), Max(1..100)>>`:                                "<<3, -1, 100>>",
		`FoldSet(LAMBDA n, s : IF n > 1 THEN Append(s, n) ELSE s, <<0>>, 1..3)`:      "<<0, 2, 3>>",
		`FoldSet(LAMBDA n, s : Append(s, Len(s)), <<>>, 1..3)`:                       "<<0, 1, 2>>",
	} {
		spec, e := loadNative(t, expression)
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(filepath.Dir(spec.Path), name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		in := eval.New(t.Context(), spec)
		in.Progress, in.Random = &eval.Progress{}, rand.New(rand.NewPCG(1, 2))
		v, err := in.Value(e, nil, nil)
		if err == nil && v.String() != want || err != nil && !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v, %v; want %s", expression, v, err, want)
		}
		if read := spec.Data.Paths(); strings.Contains(expression, `"a.`) && len(read) != 1 {
			t.Errorf("%s: the files read are %v", expression, read)
		}
	}
}

// pollCounter ends after it has been asked a number of times.
type pollCounter struct {
	context.Context
	left int
}

func (c *pollCounter) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAValueThatDoublesLooksAtTheContext(t *testing.T) {
	spec, e := loadNative(t, `Len(FoldSet(LAMBDA n, s : s \o s, <<1>>, 1..20)) > 0`)
	if _, err := eval.New(&pollCounter{t.Context(), 3}, spec).Value(e, nil, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the end of the context", err)
	}
}

package itf_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fathom/fathom/internal/interop/itf"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
	"github.com/fathom/fathom/internal/tools/spectest"
)

// traceOf is the trace in which x takes the listed values.
func traceOf(t *testing.T, values string) (*model.Spec, *behaviour.Trace) {
	t.Helper()
	spec := spectest.Load(t, "EXTENDS Integers, TLC\nCONSTANT m\nVARIABLE x\nInit == <<"+values+">>\nNext == x' = x", "INIT Init NEXT Next CONSTANT m = m")
	list, err := eval.New(t.Context(), spec).Value(spec.Init, nil, nil)
	tuple, ok := list.(*value.Func)
	if !ok {
		t.Fatal(err)
	}
	trace := &behaviour.Trace{}
	for _, v := range tuple.Values() {
		trace.States = append(trace.States, value.State{v})
	}
	return spec, trace
}

func TestAVariableHasOneFormAndItsType(t *testing.T) {
	for _, row := range []struct{ values, written, typeName string }{
		{`-12`, `{"#bigint":"-12"}`, "Int"},
		{`"a\"b", m`, `"a\"b" "m"`, "Str"},
		{`{}, {TRUE}`, `{"#set":[]} {"#set":[true]}`, "Set(Bool)"},
		{`{}`, `{"#set":[]}`, ""},
		{`<<>>, <<TRUE>>`, `[] [true]`, "Seq(Bool)"},
		{`<<m, TRUE>>`, `{"#tup":["m",true]}`, "<<Str, Bool>>"},
		{`<<>>, <<m, TRUE>>`, `[] ["m",true]`, ""},
		{`[up |-> TRUE]`, `{"up":true}`, "{ up: Bool }"},
		{`[up |-> TRUE], [to |-> m], m`, `{"up":true} {"to":"m"} "m"`, ""},
		{`"#set" :> TRUE`, `{"#map":[["#set",true]]}`, "(Str -> Bool)"},
		{`<<>>, "k" :> TRUE`, `{"#map":[]} {"#map":[["k",true]]}`, "(Str -> Bool)"},
		{`[f |-> <<m>>], [f |-> 2 :> m]`, `{"f":{"#map":[[{"#bigint":"1"},"m"]]}} {"f":{"#map":[[{"#bigint":"2"},"m"]]}}`, "{ f: (Int -> Str) }"},
		{`[tag |-> "B", value |-> m], [tag |-> "A", value |-> TRUE]`, `{"tag":"B","value":"m"} {"tag":"A","value":true}`, "A(Bool) | B(Str)"},
	} {
		var document struct {
			Meta   struct{ VarTypes map[string]string } `json:"#meta"`
			States []struct{ X json.RawMessage }
		}
		if err := json.Unmarshal(itf.Marshal(traceOf(t, row.values)), &document); err != nil {
			t.Fatal(err)
		}
		var written []string
		for _, state := range document.States {
			written = append(written, string(state.X))
		}
		if got := strings.Join(written, " "); got != row.written || document.Meta.VarTypes["x"] != row.typeName {
			t.Errorf("%s: got %s of type %q, want %s of type %q", row.values, got, document.Meta.VarTypes["x"], row.written, row.typeName)
		}
	}
}

func randomValue(random *rand.Rand, names *value.Names, depth int) value.Value {
	word := func() value.Value { return names.String([]string{"tag", "value", "#map", "a b"}[random.IntN(4)]) }
	kind := random.IntN(min(2+4*depth, 6))
	if kind < 2 {
		return []value.Value{word(), value.Int(random.IntN(3))}[kind]
	}
	var items []value.Value
	var fields, pairs []value.Pair
	for range random.IntN(3) {
		item := randomValue(random, names, depth-1)
		items, fields = append(items, item), append(fields, value.Pair{Key: word(), Value: item})
		pairs = append(pairs, value.Pair{Key: randomValue(random, names, depth-1), Value: item})
	}
	return []value.Value{value.NewTuple(append([]value.Value{}, items...)...), value.NewSet(items...), value.FuncOf(fields), value.FuncOf(pairs)}[kind-2]
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	random, names := rand.New(rand.NewPCG(1, 2)), value.NewNames()
	spec := &model.Spec{Variables: []*model.Variable{{Name: "x"}}}
	for range 3000 {
		trace := &behaviour.Trace{Loop: &behaviour.Loop{}}
		for range 1 + random.IntN(3) {
			trace.States = append(trace.States, value.State{randomValue(random, names, 3)})
		}
		text := string(itf.Marshal(spec, trace))
		read, err := itf.Read(source.NewFile("", text), []string{"x"}, names)
		if err != nil || *read.Loop != 0 {
			t.Fatalf("%s: %v", text, err)
		}
		for i, state := range trace.States {
			if !value.Equal(read.States[i]["x"], state[0]) {
				t.Fatalf("%s reads back as %s from %s", state[0], read.States[i]["x"], text)
			}
		}
	}
}

func TestBehavioursNameTheirStepsAndShareTheirForms(t *testing.T) {
	spec := spectest.Load(t, "VARIABLE x\nInit == x = <<>>\nPut(key) == x' = [k \\in {key} |-> TRUE]\nNext == Put(\"k\")", "")
	empty, key := value.State{value.NewTuple()}, spec.Names.String("k")
	put := &behaviour.Trace{
		States:  []value.State{empty, {value.FuncOf([]value.Pair{{Key: key, Value: value.Bool(true)}})}},
		Actions: []behaviour.Action{{Name: "Put", Args: []value.Value{key}, Span: spec.Next.Def.Body.Def.Span}},
	}
	const first = `"vars":["x","mbt::actionTaken","mbt::nondetPicks"],"states":[{"#meta":{"index":0},"x":{"#map":[]},` +
		`"mbt::actionTaken":"init","mbt::nondetPicks":{"key":{"tag":"None","value":{"#tup":[]}}}}`
	want := []string{first + `]}`, first + `,{"#meta":{"index":1},"x":{"#map":[["k",true]]},` +
		`"mbt::actionTaken":"Put","mbt::nondetPicks":{"key":{"tag":"Some","value":"k"}}}]}`}
	var got []string
	for _, text := range itf.Behaviours(spec, &behaviour.Trace{States: []value.State{empty}}, put) {
		got = append(got, string(text[strings.Index(string(text), `"vars"`):]))
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

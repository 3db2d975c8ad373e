package itf_test

import (
	"testing"

	"github.com/fathom/fathom/internal/interop/itf"
	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

func TestEveryKindOfValueIsWrittenInItsForm(t *testing.T) {
	names := value.NewNames()
	maps := func(key, to value.Value) value.Value { return value.FuncOf([]value.Pair{{Key: key, Value: to}}) }
	spec := &model.Spec{Path: "M.tla", Variables: []*model.Variable{{Name: "x"}}}
	for form, v := range map[string]value.Value{
		`true`:                              value.Bool(true),
		`{"#bigint":"-12"}`:                 value.Int(-12),
		`"a\"b"`:                            names.String(`a"b`),
		`"r1"`:                              names.Model("r1"),
		`{"#set":[]}`:                       value.NewSet(),
		`[]`:                                value.NewTuple(),
		`[false,{"#set":[true]}]`:           value.NewTuple(value.Bool(false), value.NewSet(value.Bool(true))),
		`{"up":true}`:                       maps(names.String("up"), value.Bool(true)),
		`{"#map":[["#set",true]]}`:          maps(names.String("#set"), value.Bool(true)),
		`{"#map":[["r1",true]]}`:            maps(names.Model("r1"), value.Bool(true)),
		`{"#map":[[{"#bigint":"0"},true]]}`: maps(value.Int(0), value.Bool(true)),
	} {
		want := `{"#meta":{"format":"ITF","source":"M.tla"},"vars":["x"],"states":[{"#meta":{"index":0},"x":` + form + `}],"loop":0}`
		if got := itf.Marshal(spec, &behaviour.Trace{States: []value.State{{v}}, Loop: &behaviour.Loop{}}); string(got) != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

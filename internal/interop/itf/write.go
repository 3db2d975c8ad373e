// Package itf reads and writes the Informal Trace Format, which Apalache and Quint use too.
package itf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Marshal returns the trace as one compact ITF object.
func Marshal(spec *model.Spec, trace *behaviour.Trace) json.RawMessage {
	var w writer
	w.WriteString(`{"#meta":{"format":"ITF","source":`)
	w.text(spec.Path)
	w.WriteString(`},"vars":[`)
	w.each(len(spec.Variables), func(i int) { w.text(spec.Variables[i].Name) })
	w.WriteString(`],"states":[`)
	w.each(len(trace.States), func(i int) { w.state(i, spec.Variables, trace.States[i]) })
	w.WriteString("]")
	if trace.Loop != nil {
		fmt.Fprintf(&w, `,"loop":%d`, trace.Loop.To)
	}
	w.WriteString("}")
	return w.Bytes()
}

// writer builds JSON by hand because variables and fields keep their order, which a map would lose.
type writer struct{ bytes.Buffer }

func (w *writer) state(index int, variables []*model.Variable, state value.State) {
	fmt.Fprintf(w, `{"#meta":{"index":%d}`, index)
	for _, variable := range variables {
		w.WriteString(",")
		w.member(variable.Name, state[variable.Index])
	}
	w.WriteString("}")
}

func (w *writer) value(v value.Value) {
	switch v := v.(type) {
	case value.Bool:
		fmt.Fprintf(w, "%t", bool(v))
	case value.Int:
		fmt.Fprintf(w, `{"#bigint":"%d"}`, int64(v))
	case *value.String:
		w.text(v.Text)
	case *value.Model:
		w.text(v.Name)
	case *value.Set:
		w.WriteString(`{"#set":`)
		w.list(v.Elements()...)
		w.WriteString("}")
	case *value.Func:
		w.function(v)
	default:
		w.WriteString(`{"#unserializable":"no value"}`)
	}
}

func (w *writer) function(f *value.Func) {
	switch {
	case f.IsSequence():
		w.list(f.Values()...)
	case f.IsRecord() && !slices.ContainsFunc(f.Domain().Elements(), isReserved):
		w.WriteString("{")
		w.each(f.Len(), func(i int) {
			name, _ := value.FieldName(f.Key(i))
			w.member(name, f.Values()[i])
		})
		w.WriteString("}")
	default:
		w.WriteString(`{"#map":[`)
		w.each(f.Len(), func(i int) { w.list(f.Key(i), f.Values()[i]) })
		w.WriteString("]}")
	}
}

// isReserved reports whether a reader would take the field for one of the format's own tags.
func isReserved(key value.Value) bool {
	name, _ := value.FieldName(key)
	return strings.HasPrefix(name, "#")
}

func (w *writer) member(name string, v value.Value) {
	w.text(name)
	w.WriteString(":")
	w.value(v)
}

func (w *writer) list(values ...value.Value) {
	w.WriteString("[")
	w.each(len(values), func(i int) { w.value(values[i]) })
	w.WriteString("]")
}

func (w *writer) each(n int, write func(int)) {
	for i := range n {
		if i > 0 {
			w.WriteString(",")
		}
		write(i)
	}
}

func (w *writer) text(s string) {
	quoted, _ := json.Marshal(s) //nolint:errchkjson // A string always marshals.
	w.Write(quoted)
}

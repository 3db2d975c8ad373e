// Package itf reads and writes the Informal Trace Format, which Apalache and Quint use too.
package itf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/tla/behaviour"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// Marshal returns the trace as one compact ITF object.
func Marshal(spec *model.Spec, trace *behaviour.Trace) json.RawMessage {
	w := writer{spec: spec, forms: variableForms(spec, trace)}
	return w.trace(trace)
}

func variableForms(spec *model.Spec, traces ...*behaviour.Trace) []*form {
	forms := make([]*form, len(spec.Variables))
	for i := range forms {
		var values []value.Value
		for _, trace := range traces {
			for _, state := range trace.States {
				values = append(values, state[i])
			}
		}
		forms[i] = formOf(slices.Compact(values))
	}
	return forms
}

// writer builds JSON by hand because variables and fields keep their order, which a map would lose.
type writer struct {
	bytes.Buffer
	spec *model.Spec
	// forms go by variable.
	forms []*form
	// picks is set if each state is to name the action that led to it.
	picks *picks
}

func (w *writer) trace(trace *behaviour.Trace) json.RawMessage {
	variables := w.spec.Variables
	w.WriteString(`{"#meta":{"format":"ITF","source":`)
	w.text(w.spec.Path)
	w.varTypes()
	w.WriteString(`},"vars":[`)
	var names []string
	for _, variable := range variables {
		names = append(names, variable.Name)
	}
	if w.picks != nil {
		names = append(names, actionTaken, nondetPicks)
	}
	w.each(len(names), func(i int) { w.text(names[i]) })
	w.WriteString(`],"states":[`)
	w.each(len(trace.States), func(index int) {
		fmt.Fprintf(w, `{"#meta":{"index":%d}`, index)
		for i, variable := range variables {
			w.WriteString(",")
			w.member(variable.Name, trace.States[index][i], w.forms[i])
		}
		if w.picks != nil {
			w.step(trace, index)
		}
		w.WriteString("}")
	})
	w.WriteString("]")
	if trace.Loop != nil {
		fmt.Fprintf(w, `,"loop":%d`, trace.Loop.To)
	}
	w.WriteString("}")
	return w.Bytes()
}

func (w *writer) varTypes() {
	typed := slices.DeleteFunc(slices.Clone(w.spec.Variables), func(v *model.Variable) bool { return w.forms[v.Index].typeName == "" })
	if len(typed) == 0 {
		return
	}
	w.WriteString(`,"varTypes":{`)
	w.each(len(typed), func(i int) {
		w.key(typed[i].Name)
		w.text(w.forms[typed[i].Index].typeName)
	})
	w.WriteString("}")
}

func (w *writer) value(v value.Value, in *form) {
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
		w.enclosed(`{"#set":[`, "]}", v.Len(), func(i int) { w.value(v.Elements()[i], in.member) })
	case *value.Func:
		w.function(v, in)
	default:
		w.WriteString(`{"#unserializable":"no value"}`)
	}
}

func (w *writer) function(f *value.Func, in *form) {
	values := f.Values()
	switch in.notation {
	case asSequence:
		w.enclosed("[", "]", f.Len(), func(i int) { w.value(values[i], in.element) })
	case asTuple:
		w.enclosed(`{"#tup":[`, "]}", f.Len(), func(i int) { w.value(values[i], in.items[i]) })
	case asRecord:
		w.enclosed("{", "}", f.Len(), func(i int) {
			name, _ := value.FieldName(f.Key(i))
			w.member(name, values[i], in.fields[name])
		})
	case asVariant:
		tag, payload := variantParts(f)
		w.variant(tag, payload, in.fields[tag])
	case asMap:
		w.enclosed(`{"#map":[`, "]}", f.Len(), func(i int) {
			w.WriteString("[")
			w.value(f.Key(i), in.key)
			w.WriteString(",")
			w.value(values[i], in.element)
			w.WriteString("]")
		})
	}
}

func (w *writer) variant(tag string, payload value.Value, in *form) {
	w.WriteString(`{"tag":`)
	w.text(tag)
	w.WriteString(",")
	w.member("value", payload, in)
	w.WriteString("}")
}

func (w *writer) member(name string, v value.Value, in *form) {
	w.key(name)
	w.value(v, in)
}

func (w *writer) key(name string) {
	w.text(name)
	w.WriteString(":")
}

func (w *writer) enclosed(opening, closing string, n int, write func(int)) {
	w.WriteString(opening)
	w.each(n, write)
	w.WriteString(closing)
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

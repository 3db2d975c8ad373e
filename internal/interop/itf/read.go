package itf

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Trace is an ITF trace that has been read. The format writes model values as strings, so they are strings here.
type Trace struct {
	States []map[string]value.Value
	// Loop is the index of the state that a lasso returns to.
	Loop *int
	// Params are the values of the constants for which the trace was made, as far as it gives them.
	Params map[string]value.Value
}

// Unit stands for an empty "#tup", Quint's unit value, which has several translations into TLA+.
func Unit(names *value.Names) value.Value { return names.Model("()") }

// Read decodes a trace. Of its states it takes only the named variables.
func Read(file *source.File, variables []string, names *value.Names) (*Trace, error) {
	fault := func(offset int, message string) error {
		return &source.Diagnostic{
			Class: source.BadConfig, Span: source.Span{File: file, Start: offset, End: offset}, Message: message,
			Hint: "Give a trace in the Informal Trace Format, such as `fathom check --itf` writes.",
		}
	}
	var document struct {
		States []json.RawMessage
		Params []string
		Loop   *int
	}
	err := json.Unmarshal([]byte(file.Text), &document)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fault(max(int(syntax.Offset)-1, 0), "the trace is not JSON: "+syntax.Error())
	}
	if err != nil || len(document.States) == 0 {
		return nil, fault(0, `the trace needs a list of "states"; its "loop" must be a number and its "params" a list of names, if it has them`)
	}
	r, offset := reader{names}, 0
	trace := &Trace{Loop: document.Loop, Params: r.params(document.States[0], document.Params)}
	for i, raw := range document.States {
		offset += max(strings.Index(file.Text[offset:], string(raw)), 0)
		state, err := r.state(raw, variables)
		if err != nil {
			return nil, fault(offset, fmt.Sprintf("state %d: %v", i, err))
		}
		trace.States = append(trace.States, state)
	}
	if trace.Loop == nil {
		trace.closeMarkedLoop(document.States)
	}
	return trace, nil
}

// closeMarkedLoop reads a lasso as Apalache writes it: __InLoop turns true in the step that leaves
// the first state of the loop, and the last state repeats that one.
func (t *Trace) closeMarkedLoop(states []json.RawMessage) {
	start := slices.IndexFunc(states, func(raw json.RawMessage) bool {
		var members object
		return json.Unmarshal(raw, &members) == nil && string(members["__InLoop"]) == "true"
	}) - 1
	if last := len(t.States) - 1; start >= 0 && maps.EqualFunc(t.States[start], t.States[last], value.Equal) {
		t.States, t.Loop = t.States[:last], &start
	}
}

type reader struct{ names *value.Names }

type object = map[string]json.RawMessage

// params leaves out those that have no value in the first state, such as an infinite set.
func (r reader) params(first json.RawMessage, names []string) map[string]value.Value {
	params := map[string]value.Value{}
	for _, name := range names {
		if one, err := r.state(first, []string{name}); err == nil {
			params[name] = one[name]
		}
	}
	return params
}

func (r reader) state(raw json.RawMessage, variables []string) (map[string]value.Value, error) {
	var members object
	if json.Unmarshal(raw, &members) != nil {
		return nil, errors.New("it is not an object")
	}
	state := map[string]value.Value{}
	for _, name := range variables {
		if members[name] == nil {
			return nil, fmt.Errorf("it has no value for %s; is the trace of another spec?", name)
		}
		v, err := r.value(members[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		state[name] = v
	}
	return state, nil
}

func (r reader) value(raw json.RawMessage) (value.Value, error) {
	switch raw[0] {
	case 't', 'f':
		return value.Bool(raw[0] == 't'), nil
	case '"':
		var text string
		err := json.Unmarshal(raw, &text)
		return r.names.String(text), err
	case '[':
		values, err := r.list(raw)
		return value.NewTuple(values...), err
	case '{':
		var members object
		if err := json.Unmarshal(raw, &members); err != nil {
			return nil, err
		}
		return r.object(members)
	}
	return integer(raw)
}

func integer(raw json.RawMessage) (value.Value, error) {
	n, err := strconv.ParseInt(strings.Trim(string(raw), `"`), 10, 32)
	if err != nil {
		return nil, fmt.Errorf("%.40s is not an integer of 32 bits", raw)
	}
	return value.Int(n), nil
}

func (r reader) list(raw json.RawMessage) ([]value.Value, error) {
	var items []json.RawMessage
	if json.Unmarshal(raw, &items) != nil {
		return nil, fmt.Errorf("%.40s is not a list", raw)
	}
	values := make([]value.Value, len(items))
	for i, item := range items {
		var err error
		if values[i], err = r.value(item); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (r reader) object(members object) (value.Value, error) {
	switch {
	case members["#bigint"] != nil:
		return integer(members["#bigint"])
	case members["#tup"] != nil:
		values, err := r.list(members["#tup"])
		if len(values) == 0 {
			return Unit(r.names), err
		}
		return value.NewTuple(values...), err
	case members["#set"] != nil:
		values, err := r.list(members["#set"])
		return value.NewSet(values...), err
	case members["#map"] != nil:
		return r.function(members["#map"])
	case members["#unserializable"] != nil:
		return nil, fmt.Errorf("the writer could not write %.40s", members["#unserializable"])
	}
	var fields []value.Pair
	for _, name := range slices.Sorted(maps.Keys(members)) {
		v, err := r.value(members[name])
		if err != nil {
			return nil, err
		}
		fields = append(fields, value.Pair{Key: r.names.String(name), Value: v})
	}
	return value.FuncOf(fields), nil
}

func (r reader) function(raw json.RawMessage) (value.Value, error) {
	entries, err := r.list(raw)
	pairs := make([]value.Pair, len(entries))
	for i, entry := range entries {
		pair, ok := entry.(*value.Func)
		if !ok || !pair.IsSequence() || pair.Len() != 2 {
			return nil, errors.New(`an entry of a "#map" is not a pair`)
		}
		pairs[i] = value.Pair{Key: pair.Values()[0], Value: pair.Values()[1]}
	}
	return value.FuncOf(pairs), err
}

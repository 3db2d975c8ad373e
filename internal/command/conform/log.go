package conform

import (
	"encoding/json"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/datafile"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// The keys of a line that name the step.
const (
	actionKey = "_action"
	argsKey   = "_args"
)

// A line is what the log says about one step. Its values are as encoding/json decodes them.
type line struct {
	span   source.Span
	fields map[string]any
	action string
}

func badLog(span source.Span, message, hint string) error {
	return &source.Diagnostic{Class: source.BadConfig, Span: span, Message: message, Hint: hint}
}

// parse reads the line with this index.
func parse(lines []source.Span, index int) (line, error) {
	const form = "Write one JSON object on each line."
	l := line{span: lines[index]}
	text := l.span.Text()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&l.fields); err != nil || l.fields == nil || strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		fault := datafile.CheckJSON(l.span)
		switch {
		case fault == nil:
			return l, badLog(l.span, "this line is not a JSON object", form)
		case index == len(lines)-1 && strings.HasSuffix(fault.Message, "cut off"):
			return l, badLog(fault.Span, "the last line of the log is cut off", "Delete that line, or let the program finish writing it.")
		}
		return l, badLog(fault.Span, fault.Message, form)
	}
	if name, named := l.fields[actionKey]; named {
		if l.action, _ = name.(string); l.action == "" {
			return l, badLog(l.span, actionKey+" is not the name of an action", `Write it as a string, such as "_action": "Send".`)
		}
	}
	return l, nil
}

// checkKeys refuses a log that says nothing about the spec, and so would conform to any.
func checkKeys(log *source.File, lines []source.Span, spec *model.Spec) error {
	keys := []string{actionKey, argsKey}
	for _, variable := range spec.Variables {
		keys = append(keys, variable.Name)
	}
	for i := range lines {
		l, err := parse(lines, i)
		if err != nil || slices.ContainsFunc(keys, l.has) {
			return err
		}
	}
	return badLog(source.Span{File: log}, "no key in this log names a variable of the spec or a step", "Use the keys "+strings.Join(keys, ", ")+".")
}

func (l line) has(key string) bool {
	_, found := l.fields[key]
	return found
}

// differ is nil if the line gives the variable its value in the state, or gives it none.
func (l line) differ(variable *model.Variable, state value.State) *difference {
	if logged, given := l.fields[variable.Name]; given {
		return differ(logged, state[variable.Index])
	}
	return nil
}

// target holds the variables whose logged value can mean only one thing, so that they need not be searched for.
func (l line) target(spec *model.Spec) value.State {
	target := make(value.State, len(spec.Variables))
	for i, variable := range spec.Variables {
		target[i] = unambiguous(l.fields[variable.Name])
	}
	return target
}

func unambiguous(logged any) value.Value {
	switch logged := logged.(type) {
	case bool:
		return value.Bool(logged)
	case json.Number:
		if n, err := logged.Int64(); err == nil {
			return value.Int(n)
		}
		// Loggers also write 3.0 and 3e0. A float64 would round some fractions to an integer.
		if n, ok := new(big.Rat).SetString(logged.String()); ok && n.IsInt() && n.Num().IsInt64() {
			return value.Int(n.Num().Int64())
		}
	}
	return nil
}

// witnesses lists the numbers and strings that the line gives. A step that picks from Nat or STRING tries these.
func (l line) witnesses(spec *model.Spec) []value.Value {
	var found []value.Value
	var collect func(logged any)
	collect = func(logged any) {
		switch logged := logged.(type) {
		case string:
			found = append(found, spec.Names.String(logged))
		case []any:
			for _, element := range logged {
				collect(element)
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(logged)) {
				collect(logged[key])
			}
		default:
			if v := unambiguous(logged); v != nil {
				found = append(found, v)
			}
		}
	}
	collect(l.fields[argsKey])
	for _, variable := range spec.Variables {
		collect(l.fields[variable.Name])
	}
	return value.NewSet(found...).Elements()
}

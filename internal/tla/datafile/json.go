package datafile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// JSON reads the text of a span as TLC does: an object is a record, an array a sequence, and a number
// loses its fraction. The error is a diagnostic at the faulty place, or the context's.
func JSON(ctx context.Context, span source.Span, names *value.Names) (value.Value, error) {
	if fault := CheckJSON(span); fault != nil {
		return nil, fault
	}
	d := decoder{Decoder: json.NewDecoder(strings.NewReader(span.Text())), span: span, names: names}
	d.UseNumber()
	return d.value(ctx)
}

// CheckJSON returns the fault of a span that is not one JSON value.
func CheckJSON(span source.Span) *source.Diagnostic {
	err := json.Unmarshal([]byte(span.Text()), new(json.RawMessage))
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case !malformed:
		return nil
	case strings.HasPrefix(syntax.Error(), "unexpected end"):
		return faultAt(span, len(strings.TrimRight(span.Text(), " \t\r\n")), "this JSON value is cut off")
	}
	return faultAt(span, int(syntax.Offset)-1, "this is not JSON: "+syntax.Error())
}

func faultAt(span source.Span, offset int, message string) *source.Diagnostic {
	at := span.Start + max(offset, 0)
	return &source.Diagnostic{Class: source.Evaluation, Span: source.Span{File: span.File, Start: at, End: at}, Message: message}
}

// Lines lists the lines of a file that are not blank.
func Lines(file *source.File) []source.Span {
	var lines []source.Span
	start := 0
	for line := range strings.Lines(file.Text) {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, source.Span{File: file, Start: start, End: start + len(strings.TrimRight(line, "\r\n"))})
		}
		start += len(line)
	}
	return lines
}

type decoder struct {
	*json.Decoder
	span  source.Span
	names *value.Names
}

func (d decoder) value(ctx context.Context) (value.Value, error) {
	token, err := d.Token()
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	end := int(d.InputOffset())
	switch token := token.(type) {
	case bool:
		return value.Bool(token), nil
	case string:
		return d.names.String(token), nil
	case json.Number:
		if n, err := token.Int64(); err == nil {
			return value.Int(n), nil
		}
		if n, _ := token.Float64(); math.Abs(n) < math.MaxInt64 {
			return value.Int(n), nil
		}
		return nil, faultAt(d.span, end-len(token), fmt.Sprintf("the number %s does not fit in 64 bits", token))
	case json.Delim:
		return d.compound(ctx, token == '{')
	}
	return nil, faultAt(d.span, end-len("null"), "null is no TLA+ value")
}

func (d decoder) compound(ctx context.Context, object bool) (value.Value, error) {
	var parts []value.Value
	for d.More() {
		part, err := d.value(ctx)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	if _, err := d.Token(); err != nil || !object {
		return value.NewTuple(parts...), err
	}
	// Of equal keys the last wins.
	var fields []value.Pair
	for i := len(parts) - 2; i >= 0; i -= 2 {
		fields = append(fields, value.Pair{Key: parts[i], Value: parts[i+1]})
	}
	return value.FuncOf(fields), nil
}

// Key is the text under which JSON holds an argument of a function.
func Key(v value.Value) string {
	if text, ok := v.(*value.String); ok {
		return text.Text
	}
	return v.String()
}

// FormatJSON writes a value as TLC does. Sets and sequences both become arrays.
func FormatJSON(v value.Value) string {
	var parts []string
	switch v := v.(type) {
	case value.Bool, value.Int:
		return strings.ToLower(v.String())
	case *value.Set:
		return FormatJSON(value.NewTuple(v.Elements()...))
	case *value.Func:
		for i, element := range v.Values() {
			if parts = append(parts, FormatJSON(element)); !v.IsSequence() {
				parts[i] = quote(Key(v.Key(i))) + ":" + parts[i]
			}
		}
		if v.IsSequence() {
			return "[" + strings.Join(parts, ",") + "]"
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	return quote(Key(v))
}

func quote(text string) string {
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) //nolint:errchkjson // A string always has an encoding.
	return strings.TrimSpace(quoted.String())
}

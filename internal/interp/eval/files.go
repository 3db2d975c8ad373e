package eval

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/datafile"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

func (s *site) file(name value.Value) *source.File {
	file, diagnostic := s.spec.Data.Read(s.text(name))
	if diagnostic != nil {
		panic(s.undefined(diagnostic.Message))
	}
	return file
}

func (s *site) readText(args []value.Value) value.Value { return s.names.String(s.file(args[0]).Text) }

func (s *site) decode(span source.Span) value.Value {
	v, err := datafile.JSON(s.ctx, span, s.names)
	if diagnostic, ok := errors.AsType[*source.Diagnostic](err); ok {
		diagnostic.Hint = "The file is read at " + s.span.String() + "."
		panic(fault{diagnostic})
	}
	if err != nil {
		panic(interruption{err})
	}
	return v
}

func (s *site) readJSON(args []value.Value) value.Value {
	file := s.file(args[0])
	return s.decode(source.Span{File: file, End: len(file.Text)})
}

func (s *site) readJSONLines(args []value.Value) value.Value {
	var values []value.Value
	for _, line := range datafile.Lines(s.file(args[0])) {
		values = append(values, s.decode(line))
	}
	return value.NewTuple(values...)
}

func (s *site) toJSON(args []value.Value) value.Value {
	return s.names.String(datafile.FormatJSON(s.plain(args[0])))
}

// csvLines takes a file that does not exist for an empty one, as TLC does.
func (s *site) csvLines(name value.Value) []source.Span {
	if _, exists := s.spec.Data.Locate(s.text(name)); !exists {
		return nil
	}
	return datafile.Lines(s.file(name))
}

func (s *site) csvRecords(args []value.Value) value.Value { return value.Int(len(s.csvLines(args[0]))) }

// csvRead knows no quoting, and takes the delimiter for a regular expression, as TLC does.
func (s *site) csvRead(args []value.Value) value.Value {
	columns := s.sequence(args[0])
	delimiter, err := regexp.Compile(s.text(args[1]))
	if err != nil {
		panic(s.expected("a regular expression as the delimiter", args[1]))
	}
	var records []value.Value
	for _, line := range s.csvLines(args[2]) {
		s.charge(line.End - line.Start)
		cells := delimiter.Split(line.Text(), -1)
		if len(cells) < len(columns) {
			message := fmt.Sprintf("this line has %d of the %d fields that CSVRead names", len(cells), len(columns))
			panic((&site{s.Interpreter, line}).fault(source.Evaluation, message, "The file is read at "+s.span.String()+"."))
		}
		fields := make([]value.Pair, len(columns))
		for i, column := range columns {
			fields[i] = value.Pair{Key: s.names.String(s.text(column)), Value: s.names.String(cells[i])}
		}
		records = append(records, value.FuncOf(fields))
	}
	return value.NewTuple(records...)
}

func (s *site) environment([]value.Value) value.Value {
	var variables []value.Pair
	for _, entry := range slices.Sorted(slices.Values(os.Environ())) {
		name, text, _ := strings.Cut(entry, "=")
		variables = append(variables, value.Pair{Key: s.names.String(name), Value: s.names.String(text)})
	}
	return value.FuncOf(variables)
}

package eval

import (
	"strconv"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// natives has a row for each operator that a bundled module defines as Native, unless it has an Op of
// its own. The module gives the number of operands.
var natives = map[string]func(s *site, args []value.Value) value.Value{
	"atoi":              (*site).atoi,
	"CSVRead":           (*site).csvRead,
	"CSVRecords":        (*site).csvRecords,
	"IOEnv":             (*site).environment,
	"JsonDeserialize":   (*site).readJSON,
	"ndJsonDeserialize": (*site).readJSONLines,
	"RandomElement":     (*site).randomElement,
	"RandomSubset":      (*site).randomSubset,
	"ReadText":          (*site).readText,
	"TLCGet":            (*site).tlcGet,
	"TLCGetOrDefault":   (*site).tlcGet,
	"TLCModelValue":     (*site).modelValue,
	"TLCSet":            (*site).tlcSet,
	"ToJson":            (*site).toJSON,
	"Trace":             (*site).behaviour,
}

func (in *Interpreter) native(e *model.Expr, sc *scope) code {
	s, operator, args := in.at(e), natives[e.Text()], in.expressions(e.Args, sc)
	if e.Text() == "AssertError" {
		return func(env *cell) value.Value { return value.Bool(s.fails(args[1], env)) }
	}
	if operator == nil {
		return s.refuse(e.Text()+" is not supported", "")
	}
	return func(env *cell) value.Value { return operator(s, evaluateAll(args, env)) }
}

// fails is AssertError. It does not compare the message, which would be in TLC's words.
func (s *site) fails(expression code, env *cell) bool {
	diagnostic := s.try(func() { s.plain(expression(env)) })
	if diagnostic != nil && diagnostic.Class == source.Unsupported {
		panic(fault{diagnostic})
	}
	return diagnostic != nil
}

func (s *site) atoi(args []value.Value) value.Value {
	n, err := strconv.ParseInt(s.text(args[0]), 10, 32)
	if err != nil {
		panic(s.expected("the digits of a 32-bit integer", args[0]))
	}
	return value.Int(n)
}

func (s *site) modelValue(args []value.Value) value.Value { return s.names.Model(s.text(args[0])) }

// print compiles Print and PrintT. The message is evaluated even if nobody reads it, since that can fail.
func (in *Interpreter) print(e *model.Expr, sc *scope) code {
	s, args := in.at(e), in.expressions(e.Args, sc)
	return func(env *cell) value.Value {
		message := s.printable(args[0](env))
		if len(args) == 1 {
			if in.Print != nil {
				in.Print(message.String())
			}
			return value.Bool(true)
		}
		v := s.printable(args[1](env))
		if in.Print != nil {
			in.Print(message.String() + "  " + v.String())
		}
		return v
	}
}

// printable lists a value if it can be listed. Otherwise it stays lazy, and is shown as its text.
func (s *site) printable(v value.Value) value.Value {
	if !isLazy(v) {
		return v
	}
	if diagnostic := s.try(func() { v = s.plain(v) }); diagnostic != nil && diagnostic.Class != source.Unsupported {
		panic(fault{diagnostic})
	}
	return v
}

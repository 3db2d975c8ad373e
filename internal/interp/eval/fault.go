package eval

import (
	"fmt"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Past one of these limits an expression is reported as unsupported.
const (
	maxListed  = 1 << 20 // elements of one set, function or string in memory
	maxVisited = 1 << 26 // elements of a set that is only walked through
	maxDepth   = 200_000 // operators nested in each other, counted through calls
)

// A fault unwinds the evaluation as a panic, and leaves the package as an error.
type fault struct{ diagnostic *source.Diagnostic }

// An interruption is a panic that no branch catches, such as the end of the context.
type interruption struct{ cause error }

// A site is the place of an operator in the user's text. The operators are its methods.
type site struct {
	*Interpreter
	span source.Span
}

func (s *site) fault(class source.Class, message, hint string) fault {
	return fault{&source.Diagnostic{Class: class, Span: s.span, Message: message, Hint: hint}}
}

// undefined is the fault of an expression that has no value.
func (s *site) undefined(message string) fault { return s.fault(source.Evaluation, message, "") }

func (s *site) expected(kind string, found value.Value) fault {
	return s.undefined(fmt.Sprintf("expected %s, found %s", kind, brief(found)))
}

func (s *site) tooLarge(what string, limit int) fault {
	return s.fault(source.Unsupported, fmt.Sprintf("%s has more than %d elements, too many to list", what, limit),
		"Use smaller constants, or only test membership in it.")
}

// brief shortens a value for a message.
func brief(v value.Value) string { return shorten(v.String()) }

func shorten(text string) string {
	const room = 120
	if runes := []rune(text); len(runes) > room {
		return string(runes[:room]) + "..."
	}
	return text
}

// tick looks at the context now and then. Every loop and call that can run for long passes here.
func (in *Interpreter) tick() {
	if in.ticks++; in.ticks > in.nextPoll {
		in.poll()
	}
}

// charge is tick for an operation that handles many elements at once.
func (in *Interpreter) charge(elements int) {
	const elementsPerTick = 16
	in.ticks += uint64(elements / elementsPerTick)
	in.tick()
}

func (in *Interpreter) poll() {
	in.nextPoll = in.ticks + 1024
	if err := in.ctx.Err(); err != nil {
		panic(interruption{err})
	}
}

// descend accounts for levels of the Go stack. The caller takes them off depth again.
func (s *site) descend(levels int) {
	if s.depth += levels; s.depth > maxDepth {
		panic(s.tooDeep())
	}
	s.tick()
}

func (s *site) tooDeep() fault {
	return s.fault(source.Unsupported,
		fmt.Sprintf("the recursion in %s is more than %d operators deep", shorten(s.span.Text()), maxDepth),
		"Check that it has a base case, and that every call comes closer to it.")
}

// try runs work and returns its fault, if it has one. An interruption passes through.
func (in *Interpreter) try(work func()) (diagnostic *source.Diagnostic) {
	saved := in.registers
	defer func() {
		if in.interrupted {
			return
		}
		switch raised := recover().(type) {
		case nil:
		case fault:
			in.registers, diagnostic = saved, raised.diagnostic
		default:
			in.interrupted = true
			panic(raised)
		}
	}()
	work()
	return nil
}

// protect is try for the entry points of the package: it also stops an interruption.
func (in *Interpreter) protect(work func()) (err error) {
	depth := in.depth
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case interruption:
			in.depth, in.interrupted, err = depth, false, raised.cause
		default:
			panic(raised)
		}
	}()
	if diagnostic := in.try(work); diagnostic != nil {
		return diagnostic
	}
	return nil
}

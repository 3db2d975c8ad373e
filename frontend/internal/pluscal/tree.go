package pluscal

import (
	"iter"
	"slices"

	"github.com/fathom/fathom/internal/tla/source"
)

type name struct {
	text string
	span source.Span
}

// program is a parsed algorithm. It has either processes or a main body.
type program struct {
	name       name
	variables  []*binding
	defines    text
	macros     []*routine
	procedures []*routine
	processes  []*routine
	main       *routine

	hasLabel, hasGoto, hasGotoDone bool
	// hasDefault says that a variable has no initial value, and so needs the constant defaultInitValue.
	hasDefault bool
}

// bodies lists the processes, or the main body.
func (p *program) bodies() []*routine {
	if p.main != nil {
		return []*routine{p.main}
	}
	return p.processes
}

func (p *program) routines() []*routine { return slices.Concat(p.procedures, p.bodies()) }

// binding is `x = e` or `x \in e`.
type binding struct {
	name   name
	member bool
	value  text
}

type fairness string

const (
	unfair fairness = ""
	weak   fairness = "WF"
	strong fairness = "SF"
)

// routine is a macro, a procedure, a process or the main body, which has no name.
type routine struct {
	name           name
	params, locals []*binding
	body           []*statement

	// id is set for a process.
	id       *binding
	fairness fairness
	// plusLabels and minusLabels are the labels marked :+ and :-.
	plusLabels, minusLabels []string
	// callees are the procedures that the body calls by itself, not through a macro.
	callees []string
}

type kind uint8

// The kinds of statement, with the fields that they use.
const (
	assign    kind = iota // updates
	await                 // value
	assert                // value, where
	display               // value
	skip                  //
	branch                // value, and two blocks
	either                // blocks
	with                  // bound, and one block
	while                 // value, and one block
	jump                  // target
	call                  // callee, args
	callJump              // callee, args, target
	tailCall              // callee, args
	ret                   //
	macroCall             // callee, args
)

type statement struct {
	kind  kind
	span  source.Span // of its first word
	label name

	updates        []update
	value          text
	bound          binding
	blocks         [][]*statement
	callee, target name
	args           []text
	// where is the place as TLC words it in the message of a failed assertion.
	where, calledAt string
}

// update is `variable path := value`.
type update struct {
	variable    name
	path, value text
}

func (s *statement) labelled() bool { return s.label.text != "" }

func (s *statement) jumps() bool { return s.kind >= jump && s.kind <= ret }

// contains reports whether the test holds of a statement inside s.
func (s *statement) contains(test func(*statement) bool) bool {
	for inner := range walk(s.blocks...) {
		if test(inner) {
			return true
		}
	}
	return false
}

// walk yields the statements of the blocks and those inside them, in the order of the text.
func walk(blocks ...[]*statement) iter.Seq[*statement] {
	return func(yield func(*statement) bool) { visit(blocks, yield) }
}

func visit(blocks [][]*statement, yield func(*statement) bool) bool {
	for _, block := range blocks {
		for _, s := range block {
			if !yield(s) || !visit(s.blocks, yield) {
				return false
			}
		}
	}
	return true
}

// rewrite applies a change to the expressions of the statement itself. It shares no slice with the statement as it was.
func (s *statement) rewrite(change func(text) text) {
	s.value, s.bound.value = change(s.value), change(s.bound.value)
	s.updates, s.args = slices.Clone(s.updates), slices.Clone(s.args)
	for i, u := range s.updates {
		s.updates[i] = update{u.variable, change(u.path), change(u.value)}
	}
	for i, arg := range s.args {
		s.args[i] = change(arg)
	}
}

func find(routines []*routine, wanted string) *routine {
	if i := slices.IndexFunc(routines, func(r *routine) bool { return r.name.text == wanted }); i >= 0 {
		return routines[i]
	}
	return nil
}

// fail unwinds to the nearest syntax.Attempt.
func fail(span source.Span, message, hint string) {
	panic(&source.Diagnostic{Class: source.BadModule, Span: span, Message: message, Hint: hint})
}

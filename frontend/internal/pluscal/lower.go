package pluscal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/source"
)

// lowerer turns the control flow of one routine into assignments to pc and stack.
type lowerer struct {
	*program
	routine *routine
	needsPC bool
}

// lower returns the statements of a step with no loop, label or jump left in them.
func (l lowerer) lower(s step, origin source.Span) []*statement {
	if len(s.statements) == 0 {
		return l.goTo(s.next, origin)
	}
	if loop := s.statements[0]; loop.kind == while {
		body, _ := split(loop.blocks[0], loop.label.text)
		if isTrue(loop.value) {
			return l.lower(body, loop.span)
		}
		return []*statement{{kind: branch, span: loop.span, value: loop.value,
			blocks: [][]*statement{l.lower(body, loop.span), l.lower(step{s.statements[1:], s.next}, loop.span)}}}
	}
	n := len(s.statements) - 1
	last := s.statements[n]
	switch {
	case last.jumps():
		return slices.Concat(s.statements[:n], l.jump(last, s.next))
	case last.contains(func(inner *statement) bool { return inner.labelled() || inner.jumps() }):
		return slices.Concat(s.statements[:n], []*statement{l.compound(last, s.next)})
	}
	return slices.Concat(s.statements, l.goTo(s.next, last.span))
}

// compound lowers a statement each of whose blocks sets pc for itself.
func (l lowerer) compound(s *statement, next string) *statement {
	lowered := *s
	lowered.blocks = nil
	for _, block := range s.blocks {
		head, _ := split(block, next)
		lowered.blocks = append(lowered.blocks, l.lower(head, s.span))
	}
	return &lowered
}

func (l lowerer) goTo(label string, origin source.Span) []*statement {
	if !l.needsPC {
		return nil
	}
	return []*statement{assignment(origin, set("pc", strconv.Quote(label)))}
}

func (l lowerer) jump(s *statement, next string) []*statement {
	if (s.kind == ret || s.kind == tailCall) && !slices.Contains(l.procedures, l.routine) {
		fail(s.span, "`return` stands outside a procedure", "To end a process, write `goto Done`.")
	}
	switch s.kind {
	case jump:
		return l.goTo(s.target.text, s.span)
	case ret:
		lowered := []*statement{assignment(s.span, restore("pc"))}
		for _, b := range l.routine.saved() {
			lowered = append(lowered, assignment(s.span, restore(b.name.text)))
		}
		return append(lowered, assignment(s.span, set("stack", "Tail(stack)")))
	case callJump:
		next = s.target.text
	}
	return l.call(s, next)
}

// call sets the stack and the parameters at once, and then the callee's variables, which may read the parameters.
// A tail call takes over the caller's frame. As in TLC, it leaves the caller's parameters as they are.
func (l lowerer) call(s *statement, next string) []*statement {
	procedure := find(l.procedures, s.callee.text)
	var updates []update
	switch {
	case s.kind != tailCall:
		updates = []update{procedure.push(strconv.Quote(next), "stack")}
	case procedure != l.routine:
		for _, b := range l.routine.locals {
			updates = append(updates, restore(b.name.text))
		}
		updates = append(updates, procedure.push("Head(stack).pc", "Tail(stack)"))
	}
	for i, b := range procedure.params {
		updates = append(updates, update{variable: name{text: b.name.text}, value: s.args[i]})
	}
	lowered := []*statement{assignment(s.span, updates...)}
	for _, b := range procedure.locals {
		lowered = append(lowered, assignment(s.span, update{variable: name{text: b.name.text}, value: b.value}))
	}
	return append(lowered, l.goTo(procedure.body[0].label.text, s.span)...)
}

// saved lists the variables of a routine in the order of a stack frame.
func (r *routine) saved() []*binding { return slices.Concat(r.locals, r.params) }

func (r *routine) push(returnTo, rest string) update {
	fields := []string{"procedure |-> " + strconv.Quote(r.name.text), "pc |-> " + returnTo}
	for _, b := range r.saved() {
		fields = append(fields, fmt.Sprintf("%[1]s |-> %[1]s", b.name.text))
	}
	return set("stack", "<<["+strings.Join(fields, ",\n   ")+"]>>\n\\o "+rest)
}

func restore(variable string) update { return set(variable, "Head(stack)."+variable) }

func set(variable, expression string) update {
	tokens := scan.All(expression)
	value := layOut(source.NewFile("", expression), tokens[:len(tokens)-1])
	for i, w := range value {
		value[i].origin, value[i].implicit = source.Span{}, w.text == "stack"
	}
	return update{variable: name{text: variable}, value: value}
}

func assignment(origin source.Span, updates ...update) *statement {
	return &statement{kind: assign, span: origin, updates: updates}
}

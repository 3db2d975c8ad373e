package pluscal

import (
	"maps"
	"slices"
	"strconv"
)

// names is a set of variables.
type names map[string]bool

// labeller enforces the rules for labels. Where one is missing, it adds one if it may, and else fails.
type labeller struct {
	program *program
	current *routine
	mayAdd  bool
	prefix  string
	count   int
	taken   names
}

func (p *program) placeLabels(o options) {
	l := labeller{program: p, mayAdd: o.addLabels || p.main != nil && !p.hasLabel, prefix: o.labelPrefix, taken: names{}}
	for _, r := range p.routines() {
		for s := range walk(r.body) {
			l.taken[s.label.text] = true
		}
	}
	// The order decides the numbers of the added labels, which are values of pc.
	order := slices.Concat(p.processes, p.procedures)
	if p.main != nil {
		order = p.routines()
	}
	for _, l.current = range order {
		l.block(l.current.body, "it is the first of its body", names{}, false)
	}
}

// block checks statements that follow the assignments to these variables in one step, and adds their own.
// The reason, unless empty, is why the first needs a label. It returns why the statement after the block does.
func (l *labeller) block(block []*statement, reason string, assigned names, inWith bool) string {
	labelled := false
	for _, s := range block {
		if s.labelled() && inWith {
			fail(s.label.span, "there can be no label inside `with`", "Move this statement below the `with`, and keep what it needs in a variable.")
		}
		if s.kind == while {
			reason = "it is a `while`"
		}
		if reason == "" && !s.labelled() {
			reason = l.reassignment(s, assigned, inWith)
		}
		if reason != "" && !s.labelled() {
			l.add(s, reason, inWith)
		}
		if s.labelled() {
			labelled = true
			clear(assigned)
		}
		reason = l.statement(s, assigned, inWith)
	}
	if reason == "" && labelled {
		return "the statement before it has a label inside"
	}
	return reason
}

func (l *labeller) statement(s *statement, assigned names, inWith bool) (reason string) {
	if s.kind == while {
		l.block(s.blocks[0], "", names{}, false)
		return ""
	}
	before := maps.Clone(assigned)
	for _, block := range s.blocks {
		inner := maps.Clone(before)
		if why := l.block(block, "", inner, inWith || s.kind == with); why != "" {
			reason = why
		}
		maps.Copy(assigned, inner)
	}
	for _, variable := range l.assigns(s) {
		assigned[variable] = true
	}
	if s.jumps() {
		return "it follows a `call`, `return` or `goto`"
	}
	return reason
}

// reassignment says which variable the statement would assign for the second time in a step.
// As there can be no label inside a `with`, its assignments count at its start.
func (l *labeller) reassignment(s *statement, assigned names, inWith bool) string {
	variables := l.assigns(s)
	if s.kind == with && !inWith {
		for inner := range walk(s.blocks...) {
			variables = append(variables, l.assigns(inner)...)
		}
	}
	for _, variable := range variables {
		if assigned[variable] {
			return "`" + variable + "` is assigned earlier in the same step"
		}
	}
	return ""
}

// assigns lists the variables that the statement itself counts as assigning. As in TLC, a return or
// a recursive call counts for the variables of all procedures.
func (l *labeller) assigns(s *statement) []string {
	var variables []string
	for _, u := range s.updates {
		variables = append(variables, u.variable.text)
	}
	if !s.jumps() || s.kind == jump {
		return variables
	}
	if s.kind == ret || s.kind == tailCall || s.callee.text == l.current.name.text {
		for _, procedure := range l.program.procedures {
			for _, b := range procedure.saved() {
				variables = append(variables, b.name.text)
			}
		}
	}
	return append(variables, "stack")
}

func (l *labeller) add(s *statement, reason string, inWith bool) {
	switch {
	case inWith:
		fail(s.span, "this statement needs a label, as "+reason+", but there can be none inside `with`",
			"Move it below the `with`, or join the assignments with `||`.")
	case !l.mayAdd && s.calledAt != "":
		fail(s.span, "a label is needed here, as "+reason+", in the macro called at "+s.calledAt,
			"Put a label before the call of the macro, or split the macro if this is not its first statement.")
	case !l.mayAdd:
		fail(s.span, "this statement needs a label, as "+reason, "Put one before it, as in `Name: ...`. A label starts a new atomic step.")
	}
	for s.label.text == "" || l.taken[s.label.text] {
		l.count++
		s.label = name{l.prefix + strconv.Itoa(l.count), s.span}
	}
}

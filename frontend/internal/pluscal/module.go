package pluscal

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/tla/source"
)

// generator writes the declarations and definitions of a translation.
type generator struct {
	*program
	options             options
	needsPC, terminates bool

	// declared lists the variables in the order of `vars`, the first globals of them before the define block.
	declared []name
	globals  int
	// all has every variable, and indexed those of the user's that are functions of the process.
	all, indexed names

	paragraphs []text
	steps      map[string]source.Step
}

func newGenerator(p *program, o options) *generator {
	g := &generator{program: p, options: o, all: names{}, indexed: names{}, steps: map[string]source.Step{}}
	g.needsPC, g.terminates = p.control(o)
	if g.needsPC {
		g.declared = append(g.declared, name{text: "pc"})
	}
	for _, b := range p.variables {
		g.declared = append(g.declared, b.name)
	}
	if p.procedures != nil {
		g.declared = append(g.declared, name{text: "stack"})
	}
	g.globals = len(g.declared)
	for _, r := range p.routines() {
		for _, b := range slices.Concat(r.params, r.locals) {
			g.declared, g.indexed[b.name.text] = append(g.declared, b.name), p.main == nil && r.takesSelf()
		}
	}
	for _, variable := range g.declared {
		g.all[variable.text] = true
	}
	return g
}

// takesSelf is false for a process with a single identifier.
func (r *routine) takesSelf() bool { return r.id == nil || r.id.member }

// self is what identifies the process that runs the routine.
func (g *generator) self(r *routine) text {
	switch {
	case g.main != nil:
		return nil
	case r.takesSelf():
		return plain("self")
	}
	// Without origins, so that the place of an expression does not jump to the head of the process.
	id := slices.Clone(r.id.value)
	for i := range id {
		id[i].origin = source.Span{}
	}
	return id
}

// applied is a use of a definition of the routine, by the process with this identifier.
func (g *generator) applied(r *routine, definition name, self text) text {
	if g.main != nil || !r.takesSelf() {
		return definition.asText()
	}
	return compose("%(%)", definition.asText(), self).from(definition.span)
}

func (g *generator) add(paragraph text) { g.paragraphs = append(g.paragraphs, paragraph) }

func (g *generator) translation() text {
	g.declarations()
	g.add(compose("Init == %", g.initial()))
	for _, r := range g.routines() {
		g.actions(r)
	}
	if g.needsPC || g.main == nil {
		g.next()
	}
	g.add(compose("Spec == %", junction(`/\`, append([]text{plain(`Init /\ [][Next]_vars`)}, g.fairness()...))))
	if g.needsPC && g.terminates {
		g.add(compose("Termination == <>(%)", g.done()))
	}
	return join("\n\n", g.paragraphs).from(g.name.span)
}

func (g *generator) declarations() {
	if len(g.declared) == 0 {
		fail(g.name.span, "the algorithm has no variables", "Declare one after `variables`.")
	}
	var variables, uses []text
	for _, variable := range g.declared {
		variables, uses = append(variables, variable.asText()), append(uses, plain(variable.text))
	}
	declare := func(variables []text) {
		if len(variables) > 0 {
			g.add(compose("VARIABLES %", filled(variables)))
		}
	}
	if g.hasDefault {
		g.add(plain("CONSTANT " + DefaultValue))
	}
	if g.defines != nil {
		declare(variables[:g.globals])
		g.add(g.defines)
		variables = variables[g.globals:]
	}
	declare(variables)
	g.add(compose("vars == <<%>>", filled(uses)))
	var sets []text
	for _, p := range g.processes {
		pattern := "{%}"
		if p.id.member {
			pattern = "(%)"
		}
		sets = append(sets, compose(pattern, p.id.value).from(p.name.span))
	}
	if sets != nil {
		g.add(compose("ProcSet == %", join(` \cup `, sets)))
	}
}

// actions defines one action for each step of the routine, and their disjunction.
func (g *generator) actions(r *routine) {
	w, l := writer{g, g.self(r)}, lowerer{g.program, r, g.needsPC}
	var disjuncts []text
	for _, s := range withInner(r.outerSteps(g.program)) {
		defined := s.label()
		if !g.needsPC {
			defined.text = cmp.Or(r.name.text, "Next")
		}
		g.steps[defined.text] = r.step(s.label())
		head := g.applied(r, defined, w.self)
		g.add(compose("% == %", head, w.action(s, l)).from(defined.span))
		disjuncts = append(disjuncts, head)
	}
	if g.needsPC && r != g.main {
		g.add(compose("% == %", g.applied(r, r.name, w.self), disjunction(disjuncts)).from(r.name.span))
	}
}

func (r *routine) step(label name) source.Step {
	if r.id != nil {
		return source.Step{Label: label.text, Process: r.name.span.Text()}
	}
	return source.Step{Label: label.text, Procedure: r.name.text}
}

// disjunction stays on one line if it is short.
func disjunction(items []text) text {
	if line := join(` \/ `, items); line[len(line)-1].line == 0 && line[len(line)-1].end() <= 60 {
		return line
	}
	return junction(`\/`, items)
}

func (g *generator) done() text {
	if g.main != nil {
		return plain(`pc = "Done"`)
	}
	return plain(`\A self \in ProcSet : pc[self] = "Done"`)
}

func (g *generator) next() {
	var single, procedures, sets []text
	for _, r := range g.routines() {
		use := g.applied(r, r.name, plain("self"))
		switch {
		case r == g.main:
			for _, s := range withInner(r.outerSteps(g.program)) {
				single = append(single, s.label().asText())
			}
		case g.main != nil || !r.takesSelf():
			single = append(single, use)
		case r.id == nil:
			procedures = append(procedures, use)
		default:
			sets = append(sets, compose(`\E self \in % : %`, r.id.value, use).from(r.name.span))
		}
	}
	if procedures != nil {
		single = append(single, compose(`\E self \in ProcSet : %`, disjunction(procedures)))
	}
	disjuncts := slices.Concat(single, sets)
	if g.terminates && !g.options.noDoneDisjunct {
		g.add(compose("\\* An algorithm that has ended stutters, and so does not deadlock.\nTerminating == /\\ %\n               /\\ UNCHANGED vars", g.done()))
		disjuncts = append(disjuncts, plain("Terminating"))
	}
	g.add(compose("Next == %", junction(`\/`, disjuncts)))
}

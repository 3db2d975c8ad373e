package pluscal

import (
	"slices"
	"strconv"
	"strings"
)

// initial is the right side of Init.
func (g *generator) initial() text {
	var conjuncts []text
	for _, b := range g.variables {
		conjuncts = append(conjuncts, b.formula())
	}
	for _, r := range g.routines() {
		for _, b := range slices.Concat(r.params, r.locals) {
			conjuncts = append(conjuncts, g.initialLocal(r, *b).formula())
		}
	}
	everyProcess := func(value text) text {
		if g.main != nil {
			return value
		}
		return compose(`[self \in ProcSet |-> %]`, value)
	}
	if g.procedures != nil {
		conjuncts = append(conjuncts, compose("stack = %", everyProcess(plain("<<>>"))))
	}
	if g.needsPC {
		conjuncts = append(conjuncts, compose("pc = %", everyProcess(g.firstLabel())))
	}
	return bullets(`/\`, conjuncts)
}

func (b binding) formula() text {
	if b.member {
		return compose(`% \in %`, b.name.asText(), operand(b.value)).from(b.name.span)
	}
	return compose("% = %", b.name.asText(), operand(b.value)).from(b.name.span)
}

func (g *generator) initialLocal(r *routine, b binding) binding {
	if !g.indexed[b.name.text] {
		return b
	}
	domain := plain("ProcSet")
	if r.id != nil {
		domain = r.id.value
	}
	if b.member {
		anyProcess := writer{g, compose(`CHOOSE self \in % : TRUE`, domain)}
		b.value = compose("[% -> %]", domain, anyProcess.read(b.value, nil))
	} else {
		b.value = compose(`[self \in % |-> %]`, domain, writer{g, g.self(r)}.read(b.value, nil))
	}
	return b
}

func (g *generator) firstLabel() text {
	var arms []text
	for _, r := range g.bodies() {
		first := plain(strconv.Quote(r.body[0].label.text))
		if len(g.bodies()) == 1 {
			return first
		}
		test := binding{name: name{"self", r.name.span}, member: r.id.member, value: r.id.value}
		arms = append(arms, compose("% -> %", test.formula(), first))
	}
	return compose("CASE "+strings.Repeat("%\n  [] ", len(arms)-1)+"%", arms...)
}

package pluscal

import (
	"slices"
	"strconv"
)

// fairness lists the conjuncts of Spec after Init and [][Next]_vars.
func (g *generator) fairness() []text {
	o := g.options
	if o.fairness == "nof" && (g.main == nil || !o.fairAlgorithm) {
		return nil
	}
	var conjuncts []text
	if o.fairAlgorithm || o.fairness == "wfNext" || g.main != nil && (o.fairness != "" || g.main.fairness != unfair) {
		conjuncts = append(conjuncts, plain("WF_vars(Next)"))
	}
	for _, p := range g.processes {
		if p.fairness == unfair {
			continue
		}
		conditions := g.conditions(p, p)
		for _, called := range g.reached(p) {
			conditions = append(conditions, g.conditions(p, find(g.procedures, called))...)
		}
		formula := junction(`/\`, conditions)
		if p.id.member {
			formula = compose(`\A self \in % : %`, p.id.value, formula)
		}
		conjuncts = append(conjuncts, formula.from(p.name.span))
	}
	return conjuncts
}

// conditions are those of a process for the steps of its own body, or of a procedure.
func (g *generator) conditions(process, r *routine) []text {
	self := g.self(process)
	action := g.applied(r, name{text: r.name.text}, self)
	var minusLabels []text
	for _, label := range r.minusLabels {
		minusLabels = append(minusLabels, plain(strconv.Quote(label)))
	}
	if len(minusLabels) == 1 {
		action = compose(`pc[%] # % /\ %`, self, minusLabels[0], action)
	} else if len(minusLabels) > 1 {
		action = compose(`pc[%] \notin {%} /\ %`, self, join(", ", minusLabels), action)
	}
	conditions := []text{compose("%_vars(%)", plain(string(process.fairness)), action)}
	if process.fairness == weak {
		for _, label := range r.plusLabels {
			conditions = append(conditions, compose("SF_vars(%)", g.applied(r, name{text: label}, self)))
		}
	}
	return conditions
}

// reached lists the procedures that the routine calls, and then those that each of these leads to.
func (p *program) reached(r *routine) []string {
	all := slices.Clone(r.callees)
	for _, called := range r.callees {
		for _, further := range p.reachedFrom(find(p.procedures, called)) {
			if !slices.Contains(all, further) {
				all = append(all, further)
			}
		}
	}
	return all
}

// reachedFrom lists the procedures that a procedure leads to, in the order of the text.
func (p *program) reachedFrom(start *routine) []string {
	seen := names{}
	for open := []*routine{start}; len(open) > 0; open = open[1:] {
		for _, called := range open[0].callees {
			if !seen[called] {
				seen[called], open = true, append(open, find(p.procedures, called))
			}
		}
	}
	var all []string
	for _, r := range p.procedures {
		if seen[r.name.text] {
			all = append(all, r.name.text)
		}
	}
	return all
}

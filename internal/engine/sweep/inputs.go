package sweep

// An input has two registers: one for where it is true, and one for where it is not false.

func (m *machine) setUnknown(input signal) {
	m.registers[input.yes.index()], m.registers[input.no.index()] = lanes{}, firstLanes(laneCount)
}

// A decision is an input that some lanes try both values of.
type decision struct {
	yes, notNo *lanes
	where      lanes
}

// A part is one subtree of the decisions: it takes the first few as the bits of its number say.
type part struct{ decisions, number int }

func (p part) takes(value int) bool { return p.decisions <= 0 || p.number&1 == value }

func (p part) rest() part { return part{p.decisions - 1, p.number >> 1} }

// branch settles the lanes that the inputs so far decide. Each of the others tries both values of one more input, its own.
func (m *machine) branch(r *rule, open lanes, within part, visit visitor) bool {
	m.evaluate(r.decide)
	m.branching += len(r.decide)
	open = m.where(r.enabled.no.not(), &open)
	if met := m.where(r.enabled.yes, &open); !met.isEmpty() {
		m.evaluate(r.compute)
		m.branching += len(r.compute) + len(r.toggles)
		if met = m.settled(r, met); !met.isEmpty() && !visit(r, met) {
			return false
		}
		open.remove(&met)
	}
	if open.isEmpty() || m.halted {
		return !m.halted
	}
	first, rest := len(m.decisions), open
	defer func() { m.decisions = m.decisions[:first] }()
	m.backtrace(r, r.enabled, &rest)
	for i := 0; !rest.isEmpty(); i++ {
		m.backtrace(r, r.toggles[i].signal, &rest)
	}
	for _, d := range m.decisions[first:] {
		d.notNo.remove(&d.where)
	}
	if within.takes(0) && !m.branch(r, open, within.rest(), visit) {
		return false
	}
	for _, d := range m.decisions[first:] {
		d.notNo.add(&d.where)
		d.yes.add(&d.where)
	}
	goesOn := !within.takes(1) || m.branch(r, open, within.rest(), visit)
	for _, d := range m.decisions[first:] {
		d.yes.remove(&d.where)
	}
	return goesOn
}

// settled keeps the lanes in which every flip is known.
func (m *machine) settled(r *rule, where lanes) lanes {
	for i := 0; i < len(r.toggles) && !where.isEmpty(); i++ {
		if t := &r.toggles[i]; t.yes != t.no.not() {
			// The two registers of a signal differ exactly where it is open.
			yes, notNo := &m.registers[t.yes.index()], &m.registers[t.no.index()]
			for k := range where {
				where[k] &^= yes[k] ^ notNo[k]
			}
		}
	}
	return where
}

// backtrace takes out of rest the lanes in which a signal is open, and follows open wires back from it
// to a decision for each, so that no lane tries an input that cannot matter to it.
func (m *machine) backtrace(r *rule, s signal, rest *lanes) {
	yes, notNo := &m.registers[s.yes.index()], &m.registers[s.no.index()]
	var open lanes
	for k := range open {
		open[k] = rest[k] & (yes[k] ^ notNo[k])
	}
	if open.isEmpty() {
		return
	}
	rest.remove(&open)
	m.effort += 4
	if f := &r.forks[s.fork]; !f.isInput {
		m.backtrace(r, f.a, &open)
		m.backtrace(r, f.b, &open)
	} else if s.yes&1 == 0 {
		m.decisions = append(m.decisions, decision{yes, notNo, open})
	} else {
		m.decisions = append(m.decisions, decision{notNo, yes, open})
	}
}

package diagram

import (
	"cmp"
	"slices"

	"github.com/fathom/fathom/internal/circuit/bdd"
	"github.com/fathom/fathom/internal/circuit/system"
	"github.com/fathom/fathom/internal/circuit/term"
)

// A machine is a system as diagrams.
type machine struct {
	*space
	initial, inside bdd.Node
	// moves holds the steps of each action that change the state, whatever the constraint says.
	moves []bdd.Relation
	all   *bdd.Partition
}

func newMachine(s *space) *machine {
	region, m, t := s.Region(), &machine{space: s}, s.translator(nil)
	m.inside = t.of(s.system.Constraint)
	for _, start := range s.system.Starts {
		m.initial = s.Or(m.initial, t.states(start))
	}
	roots := []*bdd.Node{&m.initial, &m.inside}
	m.moves = make([]bdd.Relation, len(s.system.Actions))
	for i, action := range s.system.Actions {
		m.moves[i] = t.relation(action)
		roots = append(roots, &m.moves[i].Holds, &m.moves[i].Writes)
	}
	region.Collect(roots...)
	m.all = s.Partition(m.moves)
	return m
}

// step follows the actions from the states inside the constraint.
func (m *machine) step(set bdd.Node, d bdd.Direction) bdd.Node {
	if d == bdd.Forward {
		return m.Successors(m.And(set, m.inside), m.all, d)
	}
	return m.And(m.Successors(set, m.all, d), m.inside)
}

// An update is the new value of one bit.
type update struct {
	level bdd.Level
	value bdd.Node
}

// updates lists the bits of the fields that an action writes, from the bottom up.
func (t *translator) updates(action system.Action) []update {
	written := map[int]term.Term{}
	var fields []int
	for _, write := range action.Writes {
		written[write.Var], fields = write.Value, append(fields, t.fieldOf[write.Var])
	}
	slices.Sort(fields)
	var updates []update
	for _, f := range slices.Compact(fields) {
		values := make([]bdd.Node, t.fields[f].width)
		for code, v := range t.fields[f].vars {
			value, ok := written[v]
			if !ok {
				value = t.system.Vars[v].Now
			}
			for i := range values {
				if !t.fields[f].isGroup() || code>>(len(values)-1-i)&1 == 1 {
					values[i] = t.Or(values[i], t.of(value))
				}
			}
		}
		for i, level := range t.levels[f] {
			updates = append(updates, update{level, values[i]})
		}
	}
	slices.SortFunc(updates, func(a, b update) int { return cmp.Compare(b.level, a.level) })
	return updates
}

// states is the set that a start makes.
func (t *translator) states(start system.Action) bdd.Node {
	inputs := t.Cube(t.enter(start))
	holds := t.of(start.Guard)
	if holds == bdd.False {
		return holds
	}
	made := bdd.True
	for _, u := range t.updates(start) {
		made = t.And(made, t.Iff(t.Var(u.level), u.value))
	}
	return t.Exists(inputs, t.And(holds, made))
}

func (t *translator) relation(action system.Action) bdd.Relation {
	inputs := t.Cube(t.enter(action))
	holds, writes, same := t.within(bdd.True, action.Guard, 1), bdd.True, bdd.True
	if holds == bdd.False {
		return bdd.Relation{Holds: holds, Writes: writes}
	}
	for _, u := range t.updates(action) {
		if now, next := t.Var(u.level), t.Var(u.level+1); t.Meets(holds, t.Iff(now, u.value).Not()) {
			holds, writes, same = t.And(holds, t.Iff(next, u.value)), t.And(now, writes), t.And(t.Iff(now, next), same)
		}
	}
	return bdd.Relation{Holds: t.And(t.Exists(inputs, holds), same.Not()), Writes: writes}
}

// solve finds inputs with which an action meets a condition and, if there is one, leads to a state.
// The translator must be that of the state before.
func (t *translator) solve(actions []system.Action, index int, condition term.Term, after system.State) (system.Move, bool) {
	action := actions[index]
	levels := t.enter(action)
	holds := t.of(condition)
	for i := 0; after != nil && holds != bdd.False && i < len(action.Writes); i++ {
		holds = t.And(holds, t.of(action.Writes[i].Value)^bdd.Node(1-after[action.Writes[i].Var]))
	}
	if holds == bdd.False {
		return system.Move{}, false
	}
	move, values := system.Move{Action: index, Inputs: make([]int64, len(levels))}, t.Pick(holds)
	for i, level := range levels {
		if values[level] {
			move.Inputs[i] = 1
		}
	}
	return move, true
}

// fire finds a move that sets off one of the triggers. State is nil for a start.
func (m *machine) fire(state system.State, actions []system.Action, triggers []system.Trigger) (system.Move, bool) {
	t := m.translator(state)
	for _, trigger := range triggers {
		if move, ok := t.solve(actions, trigger.Action, trigger.When, nil); ok {
			return move, true
		}
	}
	return system.Move{}, false
}

// moveBetween finds the move of a step that the diagrams have. Before is nil for a start.
func (m *machine) moveBetween(before, after system.State) system.Move {
	var changed []int
	for v := range before {
		if before[v] != after[v] {
			changed = append(changed, v)
		}
	}
	actions, t := m.system.Actions, m.translator(before)
	if before == nil {
		actions = m.system.Starts
	} else if changed == nil {
		return system.Move{Action: system.Stutter}
	}
	for i, action := range actions {
		keeps := func(v int) bool {
			return !slices.ContainsFunc(action.Writes, func(w system.Write) bool { return w.Var == v })
		}
		if slices.ContainsFunc(changed, keeps) {
			continue
		}
		if move, ok := t.solve(actions, i, action.Guard, after); ok {
			return move
		}
	}
	panic("the diagrams have a step that no action takes")
}

// trace finds the moves along a path of states.
func (m *machine) trace(states []system.State) system.Trace {
	trace := system.Trace{Start: m.moveBetween(nil, states[0])}
	for i := 1; i < len(states); i++ {
		trace.Steps = append(trace.Steps, m.moveBetween(states[i-1], states[i]))
	}
	return trace
}

func (m *machine) decodeAll(path []bdd.Node) []system.State {
	states := make([]system.State, len(path))
	for i, state := range path {
		states[i] = m.decode(m.Pick(state))
	}
	return states
}

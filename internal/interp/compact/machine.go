package compact

import (
	"context"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/intern"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// State gives each variable a value, in the order of declaration. Two whose values are kept are equal
// only if their IDs are.
type State = []intern.ID

// Step is one branch of Init or Next. Its State is valid only until the callback returns, unless that
// is copied by KeepState. Different branches can reach the same state.
type Step struct {
	// Either State is set, or Error: an evaluation error or a failed Assert.
	State State
	Error *source.Diagnostic
	// Action is the name that model.Split gives the branch.
	Action string
}

// Machine evaluates a Program on one goroutine. Its errors are those of an eval.Interpreter. A callback
// may use the machine again.
type Machine struct {
	// cells holds the variables (now and next), the literals, the constants and the bound names.
	cells     []intern.ID
	now, next State
	memos     []memo
	// unassigned counts the variables that next lacks.
	unassigned int
	// pinned is the end of the temporary values that thunks hold.
	pinned intern.ID
	calls  int
	// marks counts those that were passed, and expansions the runs of Next.
	marks, expansions uint64
	dispatches        []dispatch
	nextPoll          uint64
	request
	// actions and targets are the steps that have been found. Those before firstStep belong to an enclosing call.
	firstStep int
	actions   []*model.Action
	targets   []intern.ID

	intern.Heap
	// Interpreter takes over where the closures abort. Its Host may be set.
	Interpreter *eval.Interpreter
	// Interpreted counts the times that it did.
	Interpreted int64
	program     *Program
	ctx         context.Context
	// memoWords is by how much the memos may still grow.
	memoWords int
}

// A request says which steps are wanted.
type request struct {
	onlyOne bool
	// unwanted has the bits of the actions that are left out.
	unwanted uint64
}

// tick accounts for work, and aborts once the context has ended.
func (m *Machine) tick(work int) {
	if m.Work += uint64(work); m.Work > m.nextPoll {
		m.poll()
	}
}

func (m *Machine) poll() {
	if m.ctx.Err() != nil {
		panic(intern.Abort{})
	}
	m.nextPoll = m.Work + 1<<16
}

// imported takes a result of the interpreter.
func (m *Machine) imported(v value.Value, err error) intern.ID {
	if err != nil {
		panic(intern.Abort{})
	}
	return m.Import(v)
}

// recoverAbort is deferred by whatever runs closures. It leaves the machine ready for the next run.
func (m *Machine) recoverAbort(stack int) {
	switch cause := recover().(type) {
	case nil:
	case intern.Abort:
		m.Stack, m.calls = m.Stack[:stack], 0
		m.Interpreted++
		clear(m.next)
	default:
		panic(cause)
	}
}

func (m *Machine) tryValue(f *Formula, now, next State) intern.ID {
	defer m.recoverAbort(len(m.Stack))
	copy(m.now, now)
	copy(m.next, next)
	m.unassigned, m.pinned, m.request = 0, 0, request{}
	top := m.Top
	v := m.Keep(f.value.get(m))
	if m.Top = top; next != nil {
		clear(m.next)
	}
	return v
}

// Value evaluates a formula. Next is nil unless it is about a step.
func (m *Machine) Value(f *Formula, now, next State) (intern.ID, error) {
	top := m.Top
	if v := m.tryValue(f, now, next); v != intern.None {
		return v, nil
	}
	if m.Top = top; m.ctx.Err() != nil {
		return intern.None, m.ctx.Err()
	}
	v, err := m.Interpreter.Value(f.source, m.ExportAll(now), m.ExportAll(next))
	if err != nil {
		return intern.None, err
	}
	return m.Import(v), nil
}

// Holds is Value for a predicate or an action.
func (m *Machine) Holds(f *Formula, now, next State) (bool, error) {
	top := m.Top
	if v := m.tryValue(f, now, next); v == intern.True || v == intern.False {
		return v == intern.True, nil
	}
	if m.Top = top; m.ctx.Err() != nil {
		return false, m.ctx.Err()
	}
	return m.Interpreter.Holds(f.source, m.ExportAll(now), m.ExportAll(next))
}

// KeepState appends the values of a state to kept, so that they stay valid as long as the program.
func (m *Machine) KeepState(kept, state State) State {
	for _, v := range state {
		kept = append(kept, m.Keep(v))
	}
	return kept
}

// ImportState appends the IDs of a state of the interpreter.
func (m *Machine) ImportState(ids State, state value.State) State {
	for _, v := range state {
		ids = append(ids, m.Import(v))
	}
	return ids
}

// Initial calls yield for each branch of Init, until yield returns false.
func (m *Machine) Initial(yield func(Step) bool) error {
	return m.Interpreter.Initial(m.program.model.Init, m.converting(yield))
}

func (m *Machine) converting(yield func(Step) bool) func(eval.Step) bool {
	ids := make(State, 0, len(m.now))
	return func(step eval.Step) bool {
		if step.Error != nil {
			return yield(Step{Error: step.Error, Action: step.Name()})
		}
		return yield(Step{State: m.ImportState(ids, step.State), Action: step.Name()})
	}
}

// Successors calls yield for each branch of Next out of a state, until yield returns false.
func (m *Machine) Successors(from State, yield func(Step) bool) error {
	return m.list(from, request{}, yield)
}

// SuccessorsOf is Successors for the branches of one name. It does not evaluate the other actions.
func (m *Machine) SuccessorsOf(from State, action string, yield func(Step) bool) error {
	var r request
	if bit, known := m.program.actionBits[action]; known {
		r.unwanted = ^bit
	}
	return m.list(from, r, func(step Step) bool {
		return step.Action != action || yield(step)
	})
}

// First calls yield with the first branch of Next out of a state, if there is one.
func (m *Machine) First(from State, yield func(Step)) error {
	return m.list(from, request{onlyOne: true}, func(step Step) bool {
		yield(step)
		return false
	})
}

func (m *Machine) list(from State, r request, yield func(Step) bool) error {
	if m.enumerate(from, r, yield) {
		return nil
	}
	if err := m.ctx.Err(); err != nil {
		return err
	}
	return m.Interpreter.Successors(m.program.model.Next, m.ExportAll(from), m.converting(yield))
}

// enumerate yields nothing, and reports false, if the closures abort.
func (m *Machine) enumerate(from State, r request, yield func(Step) bool) bool {
	first, top, width := len(m.actions), m.Top, len(m.now)
	m.request, m.firstStep = r, first
	complete := m.tryNext(from)
	for i, end := first, len(m.actions); complete && i < end; i++ {
		if !yield(Step{State: m.targets[i*width : (i+1)*width], Action: m.actions[i].Name}) {
			break
		}
	}
	m.actions, m.targets, m.Top = m.actions[:first], m.targets[:first*width], top
	return complete
}

func (m *Machine) tryNext(from State) (complete bool) {
	defer m.recoverAbort(len(m.Stack))
	copy(m.now, from)
	m.unassigned, m.pinned = len(m.next), 0
	m.expansions++
	m.tick(len(m.now))
	m.program.next(m)
	return true
}

package conform

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/replay"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// A node is a state that the log allows at some point.
type node struct {
	state value.State
	// violation is the first one on the way here, or nil.
	violation *violation
	// parent and action are set only if the follower keeps paths.
	parent *node
	action string
}

type violation struct {
	property model.Property
	at       *node
	// line is the number of the line that was being explained, or 0.
	line int
}

// A frontier is a set of nodes. A state that is reached both with and without a violation is in it twice.
type frontier struct {
	nodes  []*node
	byHash map[uint64][]*node
}

func (f *frontier) add(n *node) {
	hash := n.state.Hash()
	same := func(known *node) bool {
		return (known.violation == nil) == (n.violation == nil) && known.state.Equal(n.state)
	}
	if slices.ContainsFunc(f.byHash[hash], same) {
		return
	}
	if f.byHash == nil {
		f.byHash = map[uint64][]*node{}
	}
	f.nodes, f.byHash[hash] = append(f.nodes, n), append(f.byHash[hash], n)
}

type follower struct {
	Options
	*replay.Judge
	ctx        context.Context
	model      *model.Model
	keepsPaths bool
	// picked holds the witnesses of all lines so far, if the follower keeps paths.
	picked []value.Value

	// possible holds the states after the explained lines, and after any hidden steps before a stuck one.
	possible  frontier
	explained int
	// current is the line being matched, and stuck says that no step explains it.
	current line
	stuck   bool
	// failure is an evaluation error in a step that may be the current line's. After unsupported, which
	// may come from any line, some possible states can be missing.
	failure, unsupported *source.Diagnostic
	err                  error
}

// follow stops at a line that no step explains, or when every possible behaviour has a violation.
func (f *follower) follow(lines []source.Span) error {
	f.noteError(f.Initial(f.model.Init, func(step eval.Step) bool {
		if f.failure = cmp.Or(f.failure, step.Error); step.Error == nil {
			f.enter(&f.possible, nil, step.State, "")
		}
		return f.err == nil
	}))
	for ; f.explained < len(lines) && !f.allViolate() && f.err == nil; f.explained++ {
		if f.Progress != nil && f.explained%1024 == 0 {
			f.Progress(result.Progress{Depth: f.explained, Open: 1, Engine: "conform"})
		}
		if f.current, f.err = parse(lines, f.explained); f.err != nil {
			break
		}
		if f.Witnesses = f.current.witnesses(f.model.Spec); f.keepsPaths {
			f.picked = append(f.picked, f.Witnesses...)
		}
		f.takeHiddenSteps()
		after := f.takeLoggedStep()
		if f.err != nil {
			break
		}
		if len(after.nodes) == 0 {
			f.stuck = true
			break
		}
		f.possible, f.failure = after, nil
	}
	return f.err
}

func (f *follower) firstViolating() *node {
	if i := slices.IndexFunc(f.possible.nodes, func(n *node) bool { return n.violation != nil }); i >= 0 {
		return f.possible.nodes[i]
	}
	return nil
}

func (f *follower) allViolate() bool {
	return len(f.possible.nodes) > 0 && !slices.ContainsFunc(f.possible.nodes, func(n *node) bool { return n.violation == nil })
}

// noteError records an error. A step that could not be listed does not end the search: the steps that could may explain the log.
func (f *follower) noteError(err error) {
	if diagnostic, ok := errors.AsType[*source.Diagnostic](err); ok && diagnostic.Class == source.Unsupported {
		f.unsupported = cmp.Or(f.unsupported, diagnostic)
	} else {
		f.err = cmp.Or(f.err, err, f.ctx.Err())
	}
}

func (f *follower) takeHiddenSteps() {
	free := make(value.State, len(f.model.Spec.Variables))
	for steps, first := 0, 0; steps < f.Hidden && first < len(f.possible.nodes); steps++ {
		level := f.possible.nodes[first:]
		first = len(f.possible.nodes)
		for _, from := range level {
			f.steps(from, free, func(step eval.Step) {
				if f.failure = cmp.Or(f.failure, step.Error); step.Error == nil {
					f.enter(&f.possible, from, step.State, step.Name())
				}
			})
		}
	}
}

func (f *follower) takeLoggedStep() (after frontier) {
	target := f.current.target(f.model.Spec)
	for _, from := range f.possible.nodes {
		f.steps(from, target, func(step eval.Step) {
			if !f.isNamed(step) {
				return
			}
			if f.failure = cmp.Or(f.failure, step.Error); step.Error == nil && f.fits(step.State) {
				f.enter(&after, from, step.State, step.Name())
			}
		})
		if f.Stutter && !f.current.has(actionKey) && !f.current.has(argsKey) && f.fits(from.state) {
			after.add(from)
		}
	}
	return after
}

func (f *follower) steps(from *node, target value.State, visit func(eval.Step)) {
	if f.err != nil {
		return
	}
	f.noteError(f.Towards(f.model.Next, from.state, target, func(step eval.Step) bool {
		visit(step)
		return f.err == nil
	}))
}

// isNamed reports whether a step has the action and the arguments that the current line gives.
func (f *follower) isNamed(step eval.Step) bool {
	return (f.current.action == "" || f.current.action == step.Name()) &&
		(!f.current.has(argsKey) || !differInArguments(f.current.fields[argsKey], step.Action().Args))
}

// fits reports whether a state has the values that the current line gives.
func (f *follower) fits(state value.State) bool {
	return !slices.ContainsFunc(f.model.Spec.Variables, func(v *model.Variable) bool { return f.current.differ(v, state) != nil })
}

// enter adds the target of a step, and checks the properties on it. From is nil for an initial state.
func (f *follower) enter(to *frontier, from *node, state value.State, action string) {
	n := &node{state: slices.Clone(state)}
	var before value.State
	if from != nil {
		before, n.violation = from.state, from.violation
	}
	if f.keepsPaths {
		n.parent, n.action = from, action
	}
	if n.violation == nil {
		n.violation = f.violation(before, n)
	}
	to.add(n)
}

func (f *follower) violation(before value.State, n *node) *violation {
	for _, p := range f.model.Properties {
		broken, err := f.Breaks(p, before, n.state)
		if f.err = cmp.Or(f.err, err); broken {
			return &violation{p, n, f.current.span.Line()}
		}
	}
	return nil
}

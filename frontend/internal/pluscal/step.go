package pluscal

import "slices"

// step is the statements from one label up to the next in the same block.
type step struct {
	statements []*statement
	// next is the label at which control goes on if it runs past them.
	next string
}

func (s step) label() name { return s.statements[0].label }

// split divides a block that is followed by the label next into the part before its first label, and its steps.
func split(block []*statement, next string) (head step, steps []step) {
	end := len(block)
	for i, s := range slices.Backward(block) {
		if s.labelled() {
			steps = append(steps, step{block[i:end], next})
			end, next = i, s.label.text
		}
	}
	slices.Reverse(steps)
	return step{block[:end], next}, steps
}

// outerSteps are those of the body that are inside no statement.
func (r *routine) outerSteps(p *program) []step {
	end := doneLabel
	if slices.Contains(p.procedures, r) {
		end = errorLabel
	}
	_, steps := split(r.body, end)
	return steps
}

// withInner adds to each step those inside it, in the order in which TLC lists them.
func withInner(steps []step) []step {
	var all []step
	for _, s := range steps {
		all = append(append(all, s), s.inner()...)
	}
	return all
}

func (s step) inner() []step {
	if len(s.statements) == 0 {
		return nil
	}
	if first := s.statements[0]; first.kind == while {
		head, steps := split(first.blocks[0], first.label.text)
		inside := append(withInner(steps), head.inner()...)
		if isTrue(first.value) {
			return inside
		}
		return append(inside, step{s.statements[1:], s.next}.inner()...)
	}
	var all, later []step
	last := s.statements[len(s.statements)-1]
	for _, block := range last.blocks {
		head, steps := split(block, s.next)
		if last.kind == either {
			all = slices.Concat(all, head.inner(), withInner(steps))
		} else {
			all, later = append(all, withInner(steps)...), append(later, head.inner()...)
		}
	}
	return append(all, later...)
}

func isTrue(t text) bool {
	return len(t) == 1 && t[0].text == "TRUE" || len(t) == 3 && t[0].text == "(" && t[1].text == "TRUE"
}

// endless reports whether the body is nothing but `while TRUE`.
func (r *routine) endless() bool {
	return len(r.body) == 1 && r.body[0].kind == while && len(r.body[0].value) == 1 && isTrue(r.body[0].value)
}

// control says whether the translation needs pc, and whether the algorithm is taken to terminate.
// As in TLC, pc is left out if every body is one step in an endless loop.
func (p *program) control(o options) (needsPC, terminates bool) {
	needsPC = o.before15 || p.hasGoto || p.procedures != nil
	endless := false
	for _, r := range p.bodies() {
		endless = endless || r.endless()
		needsPC = needsPC || !r.endless() || r.body[0].contains((*statement).labelled) || r.plusLabels != nil || r.minusLabels != nil
	}
	return needsPC, !endless || p.hasGotoDone || o.before15 && p.main != nil
}

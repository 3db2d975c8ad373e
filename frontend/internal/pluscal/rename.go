package pluscal

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/fathom/fathom/frontend/internal/spell"
)

// role orders the names that clash: one of an earlier role is the one that changes, but never a global.
type role int

const (
	global role = iota
	label
	procedure
	process
	processVariable
	procedureVariable
	parameter
)

var roleNames = [...]string{"variable", "label", "procedure", "process", "variable", "variable", "parameter"}

// entry is a name that becomes one of the module.
type entry struct {
	name  *name
	role  role
	owner *routine // nil for a global, a procedure or a process
	// written and context are the name and that of the owner, as the user wrote them.
	written, context string
}

// rename gives each variable, label, procedure and process a name of its own, the same that TLC gives it.
// It returns a comment for each change.
func (p *program) rename() (comments []text) {
	entries := p.entries()
	uses := map[string]int{}
	for _, e := range entries {
		uses[e.written]++
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return int(a.role - b.role) })
	for _, e := range entries {
		for n := 0; e.role != global && uses[e.name.text] > 1; n++ {
			uses[e.name.text]--
			e.name.text += e.suffix(n)
			uses[e.name.text]++
		}
		if e.name.text != e.written {
			comment := fmt.Sprintf(`\* The %s %s of line %d is called %s here.`, roleNames[e.role], e.written, e.name.span.Line(), e.name.text)
			comments = append(comments, plain(comment))
		}
	}
	for _, r := range p.routines() {
		r.useNames(entries)
	}
	return comments
}

func (e entry) suffix(n int) string {
	if n > len(e.context) {
		return strconv.Itoa(int(e.role))
	}
	return ("_" + e.context)[n : n+1]
}

// entries lists the names in the order of the text, and refuses one that is declared twice.
func (p *program) entries() []entry {
	type key struct {
		text  string
		role  role
		owner *routine
	}
	var entries []entry
	known := map[key]bool{}
	add := func(n *name, r role, owner *routine) {
		e, k := entry{name: n, role: r, owner: owner, written: n.text}, key{n.text, r, owner}
		if owner != nil {
			e.context = owner.name.text
		}
		if r >= processVariable {
			k.role = processVariable
		}
		if known[k] || r >= processVariable && known[key{text: n.text}] || p.hasDefault && n.text == DefaultValue {
			fail(n.span, "the name `"+n.text+"` is already taken", "Choose another name.")
		}
		known[k], entries = true, append(entries, e)
	}
	addAll := func(bindings []*binding, r role, owner *routine) {
		for _, b := range bindings {
			add(&b.name, r, owner)
		}
	}
	add(&name{text: "pc"}, global, nil)
	if p.procedures != nil {
		add(&name{text: "stack"}, global, nil)
	}
	addAll(p.variables, global, nil)
	for _, r := range p.routines() {
		if r.id != nil {
			addAll(r.locals, processVariable, r)
			add(&r.name, process, nil)
		} else if r != p.main {
			addAll(r.locals, procedureVariable, r)
			addAll(r.params, parameter, r)
			add(&r.name, procedure, nil)
		}
		for s := range walk(r.body) {
			if s.labelled() {
				add(&s.label, label, r)
			}
		}
	}
	return entries
}

// useNames changes the uses of the names whose declarations have changed.
func (r *routine) useNames(entries []entry) {
	variables, labels, procedures := map[string]string{}, map[string]string{doneLabel: doneLabel}, map[string]string{}
	for _, e := range entries {
		switch {
		case e.role == procedure:
			procedures[e.written] = e.name.text
		case e.owner == r && e.role == label:
			labels[e.written] = e.name.text
		case e.owner == r && e.name.text != e.written:
			variables[e.written] = e.name.text
		}
	}
	renamed := func(t text) text {
		if len(variables) == 0 {
			return t
		}
		return t.replaced(func(w word) text {
			if now, changed := variables[w.text]; changed {
				return name{now, w.origin}.asText()
			}
			return nil
		})
	}
	for _, b := range r.saved() {
		b.value = renamed(b.value)
	}
	for s := range walk(r.body) {
		s.rewrite(renamed)
		for i := range s.updates {
			replace(&s.updates[i].variable.text, variables)
		}
		replace(&s.callee.text, procedures)
		if (s.kind == jump || s.kind == callJump) && !replace(&s.target.text, labels) {
			fail(s.target.span, "there is no label `"+s.target.text+"` in this body",
				spell.Hint(s.target.text, maps.Keys(labels), "A `goto` cannot leave its process or procedure."))
		}
	}
	replaceAll(r.callees, procedures)
	replaceAll(r.plusLabels, labels)
	replaceAll(r.minusLabels, labels)
}

func replace(s *string, table map[string]string) bool {
	now, found := table[*s]
	if found {
		*s = now
	}
	return found
}

func replaceAll(list []string, table map[string]string) {
	for i := range list {
		replace(&list[i], table)
	}
}

package resolve

import (
	"fmt"
	"iter"
	"slices"

	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// builder makes the expression that applies an operator.
type builder func(span source.Span, args []*model.Expr) *model.Expr

// symbol is what a name stands for. Of build, local, definition and module at most one is set;
// the name of an instance has none.
type symbol struct {
	name   syntax.Name
	origin *syntax.Unit // nil for a built-in or a bound name
	params []int        // the arity of each

	build      builder
	local      *model.Local
	definition *definition
	module     *module
	// inLet is the text of a LET definition, for the selectors that take a part of it.
	inLet *definition

	// captured are the bound names around an INSTANCE, which its definitions take as their first parameters.
	captured []*symbol
	// ignored counts the leading arguments, meant for an INSTANCE, on which the operator cannot depend.
	ignored int
	// parameterless says that no INSTANCE changes it, as its module has no constants or variables.
	parameterless bool
	// copyOf is set if an INSTANCE made it from a symbol of another module.
	copyOf *symbol
	// substitutedBody is set if that INSTANCE substitutes into its body.
	substitutedBody body
	// mapped stand for the variables of the instances that have reexported it.
	mapped []*model.Def
	// substituted says that it is the right side of a WITH, which no config changes.
	substituted bool
	// shadows says that it has taken the name of a shadowable entry.
	shadows bool
}

func (s *symbol) isOperator() bool { return s.build != nil || s.local != nil || s.definition != nil }

// visibility says which other modules see an entry of a module's table.
type visibility uint8

const (
	public        visibility = iota
	extendersOnly            // a constant, a variable or a nested module
	private                  // LOCAL
)

type entry struct {
	name       string
	symbol     *symbol
	visibility visibility
	// shadowable says that the name came only through community modules. Each release of those adds names,
	// so one of the user's may hide it where TLC would report a conflict.
	shadowable bool
}

// table lists the names of one module, LET or binder, in the order of the text.
type table struct {
	outer   scope
	entries []entry
	index   map[string]int
	// assumptions are those of a module and of the modules that it extends.
	assumptions []*definition
}

// scope is a table as far as it had grown at some place in the text.
type scope struct {
	table   *table
	visible int
}

func newTable(outer scope) *table { return &table{outer: outer, index: map[string]int{}} }

func (t *table) scope() scope { return scope{t, len(t.entries)} }

func (t *table) add(e entry) {
	if i, hidden := t.index[e.name]; hidden && t.entries[i].shadowable {
		t.entries[i].visibility, e.symbol.shadows = private, true
	}
	t.index[e.name] = len(t.entries)
	t.entries = append(t.entries, e)
}

// own finds a name in the table itself.
func (t *table) own(name string) *symbol {
	if i, found := t.index[name]; found {
		return t.entries[i].symbol
	}
	return nil
}

func (s scope) lookup(name string) *symbol { return s.find(name).symbol }

// taken finds a name that no other may hide.
func (s scope) taken(name string) *symbol {
	if e := s.find(name); !e.shadowable {
		return e.symbol
	}
	return nil
}

func (s scope) find(name string) entry {
	for ; s.table != nil; s = s.table.outer {
		if i, found := s.table.index[name]; found && i < s.visible {
			return s.table.entries[i]
		}
	}
	return entry{}
}

// later finds a name that is defined further down in the text.
func (s scope) later(name string) *symbol {
	for ; s.table != nil; s = s.table.outer {
		if found := s.table.own(name); found != nil {
			return found
		}
	}
	return nil
}

func (s scope) names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for s := s; s.table != nil; s = s.table.outer {
			for _, e := range s.table.entries[:s.visible] {
				if !yield(e.name) {
					return
				}
			}
		}
	}
}

// env is all that the meaning of an expression depends on.
type env struct {
	scope    scope
	bundled  bool
	instance *instance
	// bound lists the symbols in scope that stand for a Local.
	bound []*symbol
	// renamed gives each captured symbol the parameter that stands for it in the current definition.
	renamed map[*symbol]*model.Local
	// update is the clause of an EXCEPT to which @ refers.
	update *model.Update
	// unknownsAreModelValues holds in the value of a constant.
	unknownsAreModelValues bool
}

// enter adds a name that the user has just defined. TLA+ lets no name hide another.
func (r *resolver) enter(t *table, in env, e entry) {
	if known := t.scope().taken(e.name); known != nil && !in.bundled {
		r.conflict(e.symbol.name.Span, e.name, known)
		return
	}
	t.add(e)
}

// addImported adds an imported or declared name. As in TLC, the first of two alike wins.
func (r *resolver) addImported(t *table, at source.Span, e entry) {
	i, found := t.index[e.name]
	if !found {
		r.symbols++
		t.add(e)
		return
	}
	known := &t.entries[i]
	clash := len(known.symbol.params) != len(e.symbol.params) || (known.visibility == extendersOnly) != (e.visibility == extendersOnly)
	switch {
	case known.symbol.origin == e.symbol.origin:
		known.visibility, known.shadowable = min(known.visibility, e.visibility), known.shadowable && e.shadowable
	case known.shadowable && !e.shadowable && (clash || e.symbol.shadows):
		t.add(e)
	case clash && !e.shadowable:
		r.conflict(at, e.name, known.symbol)
	}
}

func (r *resolver) conflict(at source.Span, name string, known *symbol) {
	message := fmt.Sprintf("`%s` is built into TLA+", name)
	if known.name.Span.File != nil {
		message = fmt.Sprintf("`%s` is already defined, at %s", name, known.name.Span)
	}
	r.fail(at, message, "Choose another name: in TLA+ no name can hide another.")
}

// bind opens a scope with a fresh Local for each parameter.
func (r *resolver) bind(in env, params []syntax.Param) (env, []*model.Local) {
	if len(params) == 0 {
		return in, nil
	}
	t, locals := newTable(in.scope), make([]*model.Local, len(params))
	in.bound = slices.Clip(in.bound)
	for i, param := range params {
		locals[i] = &model.Local{Name: param.Name.Text, Arity: param.Arity}
		bound := &symbol{name: param.Name, params: make([]int, param.Arity), local: locals[i]}
		r.enter(t, in, entry{name: param.Name.Text, symbol: bound})
		in.bound = append(in.bound, bound)
	}
	in.scope = t.scope()
	return in, locals
}

func arities(params []syntax.Param) []int {
	counts := make([]int, len(params))
	for i, param := range params {
		counts[i] = param.Arity
	}
	return counts
}

func plainParams(names ...syntax.Name) []syntax.Param {
	params := make([]syntax.Param, len(names))
	for i, name := range names {
		params[i].Name = name
	}
	return params
}

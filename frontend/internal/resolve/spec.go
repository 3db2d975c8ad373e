package resolve

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend/internal/config"
	"github.com/fathom/fathom/frontend/internal/level"
	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Setup is what the user says about a spec from outside it.
type Setup struct {
	// Config is nil if there is none.
	Config            *config.Config
	Constants         []*syntax.Field
	Invariants, Extra []*syntax.Expr
	// Open are those of the Constants that have the form NAME \in SET.
	Open []*syntax.Field
}

// Spec resolves the modules under a setup. The names of both have been interned.
func Spec(modules *library.Library, names *value.Names, setup Setup) (*model.Spec, source.Diagnostics) {
	r := newResolver(modules, names)
	if setup.Config == nil {
		setup.Config = r.defaultConfig()
	}
	r.spec.CheckDeadlock = !setup.Config.SkipDeadlock
	r.assign(setup.Config.Assignments)
	for _, constant := range setup.Constants {
		r.setConstant(constant)
	}
	r.checkConstantsAreSet()
	r.checkReplacementsAreConstant()
	r.fillPending()

	for _, setting := range setup.Config.Settings {
		r.set(setting)
	}
	for _, e := range setup.Invariants {
		r.spec.Invariants = r.addNamed(r.spec.Invariants, r.written(e), config.Invariant)
	}
	for _, e := range setup.Extra {
		r.spec.Extra = append(r.spec.Extra, r.written(e))
	}
	r.checkBehaviour(setup)
	r.listNames()
	r.spec.Origin = origin(modules, setup)
	r.spec.Files = files(r.spec.Origin.Modules, setup.Config.Span.File)
	r.finish()
	r.checkConstantsEnd()
	r.open(setup.Open)
	return r.spec, r.sortedFaults()
}

func (r *resolver) defaultConfig() *config.Config {
	defaults := &config.Config{Span: r.library.Root.Name.Span}
	setting := func(keyword config.Keyword, name string) config.Setting {
		return config.Setting{Keyword: keyword, Name: r.root.own(name).name}
	}
	if r.root.own("Spec") != nil {
		defaults.Settings = []config.Setting{setting(config.Specification, "Spec")}
	} else if r.root.own("Init") != nil && r.root.own("Next") != nil {
		defaults.Settings = []config.Setting{setting(config.Init, "Init"), setting(config.Next, "Next")}
	}
	return defaults
}

func (r *resolver) set(setting config.Setting) {
	named, spec := r.use(setting.Name, r.settingOperator(setting.Name)), r.spec
	switch keyword := setting.Keyword; keyword {
	case config.Specification:
		spec.Specification = r.limited(named, keyword)
	case config.Init:
		spec.Init = r.limited(named, keyword)
	case config.Next:
		spec.Next = r.limited(named, keyword)
	case config.Invariant:
		spec.Invariants = r.addNamed(spec.Invariants, named, keyword)
	case config.Property:
		spec.Properties = r.addNamed(spec.Properties, named, keyword)
	case config.Constraint:
		spec.Constraints = r.addNamed(spec.Constraints, named, keyword)
	case config.ActionConstraint:
		spec.ActionConstraints = r.addNamed(spec.ActionConstraints, named, keyword)
	case config.View:
		spec.Reduced, spec.View = true, named.Expr
	case config.Symmetry:
		spec.Reduced, spec.Symmetry = true, named.Expr
	case config.Alias:
		spec.Alias = named.Expr
	case config.Postcondition:
		spec.Postconditions = r.addNamed(spec.Postconditions, named, keyword)
	case config.Possible:
		spec.Possible = r.addNamed(spec.Possible, named, keyword)
	default:
		r.ignore(setting.Name.Span, fmt.Sprintf("%s %s has no effect: it is never evaluated", keyword, setting.Name.Text))
	}
}

var highestLevels = map[config.Keyword]model.Level{
	config.Init: model.StateLevel, config.Invariant: model.StateLevel, config.Constraint: model.StateLevel,
	config.Next: model.ActionLevel, config.ActionConstraint: model.ActionLevel,
	config.Possible: model.ActionLevel, config.Postcondition: model.ActionLevel,
	config.Specification: model.TemporalLevel, config.Property: model.TemporalLevel,
}

func (r *resolver) limited(named model.Named, keyword config.Keyword) *model.Expr {
	limit := level.Limit{Def: &model.Def{Span: named.Expr.Span, Body: named.Expr}, Most: highestLevels[keyword],
		Role: fmt.Sprintf("%s %s", keyword, named.Name), Class: source.BadConfig}
	if keyword == config.Invariant {
		limit.Hint = "To check an action or a temporal formula, list it under PROPERTY."
	}
	r.limits = append(r.limits, limit)
	return named.Expr
}

func (r *resolver) addNamed(list []model.Named, named model.Named, keyword config.Keyword) []model.Named {
	if slices.ContainsFunc(list, func(known model.Named) bool { return known.Name == named.Name }) {
		return list
	}
	r.limited(named, keyword)
	return append(list, named)
}

// named is the use of a definition that the config names. Its place is that of the definition.
func (r *resolver) named(name syntax.Name) model.Named { return r.use(name, r.rootOperator(name)) }

// settingOperator is nil after a fault. TLC evaluates the body of a definition that a setting names
// as it is written, so an entry with a [Module] does not replace it.
func (r *resolver) settingOperator(name syntax.Name) *symbol {
	s := r.rootOperator(name)
	last := s
	for last != nil && r.overrides[targetOf(last)] != nil {
		last = r.overrides[targetOf(last)]
	}
	if last == nil || last.definition == nil {
		return s
	}
	unreplaced := *last
	unreplaced.name, unreplaced.params, unreplaced.origin = s.name, s.params, nil
	return &unreplaced
}

func (r *resolver) use(name syntax.Name, s *symbol) model.Named {
	use := r.unavailable(name.Span, name.Text)
	if s != nil && len(s.params) > 0 {
		r.failConfig(name.Span, fmt.Sprintf("`%s` takes %s", name.Text, arguments(len(s.params))), "Name a definition that has no parameters.")
	} else if s != nil {
		use = r.apply(env{}, s, s.name.Span, nil)
	}
	r.defs = append(r.defs, &model.Def{Body: use})
	return model.Named{Name: name.Text, Expr: use}
}

// written resolves an expression from the command line.
func (r *resolver) written(e *syntax.Expr) model.Named {
	if name, bare := e.Bare(); bare && r.builtin.lookup(name.Text) == nil {
		return r.named(name)
	}
	def := &model.Def{Body: r.expr(r.outside(e), e)}
	r.defs, r.checked = append(r.defs, def), append(r.checked, def)
	return model.Named{Name: e.Span.Text(), Expr: def.Body}
}

// rootOperator is nil after a fault.
func (r *resolver) rootOperator(name syntax.Name) *symbol {
	if s := r.root.own(name.Text); s != nil && s.isOperator() {
		return s
	}
	r.failConfig(name.Span, fmt.Sprintf("module %s defines no `%s`", r.spec.Name, name.Text),
		spell.Hint(name.Text, r.root.scope().names(), config.KeywordHint(name.Text, "")))
	return nil
}

func (r *resolver) listNames() {
	for _, e := range r.root.entries {
		r.spec.Declared = append(r.spec.Declared, e.name)
		replacement := r.replacement(e.symbol)
		if replacement != nil && len(e.symbol.params) == 0 && (e.symbol.origin.Kind == syntax.Constant || replacement.origin == nil) {
			r.spec.Constants = append(r.spec.Constants, r.named(syntax.Name{Text: e.name}))
		}
	}
}

func (r *resolver) listAssumptions() {
	for _, d := range r.root.assumptions {
		name := d.unit.Name.Text
		if name == "" {
			name = fmt.Sprintf("assumption on line %d", d.def.Span.Line())
			if file := d.def.Span.File; file != r.library.Root.Name.Span.File {
				name += " of " + filepath.Base(file.Path)
			}
		}
		r.require(d)
		r.limits = append(r.limits, level.Limit{Def: d.def, Most: model.ConstantLevel, Role: "an assumption"})
		use := &model.Expr{Op: model.Call, Span: d.unit.Body.Span, Def: d.def}
		r.defs = append(r.defs, &model.Def{Body: use})
		r.spec.Assumptions = append(r.spec.Assumptions, model.Named{Name: name, Expr: use})
	}
}

func (r *resolver) checkBehaviour(setup Setup) {
	spec, at := r.spec, setup.Config.Span
	hasInit, hasNext := spec.Init != nil, spec.Next != nil
	switch {
	case spec.Specification != nil && (hasInit || hasNext):
		r.failConfig(at, "the config has a SPECIFICATION, and also INIT or NEXT", "Keep either SPECIFICATION, or INIT and NEXT.")
	case hasInit != hasNext:
		r.failConfig(at, "the config has only one of INIT and NEXT", "Name both.")
	case spec.Specification == nil && !hasInit && len(spec.Variables)+len(spec.Invariants)+len(spec.Properties) > 0:
		r.failConfig(at, "nothing says which behaviours to check",
			"Write a config with SPECIFICATION, or with INIT and NEXT. Without a config, the module must define Spec, or Init and Next.")
	}
}

// failConfig reports that the config or the command line does not fit the spec.
func (r *resolver) failConfig(span source.Span, message, hint string) {
	r.report(&source.Diagnostic{Class: source.BadConfig, Span: span, Message: message, Hint: hint})
}

func (r *resolver) ignore(span source.Span, message string) {
	r.spec.Warnings = append(r.spec.Warnings, source.Warning{Code: "ignored-setting", Span: span, Message: strings.TrimSpace(message)})
}

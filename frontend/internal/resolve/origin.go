package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend/internal/config"
	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

func origin(modules *library.Library, setup Setup) model.Origin {
	o := model.Origin{Modules: []*source.File{modules.Root.Name.Span.File}}
	for _, name := range slices.Sorted(maps.Keys(modules.Modules)) {
		if m := modules.Modules[name]; !m.Bundled && m != modules.Root {
			o.Modules = append(o.Modules, m.Name.Span.File)
		}
	}
	for _, s := range setup.Config.Settings {
		if s.Keyword == config.Specification || s.Keyword == config.Init || s.Keyword == config.Next {
			o.Behaviour = append(o.Behaviour, string(s.Keyword)+" "+s.Name.Text)
		}
	}
	for _, a := range setup.Config.Assignments {
		replaced := slices.ContainsFunc(setup.Constants, func(c *syntax.Field) bool { return c.Name.Text == a.Target.Text })
		if a.Expr == nil || a.Args != nil || a.Module.Text != "" {
			o.Assignments = append(o.Assignments, model.Assignment{Name: a.Target.Text, Text: assignmentText(a)})
		} else if !replaced {
			o.Overrides = append(o.Overrides, model.Assignment{Name: a.Target.Text, Text: a.Expr.Span.Text()})
		}
	}
	for _, constant := range setup.Constants {
		o.Overrides = append(o.Overrides, model.Assignment{Name: constant.Name.Text, Text: constant.Value.Span.Text()})
	}
	return o
}

func files(modules []*source.File, config *source.File) []string {
	paths := []string{config.Path}
	for _, file := range modules {
		paths = append(paths, file.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func assignmentText(a config.Assignment) string {
	left, module := a.Target.Text, ""
	if len(a.Args) > 0 {
		left += "(" + asInConfig(value.Join(a.Args)) + ")"
	}
	if a.Module.Text != "" {
		module = "[" + a.Module.Text + "] "
	}
	if a.Expr != nil {
		return left + " = " + module + a.Expr.Span.Text()
	}
	if a.Value == nil {
		return left + " <- " + module + a.Replacement.Text
	}
	return left + " = " + module + asInConfig(a.Value.String())
}

// asInConfig undoes the escapes of printed strings, which a config takes letter for letter.
func asInConfig(printed string) string {
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(printed)
}

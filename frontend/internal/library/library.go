// Package library finds and parses a root module and all that it extends or instantiates.
package library

import (
	"embed"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend/internal/pluscal"
	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
)

const extension = ".tla"

//go:embed all:standard community proof
var bundled embed.FS

// Module is a parsed file.
type Module struct {
	*syntax.Module
	// Bundled says that it is part of fathom, and so can use the native operators without importing them.
	Bundled bool
	// Algorithm is nil if the file has no PlusCal.
	Algorithm *pluscal.Algorithm
}

// Library is a root module with its imports, among which there is no cycle.
type Library struct {
	Root    *Module
	Modules map[string]*Module

	reader  *Reader
	folders []string
	open    []string // the chain of imports that is being loaded
}

// Load reads the module at path. It looks for imports beside it, then in libs, then among the bundled modules.
// After a fault in an import, it returns what it has loaded so far too.
func (r *Reader) Load(path string, libs []string) (*Library, *source.Diagnostic) {
	for _, folder := range libs {
		if _, err := os.ReadDir(folder); err != nil {
			return nil, &source.Diagnostic{Message: "cannot search the library folder: " + err.Error()}
		}
	}
	root, fault := r.Parse(path)
	if fault != nil {
		return nil, fault
	}
	l := &Library{Root: root, Modules: map[string]*Module{}, reader: r, folders: append([]string{filepath.Dir(path)}, libs...)}
	return l, l.add(root)
}

// Warnings are those about the text of the modules, in the order of their names.
func (l *Library) Warnings() []source.Warning {
	var warnings []source.Warning
	for _, name := range slices.Sorted(maps.Keys(l.Modules)) {
		if algorithm := l.Modules[name].Algorithm; algorithm != nil && algorithm.Stale != nil {
			warnings = append(warnings, *algorithm.Stale)
		}
	}
	return warnings
}

func (l *Library) add(module *Module) *source.Diagnostic {
	l.Modules[module.Name.Text] = module
	l.open = append(l.open, module.Name.Text)
	for _, name := range module.Imports {
		if fault := l.require(name); fault != nil {
			return fault
		}
	}
	l.open = l.open[:len(l.open)-1]
	return nil
}

func (l *Library) require(name syntax.Name) *source.Diagnostic {
	if i := slices.Index(l.open, name.Text); i >= 0 {
		cycle := strings.Join(l.open[i:], " -> ") + " -> " + name.Text
		return &source.Diagnostic{Span: name.Span, Message: "the modules import each other in a cycle: " + cycle,
			Hint: "Move what they share into a module of its own."}
	}
	if l.Modules[name.Text] != nil {
		return nil
	}
	module, fault := l.find(name)
	if fault != nil {
		return fault
	}
	if module.Name.Text != name.Text {
		return &source.Diagnostic{Span: module.Name.Span, Message: "the file " + name.Text + extension + " holds a module named " + module.Name.Text,
			Hint: "Give both the same name."}
	}
	return l.add(module)
}

func (l *Library) find(name syntax.Name) (*Module, *source.Diagnostic) {
	fileName := name.Text + extension
	// A copy of a standard module defines by axioms what TLC, too, computes natively.
	if file := bundledFile(fileName, "standard"); file != nil {
		return parseBundled(file)
	}
	for _, folder := range l.folders {
		if path := filepath.Join(folder, fileName); l.reader.Files.Exists(path) {
			return l.reader.Parse(path)
		}
	}
	if module := l.appended(name.Text); module != nil {
		return module, nil
	}
	if file := bundledFile(fileName, "community", "proof"); file != nil {
		return parseBundled(file)
	}
	return nil, &source.Diagnostic{Span: name.Span, Message: "cannot find module " + name.Text,
		Hint: spell.Hint(name.Text, slices.Values(l.available()), "Put "+fileName+" beside the spec, or name its folder with --lib.")}
}

// appended looks among the modules that follow the root module in its file.
func (l *Library) appended(name string) *Module {
	for module := l.Root.Module; module != nil; {
		if module.Name.Text == name {
			return &Module{Module: module}
		}
		module, _ = syntax.ParseModule(module.Name.Span.File, module.End)
	}
	return nil
}

func bundledFile(fileName string, folders ...string) *source.File {
	for _, folder := range folders {
		if text, err := bundled.ReadFile(folder + "/" + fileName); err == nil {
			return source.NewFile("<bundled>/"+fileName, string(text))
		}
	}
	return nil
}

// IsStandard reports whether a module of this name comes with TLC itself.
func IsStandard(name string) bool {
	_, err := fs.Stat(bundled, "standard/"+name+extension)
	return err == nil
}

func parseBundled(file *source.File) (*Module, *source.Diagnostic) {
	module, fault := syntax.ParseModule(file, 0)
	return &Module{Module: module, Bundled: true}, fault
}

// available lists the modules that could be imported.
func (l *Library) available() []string {
	paths, _ := fs.Glob(bundled, "*/*"+extension)
	for _, folder := range l.folders {
		paths = append(paths, filesIn(folder, extension)...)
	}
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(filepath.Base(path), extension)
	}
	return paths
}

// Provider names a bundled module that defines the operator, if one does. Standard modules come first.
func Provider(operator string) (string, bool) {
	for _, pattern := range []string{"standard/*", "community/*"} {
		paths, _ := fs.Glob(bundled, pattern)
		for _, path := range paths {
			module, _ := parseBundled(bundledFile(filepath.Base(path), filepath.Dir(path)))
			if slices.ContainsFunc(module.Units, func(u *syntax.Unit) bool { return u.Name.Text == operator && !u.Local }) {
				return module.Name.Text, true
			}
		}
	}
	return "", false
}

// Holds reports whether the file is that of one of the modules.
func (l *Library) Holds(file *source.File) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(l.Modules)), func(m *Module) bool { return m.Name.Span.File == file })
}

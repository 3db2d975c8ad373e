// Package frontend reads TLA+ modules and a TLC config, and resolves them into a model.
//
// Every error that it returns is a source.Diagnostics.
package frontend

import (
	"path/filepath"
	"strings"

	"github.com/fathom/fathom/frontend/internal/config"
	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/frontend/internal/resolve"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Request says what to load.
type Request struct {
	// Spec is the path of the root module. The ending .tla can be left out.
	Spec string
	// Config is the path of the config, likewise. The default is the .cfg file of the same name beside the
	// spec. If there is none, the behaviours are those of Spec, or else of Init and Next.
	Config string
	// Libs are folders to search for modules, after the spec's own.
	Libs []string
	// Constants have the form NAME=EXPR or NAME \in SET, and win over the config.
	Constants []string
	// Invariants are names or expressions to check besides the config's.
	Invariants []string
	// Extra are expressions to resolve in the root module, for the spec's Extra.
	Extra []string
	// Files, if set, supplies unsaved text, and notes which files are read.
	Files *source.Files
}

// Load reads and resolves a spec with its config. A PlusCal algorithm without a translation is translated.
func Load(request Request) (*model.Spec, error) {
	reader := &library.Reader{Files: request.Files}
	modules, fault := reader.Load(request.Spec, request.Libs)
	if fault != nil {
		return nil, source.Diagnostics{fault}
	}
	file, fault := configFile(reader, request.Config, modules.Root)
	if fault != nil {
		return nil, append(resolve.Check(modules), fault)
	}
	spec, faults := request.resolve(modules, file)
	if faults != nil {
		return nil, faults
	}
	spec.Warnings = append(modules.Warnings(), spec.Warnings...)
	return spec, nil
}

func (request Request) resolve(modules *library.Library, configFile *source.File) (*model.Spec, source.Diagnostics) {
	names := value.NewNames()
	setup, fault := readSetup(request, modules, configFile, names)
	if fault != nil {
		fault.Class = source.BadConfig
		return nil, append(resolve.Check(modules), fault)
	}
	modules.Intern(names)
	spec, faults := resolve.Spec(modules, names, setup)
	if faults != nil {
		return nil, faults
	}
	spec.Reload, spec.Data.Watched = request.reload, request.Files
	return spec, nil
}

// Parse checks that a module loads: its syntax and, unless syntaxOnly, its imports, names, arities and levels.
func Parse(path string, libs []string, syntaxOnly bool) error {
	reader := &library.Reader{}
	if syntaxOnly {
		if _, fault := reader.Parse(path); fault != nil {
			return source.Diagnostics{fault}
		}
		return nil
	}
	modules, fault := reader.Load(path, libs)
	if fault != nil {
		return source.Diagnostics{fault}
	}
	if faults := resolve.Check(modules); faults != nil {
		return faults
	}
	return nil
}

func readSetup(request Request, modules *library.Library, configFile *source.File, names *value.Names) (setup resolve.Setup, fault *source.Diagnostic) {
	if configFile != nil {
		setup.Config, fault = config.Parse(configFile, names)
	} else {
		setup.Config, fault = config.Embedded(modules.Root.Name.Span.File.Written(), names)
	}
	if fault != nil {
		return setup, fault
	}
	fixed, open := splitOpen(request.Constants)
	if setup.Constants, fault = parseEach("--const", fixed, syntax.ParseAssignment); fault != nil {
		return setup, fault
	}
	if setup.Open, fault = parseEach("--const", open, syntax.ParseMembership); fault != nil {
		return setup, fault
	}
	setup.Constants = append(setup.Constants, setup.Open...)
	for _, constant := range setup.Constants {
		library.InternValue(names, constant.Value.Span.Text())
	}
	completeForAlgorithms(&setup, modules, names)
	if setup.Invariants, fault = parseEach("--inv", request.Invariants, syntax.ParseExpr); fault != nil {
		return setup, fault
	}
	setup.Extra, fault = parseEach("<command line>", request.Extra, syntax.ParseExpr)
	return setup, fault
}

// configFile is nil if no config is named and none lies beside the spec.
func configFile(reader *library.Reader, path string, root *library.Module) (*source.File, *source.Diagnostic) {
	if spec := root.Name.Span.Path(); path == "" {
		if path = strings.TrimSuffix(spec, filepath.Ext(spec)) + ".cfg"; !reader.Files.Exists(path) {
			return nil, nil
		}
	}
	file, fault := reader.Read(path, ".cfg")
	if fault != nil {
		fault.Class = source.BadConfig
	}
	return file, fault
}

func parseEach[T syntax.Expr | syntax.Field](origin string, texts []string, parse func(*source.File) (*T, *source.Diagnostic)) ([]*T, *source.Diagnostic) {
	var trees []*T
	for _, text := range texts {
		tree, fault := parse(source.NewFile(origin, text))
		if fault != nil {
			return nil, fault
		}
		trees = append(trees, tree)
	}
	return trees, nil
}

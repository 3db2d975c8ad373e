package frontend

import (
	"slices"

	"github.com/fathom/fathom/frontend/internal/index"
	"github.com/fathom/fathom/frontend/internal/library"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/symbol"
)

// Inspect is Load for an editor. It goes on after syntax errors, reads an algorithm in place of its
// translation, and tells where names are declared and used. A module need not have a config.
func Inspect(request Request) symbol.Inspection {
	reader := &library.Reader{Files: request.Files, Lenient: true}
	modules, fault := reader.Load(request.Spec, request.Libs)
	if modules == nil {
		return symbol.Inspection{Faults: append(reader.Faults, fault), Index: func() *symbol.Index { return &symbol.Index{} }}
	}
	config, unreadable := configFile(reader, request.Config, modules.Root)
	found := symbol.Inspection{Faults: reader.Faults, Warnings: modules.Warnings(), Index: func() *symbol.Index { return index.Build(modules, config) }}
	for _, fault := range []*source.Diagnostic{fault, unreadable} {
		if fault != nil {
			found.Faults = append(found.Faults, fault)
		}
	}
	if fault != nil || reader.Incomplete {
		return found
	}
	spec, faults := request.resolve(modules, config)
	if config == nil {
		faults = slices.DeleteFunc(faults, func(d *source.Diagnostic) bool {
			return d.Class == source.BadConfig && d.Span.File != nil && modules.Holds(d.Span.File)
		})
	}
	if found.Spec, found.Faults = spec, append(found.Faults, faults...); spec != nil {
		found.Warnings = append(found.Warnings, spec.Warnings...)
	}
	return found
}

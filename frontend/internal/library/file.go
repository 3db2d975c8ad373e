package library

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/fathom/fathom/frontend/internal/pluscal"
	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
)

const maxFileSize = 8 << 20

// Reader turns paths into modules.
type Reader struct {
	Files *source.Files
	// Lenient reads text that is being edited: it goes on after a syntax error, and translates each algorithm anew.
	Lenient bool
	// Faults are those that a lenient reader has passed over.
	Faults source.Diagnostics
	// Incomplete says that the definitions of an algorithm are missing for one of them.
	Incomplete bool
}

// Read decodes the file at path or, as TLC does, at path with the given ending.
func (r *Reader) Read(path, ending string) (*source.File, *source.Diagnostic) {
	if !r.Files.Exists(path) && r.Files.Exists(path+ending) {
		path += ending
	}
	file, fault := r.Files.Read(path, maxFileSize)
	if fault != nil {
		fault.Hint = spell.Hint(filepath.Base(path), slices.Values(filesIn(filepath.Dir(path), ending)), "")
	}
	return file, fault
}

// Parse reads one module, with the translation of its algorithm, and nothing that it imports.
func (r *Reader) Parse(path string) (*Module, *source.Diagnostic) {
	file, fault := r.Read(path, extension)
	if fault != nil {
		return nil, fault
	}
	var passed source.Diagnostics // in the text that was parsed last
	parse := func(file *source.File) (module *syntax.Module, fault *source.Diagnostic) {
		if !r.Lenient {
			return syntax.ParseModule(file, 0)
		}
		if module, passed = syntax.ParseLeniently(file); module == nil {
			return nil, passed[0]
		}
		return module, nil
	}
	m := &Module{Algorithm: pluscal.Find(file)}
	if m.Algorithm == nil {
		m.Module, fault = parse(file)
	} else if m.Module, fault = m.Algorithm.Module(parse, r.Lenient); r.Lenient && m.Algorithm.Fault != nil {
		r.Faults, r.Incomplete, m.Algorithm.Stale = append(r.Faults, m.Algorithm.Fault), true, nil
		m.Module, fault = parse(file)
	}
	if fault != nil && filepath.Ext(path) == ".cfg" {
		fault.Hint = "Name the .tla file, and pass this one with --config."
	}
	if fault == nil {
		r.Faults = append(r.Faults, passed...)
	}
	return m, fault
}

// filesIn is empty for a folder that cannot be read.
func filesIn(folder, ending string) []string {
	names, _ := fs.Glob(os.DirFS(folder), "*"+ending)
	return names
}

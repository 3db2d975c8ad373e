package library

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/internal/tla/source"
)

const maxFileSize = 8 << 20

// Exists reports whether there is a file at path.
func Exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// Read decodes the file at path or, as TLC does, at path with the given ending.
func Read(path, ending string) (*source.File, *source.Diagnostic) {
	if !Exists(path) && Exists(path+ending) {
		path += ending
	}
	file, fault := source.Read(path, maxFileSize)
	if fault != nil {
		fault.Hint = spell.Hint(filepath.Base(path), slices.Values(filesIn(filepath.Dir(path), ending)), "")
	}
	return file, fault
}

// filesIn is empty for a folder that cannot be read.
func filesIn(folder, ending string) []string {
	names, _ := fs.Glob(os.DirFS(folder), "*"+ending)
	return names
}

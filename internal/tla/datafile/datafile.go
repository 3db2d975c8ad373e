// Package datafile reads the files that a spec's operators name, such as a log in JSON.
package datafile

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/fathom/fathom/internal/tla/source"
)

// MaxSize is the most bytes that one file may have.
const MaxSize = 256 << 20

// Set holds the files that one run has read, so that all its interpreters see the same text.
// It is safe for concurrent use.
type Set struct {
	// Watched, if set, is told of each file that is looked for.
	Watched *source.Files

	folder string

	mutex sync.Mutex
	files map[string]*source.File
}

// NewSet returns an empty set for the spec at a path.
func NewSet(specPath string) *Set {
	return &Set{folder: filepath.Dir(specPath), files: map[string]*source.File{}}
}

// Locate finds a file as TLC does, from the working directory, or else beside the spec.
func (s *Set) Locate(name string) (path string, exists bool) {
	for _, path := range []string{name, filepath.Join(s.folder, name)} {
		s.Watched.Note(path)
		if _, err := os.Stat(path); err == nil || filepath.IsAbs(name) {
			return path, err == nil
		}
	}
	return name, false
}

// Read returns the text of a file. It refuses a device or a pipe, which may never end.
func (s *Set) Read(name string) (*source.File, *source.Diagnostic) {
	path, _ := s.Locate(name)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if file := s.files[path]; file != nil {
		return file, nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &source.Diagnostic{Message: "cannot read " + path + ": it is not a regular file"}
	}
	file, fault := source.Read(path, MaxSize)
	if fault == nil {
		s.files[path] = file
	}
	return file, fault
}

// Paths lists the files that have been read so far.
func (s *Set) Paths() []string {
	if s == nil {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Sorted(maps.Keys(s.files))
}

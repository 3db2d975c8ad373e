package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Files is where one load takes its text from. It remembers each file that was asked for, found or not.
// The nil Files reads from disk and remembers nothing.
type Files struct {
	// Unsaved holds the text that stands in for a file, by its absolute path.
	Unsaved map[string]string

	mutex sync.Mutex
	seen  map[string]fs.FileInfo // nil for a missing file
}

// Exists reports whether there is a file at path.
func (f *Files) Exists(path string) bool {
	_, unsaved := f.unsaved(path)
	return f.stat(path) != nil || unsaved
}

// Read decodes a text file of at most limit bytes.
func (f *Files) Read(path string, limit int) (*File, *Diagnostic) {
	f.stat(path)
	if text, found := f.unsaved(path); found && len(text) <= limit {
		return NewFile(path, text), nil
	}
	return Read(path, limit)
}

// Note counts a file as asked for, although another part of the run reads it.
func (f *Files) Note(path string) { f.stat(path) }

// Changed names a file that has been written, made or removed since it was first asked for, if there is one.
func (f *Files) Changed() (path string, changed bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for path, old := range f.seen {
		now := regularFile(path)
		if (old == nil) != (now == nil) || old != nil && (!os.SameFile(old, now) || old.Size() != now.Size() || !old.ModTime().Equal(now.ModTime())) {
			return path, true
		}
	}
	return "", false
}

func (f *Files) unsaved(path string) (string, bool) {
	if f == nil {
		return "", false
	}
	absolute, err := filepath.Abs(path)
	text, found := f.Unsaved[absolute]
	return text, found && err == nil
}

func (f *Files) stat(path string) fs.FileInfo {
	info := regularFile(path)
	if f == nil {
		return info
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.seen == nil {
		f.seen = map[string]fs.FileInfo{}
	}
	if _, known := f.seen[path]; !known {
		f.seen[path] = info
	}
	return info
}

// regularFile is nil for a folder and for a missing file.
func regularFile(path string) fs.FileInfo {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return info
	}
	return nil
}

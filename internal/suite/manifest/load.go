package manifest

import (
	"os"
	"path/filepath"

	"github.com/fathom/fathom/internal/tla/source"
)

const maxSize = 16 << 20

// Locate takes the path of a manifest or of its folder, and returns the first.
func Locate(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, Name)
	}
	return path
}

// Load reads a manifest from a file. Its error is source.Diagnostics.
func Load(path string) (*Manifest, error) {
	file, unread := source.Read(path, maxSize)
	if unread != nil {
		unread.Class, unread.Hint = source.BadConfig, "fathom suite --init DIR writes one."
		return nil, source.Diagnostics{unread}
	}
	return parse(file)
}

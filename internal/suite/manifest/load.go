package manifest

import (
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fathom/fathom/internal/source"
)

// Locate takes the path of a manifest or of its folder, and returns the first.
func Locate(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, Name)
	}
	return path
}

// Load reads a manifest from a file. Its error is source.Diagnostics.
func Load(path string) (*Manifest, error) {
	raw, err := os.ReadFile(path)
	if err == nil {
		raw, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	}
	if err != nil {
		return nil, source.Diagnostics{fault(source.Span{}, "fathom suite --init DIR writes one.", "cannot read the suite: %s", err.Error())}
	}
	return parse(source.NewFile(path, string(raw)))
}

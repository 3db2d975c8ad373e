package editor

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/symbol"
)

const (
	specExtension   = ".tla"
	configExtension = ".cfg"
)

// document is a file that is open in the editor.
type document struct {
	text    string
	version int32
	// spec is the file itself for a module. For a config it is the module that it is meant for, or empty.
	spec string
}

// workspace is the state of the editor at one moment.
type workspace struct {
	libs      []string
	documents map[string]document // the open ones, by path
	// lastConfig is, for each spec, the config that was last saved for it.
	lastConfig map[string]string
	// findings are those of the last check, until the next edit.
	findings diagnostics
}

func isConfig(path string) bool { return filepath.Ext(path) == configExtension }

func withExtension(path, extension string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + extension
}

func (w workspace) files() *source.Files {
	files := &source.Files{Unsaved: map[string]string{}}
	for path, d := range w.documents {
		files.Unsaved[path] = d.text
	}
	return files
}

// request loads a file in its context: a config with its module, and a module with the config that
// was last saved for it, or else with its own. It has no Spec for a config that belongs to none.
func (w workspace) request(path string) frontend.Request {
	request := frontend.Request{Spec: path, Libs: w.libs, Files: w.files()}
	d, open := w.documents[path]
	switch {
	case !isConfig(path):
		if last := w.lastConfig[path]; request.Files.Exists(last) {
			request.Config = last
		}
	case open:
		request.Spec, request.Config = d.spec, path
	default:
		request.Spec, request.Config = w.specOf(path, ""), path
	}
	return request
}

func (w workspace) inspect(path string) symbol.Inspection {
	request := w.request(path)
	if request.Spec == "" {
		return symbol.Inspection{Index: func() *symbol.Index { return &symbol.Index{} }}
	}
	return frontend.Inspect(request)
}

// specOf finds the module for a config: the one of the same name, or else the one in its folder that
// it fits best. The text, unless empty, is that of the config.
func (w workspace) specOf(path, text string) string {
	files := w.files()
	if !isConfig(path) {
		return path
	} else if own := withExtension(path, specExtension); files.Exists(own) {
		return own
	}
	if text != "" {
		files.Unsaved[path] = text
	}
	best, leastMisfit := "", 0
	for _, spec := range filesIn(filepath.Dir(path), specExtension) {
		found := frontend.Inspect(frontend.Request{Spec: spec, Config: path, Libs: w.libs, Files: files})
		if misfit := len(found.Faults) + len(found.Warnings); best == "" || misfit < leastMisfit {
			best, leastMisfit = spec, misfit
		}
	}
	return best
}

// neighbours lists the files that can refer to a name in one of these: the open ones, and the modules and configs in the same folders.
func (w workspace) neighbours(paths ...string) []string {
	all := slices.Collect(maps.Keys(w.documents))
	for _, path := range paths {
		all = slices.Concat(all, filesIn(filepath.Dir(path), specExtension), filesIn(filepath.Dir(path), configExtension))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// filesIn is empty for a folder that cannot be read.
func filesIn(folder, extension string) []string {
	var paths []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == extension {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

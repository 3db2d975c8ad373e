package suite

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/suite/manifest"
)

// Found is a spec with a config, as Discover pairs them. Its Spec is empty if no spec fits the config.
type Found struct {
	manifest.Model
	// Others lists the specs that load with the config too, but were passed over.
	Others []string
}

// Discover pairs each config under a folder with specs beside it. It adds the specs that have a
// behaviour without any config.
func Discover(root string) ([]Found, error) {
	if _, err := os.ReadDir(root); err != nil {
		return nil, err // the walk's own error would call the folder "."
	}
	folders := map[string][]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (strings.HasPrefix(entry.Name(), ".") || strings.HasSuffix(file, ".toolbox")):
			return fs.SkipDir
		case !entry.IsDir() && !strings.Contains(entry.Name(), "_TTrace_"): // TLC leaves those behind
			folders[path.Dir(file)] = append(folders[path.Dir(file)], file)
		}
		return nil
	})
	var found []Found
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		found = append(found, folder{root: root, specs: stems(folders[name], ".tla"), configs: stems(folders[name], ".cfg")}.models()...)
	}
	return found, err
}

// folder lists its files by their paths from root, without extensions.
type folder struct {
	root           string
	specs, configs []string
}

func stems(files []string, extension string) (found []string) {
	for _, file := range files {
		if stem, ok := strings.CutSuffix(file, extension); ok {
			found = append(found, stem)
		}
	}
	return found
}

func (f folder) models() (found []Found) {
	if len(f.specs) == 0 {
		return nil // its .cfg files are some other program's
	}
	for _, config := range f.configs {
		found = append(found, f.withConfig(config)...)
	}
	for _, spec := range f.specs {
		m := manifest.Model{Name: spec, Spec: spec + ".tla"}
		if !slices.ContainsFunc(found, func(other Found) bool { return other.Spec == m.Spec }) && f.runs(m) {
			found = append(found, Found{Model: m})
		}
	}
	return found
}

func (f folder) withConfig(config string) (found []Found) {
	pair := func(spec string) manifest.Model {
		return manifest.Model{Name: config, Spec: spec + ".tla", Config: config + ".cfg"}
	}
	if slices.Contains(f.specs, config) {
		return []Found{{Model: pair(config)}}
	}
	fitting := slices.DeleteFunc(slices.Clone(f.specs), func(spec string) bool { return !f.runs(pair(spec)) })
	if len(fitting) == 0 {
		return []Found{{Model: manifest.Model{Name: config, Config: config + ".cfg"}}}
	}
	best := slices.MaxFunc(fitting, func(a, b string) int { return f.likelihood(a, config) - f.likelihood(b, config) })
	var others []string
	for _, spec := range fitting {
		if f.likelihood(spec, config) == f.likelihood(best, config) {
			found = append(found, Found{Model: pair(spec)})
		} else {
			others = append(others, spec+".tla")
		}
	}
	for i := range found {
		if found[i].Others = others; len(found) > 1 {
			found[i].Name = strings.TrimSuffix(found[i].Spec, ".tla") + ":" + path.Base(config)
		}
	}
	return found
}

// likelihood is highest for a spec whose name begins the config's, and next for one that has a
// config of its own name, which marks it as a root module.
func (f folder) likelihood(spec, config string) int {
	switch {
	case strings.HasPrefix(config, spec):
		return 1 + len(spec)
	case slices.Contains(f.configs, spec):
		return 1
	}
	return 0
}

func (f folder) runs(m manifest.Model) bool {
	spec, err := frontend.Load(Request(f.root, m))
	return err == nil && (m.Config != "" || spec.Specification != nil || spec.Next != nil)
}

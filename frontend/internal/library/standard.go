package library

import "io/fs"

// IsStandard reports whether a module of this name comes with TLC itself.
func IsStandard(name string) bool {
	_, err := fs.Stat(bundled, "standard/"+name+extension)
	return err == nil
}

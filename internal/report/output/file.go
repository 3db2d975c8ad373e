// Package output delivers a result: to standard output, and to the files that the user asked for.
package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrCannotWrite is in every error of Write.
var ErrCannotWrite = errors.New("cannot write")

// WriteText is Write for text that is already there.
func WriteText(path, text string) error {
	return Write(path, func(out io.Writer) error {
		_, err := io.WriteString(out, text)
		return err
	})
}

// Write makes the file and its folder. It replaces an existing file atomically, and keeps its mode
// and the links that lead to it.
func Write(path string, render func(io.Writer) error) error {
	if err := write(path, render); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // its own path may be that of the temporary file
		}
		return fmt.Errorf("%w %s: %w", ErrCannotWrite, path, err)
	}
	return nil
}

func write(path string, render func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return replace(path, render, func(string) error { return nil })
	case !old.Mode().IsRegular(): // a pipe or a terminal, as with /dev/stdout
		return stream(path, os.O_WRONLY, render)
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return replace(path, render, func(temporary string) error { return os.Chmod(temporary, old.Mode()) })
}

func replace(path string, render func(io.Writer) error, finish func(temporary string) error) error {
	temporary := filepath.Join(filepath.Dir(path), ".fathom-"+rand.Text())
	defer os.Remove(temporary) //nolint:errcheck // After a rename there is nothing to remove.
	if err := stream(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, render); err != nil {
		return err
	}
	if err := finish(temporary); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// Append adds to a file that others write to as well.
func Append(path string, render func(io.Writer) error) error {
	return stream(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, render)
}

func stream(path string, flags int, render func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(render(file), file.Close())
}

// SameFile reports whether two paths lead to one existing file.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

package output

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "file")
	if err := WriteText(path, "old"); err != nil {
		t.Fatal(err)
	}
	err := Write(path, func(out io.Writer) error {
		_, err := io.WriteString(out, "half")
		return errors.Join(err, io.ErrShortWrite)
	})
	text, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(folder); !errors.Is(err, io.ErrShortWrite) || string(text) != "old" || len(entries) != 1 {
		t.Errorf("got %v, the text %q and the files %v", err, text, entries)
	}
}

func TestWriteKeepsLinksAndModes(t *testing.T) {
	path, link := filepath.Join(t.TempDir(), "new", "file"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(WriteText(path, "old"), os.Chmod(path, 0o640), os.Symlink(path, link), WriteText(link, "new")); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	if info, err := os.Stat(path); err != nil || string(text) != "new" || info.Mode() != 0o640 || !SameFile(path, link) {
		t.Errorf("got %q, %v, %v", text, info, err)
	}
}

package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read decodes a text file of at most limit bytes.
func Read(path string, limit int) (*File, *Diagnostic) {
	text, err := readText(path, limit)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, &Diagnostic{Message: fmt.Sprintf("cannot read %s: %v", path, err)}
	}
	return NewFile(path, string(text)), nil
}

func readText(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, int64(limit)+1))
	if len(text) > limit {
		err = fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	return text, errors.Join(err, file.Close())
}

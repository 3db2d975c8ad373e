package library

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fathom/fathom/internal/source"
)

const maxFileSize = 8 << 20

// Read decodes a text file.
func Read(path string) (*source.File, *source.Diagnostic) {
	text, err := readText(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, &source.Diagnostic{Message: fmt.Sprintf("cannot read %s: %v", path, err)}
	}
	return source.NewFile(path, string(text)), nil
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	decoded := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxFileSize+1))
	if len(text) > maxFileSize {
		err = fmt.Errorf("it is larger than the limit of %d MiB", maxFileSize>>20)
	}
	return text, errors.Join(err, file.Close())
}

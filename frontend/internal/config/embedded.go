package config

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

const moduleEnding = ".tla"

var closingRow = regexp.MustCompile(`(?m)^====|\z`)

// Embedded reads the config that stands in a module's own file. It is nil if there is none.
func Embedded(file *source.File, names *value.Names) (*Config, *source.Diagnostic) {
	name := strings.TrimSuffix(filepath.Base(file.Path), moduleEnding)
	for _, header := range regexp.MustCompile(`(?m)^-{4,}[ \t]*CONFIG[ \t]+(\S+?)[ \t]*-{4,}`).FindAllStringSubmatchIndex(file.Text, -1) {
		if start := header[1]; file.Text[header[2]:header[3]] == name {
			// A File of its own tells the config's faults from the module's.
			return read(source.Span{File: new(*file), Start: start, End: start + closingRow.FindStringIndex(file.Text[start:])[0]}, names)
		}
	}
	return nil, nil
}

func requireEmbedded(file *source.File, names *value.Names) (*Config, *source.Diagnostic) {
	if config, fault := Embedded(file, names); config != nil || fault != nil {
		return config, fault
	}
	return nil, &source.Diagnostic{
		Class: source.BadConfig, Span: source.Span{File: file}, Message: "there is no config in this file",
		Hint: "Name a .cfg file, or put the config after the module, between the lines `---- CONFIG " +
			strings.TrimSuffix(filepath.Base(file.Path), moduleEnding) + " ----` and `====`.",
	}
}

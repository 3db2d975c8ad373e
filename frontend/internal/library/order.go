package library

import (
	_ "embed"
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/internal/tla/value"
)

// originals records how TLC's versions of the bundled modules affect its order of strings.
//
//go:embed originals.txt
var originals string

// vocabulary is what a module contributes to that order.
type vocabulary struct {
	imports, words, strings []string
}

// InternValue interns the words of an expression as if it were a value in the config.
func InternValue(names *value.Names, text string) {
	for _, token := range scan.All(text) {
		if token.Kind == scan.Identifier || token.Kind == scan.String {
			names.String(token.Text)
		}
	}
}

// Intern interns the words of the modules in TLC's order, which decides what CHOOSE picks.
// Its own words come first; then those of the modules, in the order of parsing; then strings, those of an import before its user's.
func (l *Library) Intern(names *value.Names) {
	internAll(names, strings.Fields("STRING FALSE TRUE BOOLEAN SUBSET UNION DOMAIN ENABLED UNCHANGED"))
	vocabularies := map[string]vocabulary{}
	parse := func(name string) {
		if _, parsed := vocabularies[name]; !parsed {
			vocabularies[name] = l.vocabulary(name)
			internAll(names, vocabularies[name].words)
		}
	}
	var texts []string
	visited := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		visited[name] = true
		for _, imported := range vocabularies[name].imports {
			parse(imported)
		}
		for _, imported := range vocabularies[name].imports {
			if !visited[imported] {
				visit(imported)
			}
		}
		texts = append(texts, vocabularies[name].strings...)
	}
	parse(l.Root.Name.Text)
	visit(l.Root.Name.Text)
	internAll(names, texts)
}

func (l *Library) vocabulary(name string) vocabulary {
	module := l.Modules[name]
	if module == nil || module.Bundled {
		return original(name)
	}
	own := vocabulary{words: module.Words, strings: module.Strings}
	for _, imported := range module.Imports {
		own.imports = append(own.imports, imported.Text)
	}
	return own
}

func original(name string) vocabulary {
	_, rest, _ := strings.Cut(originals, "\n"+name+":")
	line, _, _ := strings.Cut(rest, "\n")
	imports, words, _ := strings.Cut(line, ";")
	return vocabulary{imports: strings.Fields(imports), words: strings.Fields(words)}
}

func internAll(names *value.Names, words []string) {
	for _, word := range words {
		names.String(word)
	}
}

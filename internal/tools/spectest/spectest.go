// Package spectest loads specs that tests give as text.
package spectest

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/interp/temporal"
	"github.com/fathom/fathom/internal/tla/model"
)

var header = regexp.MustCompile(`^\s*-{4,}\s*MODULE\s+(\w+)`)

// Write puts a root module, its config and further modules into a fresh folder, and returns the
// request that loads them. A root module without a header is wrapped in one named Test. An empty
// config is left out.
func Write(t testing.TB, module, config string, imports ...string) frontend.Request {
	t.Helper()
	folder := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	if !header.MatchString(module) {
		module = "---- MODULE Test ----\n" + module + "\n====\n"
	}
	for _, text := range imports {
		write(header.FindStringSubmatch(text)[1]+".tla", text)
	}
	name := header.FindStringSubmatch(module)[1]
	request := frontend.Request{Spec: write(name+".tla", module)}
	if config != "" {
		request.Config = write(name+".cfg", config)
	}
	return request
}

// Load resolves what Write writes, and ends the test if it does not load.
func Load(t testing.TB, module, config string, imports ...string) *model.Spec {
	t.Helper()
	spec, err := frontend.Load(Write(t, module, config, imports...))
	if err != nil {
		t.Fatalf("the spec does not load: %v", err)
	}
	return spec
}

// Model is Load, with the behaviours and the properties taken apart.
func Model(t testing.TB, module, config string, imports ...string) *model.Model {
	t.Helper()
	return ModelOf(t, Write(t, module, config, imports...))
}

// ModelOf is Model for a request that a test has changed.
func ModelOf(t testing.TB, request frontend.Request) *model.Model {
	t.Helper()
	spec, err := frontend.Load(request)
	if err != nil {
		t.Fatalf("the spec does not load: %v", err)
	}
	m, err := temporal.Decompose(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/command/conform"
	"github.com/fathom/fathom/internal/interp/temporal"
	"github.com/fathom/fathom/internal/result"
)

func TestOnlyTheBugFailsToConform(t *testing.T) {
	spec, err := frontend.Load(frontend.Request{Spec: "Buffer.tla"})
	if err != nil {
		t.Fatal(err)
	}
	m, err := temporal.Decompose(t.Context(), spec)
	if err != nil {
		t.Fatal(err)
	}
	for bug, want := range map[bool]result.Verdict{false: result.VerdictOK, true: result.VerdictMismatch} {
		var log bytes.Buffer
		if err := run(&log, 1000, bug); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(t.TempDir(), "run.ndjson")
		if err := os.WriteFile(path, log.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
		if r := conform.Run(t.Context(), m, conform.Options{Log: path}); r.Verdict() != want {
			t.Errorf("with bug = %t: got %s, want %s; %v", bug, r.Verdict(), want, r.Diagnostics)
		}
	}
}

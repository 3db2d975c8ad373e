package suite

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/suite/manifest"
)

// The conformance models have every kind of result, and each must be found again by its record.
func TestWhatInitRecordsPasses(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../testdata/conformance")); err != nil {
		t.Fatal(err)
	}
	s := Session{Path: filepath.Join(folder, manifest.Name), Failures: t.TempDir(), Strict: true, Log: io.Discard, Done: func(Outcome) {}}
	first, err := s.Init(t.Context(), "check", 12)
	if err != nil {
		t.Fatal(err)
	}
	recorded := first.count(func(o Outcome) bool { return o.Result.Verdict() != result.VerdictInvalid })
	again, err := s.Run(t.Context())
	if err != nil || len(again.Outcomes) != recorded || recorded < 90 {
		t.Fatalf("ran %d of %d models: %v", len(again.Outcomes), recorded, err)
	}
	for _, o := range again.Outcomes {
		if !o.OK {
			t.Errorf("%s: %s", o.Model.Name, o.difference())
		}
	}
}

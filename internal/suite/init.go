package suite

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/report/output"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/suite/manifest"
	"github.com/fathom/fathom/internal/tla/source"
)

// Init writes a new manifest, with today's result of the command for each model under its folder.
// A model that gives no verdict fails, and is written as a comment.
func (s *Session) Init(ctx context.Context, command string, depth int) (Report, error) {
	summary := Report{Path: s.Path}
	if _, err := os.Lstat(s.Path); err == nil {
		return summary, fmt.Errorf("%s exists already; --update records new results in it", s.Path)
	}
	folder := filepath.Dir(s.Path)
	found, err := Discover(folder)
	if err != nil {
		return summary, err
	}
	if len(found) == 0 {
		return summary, fmt.Errorf("%s has no .tla file with a config, or with a behaviour of its own", folder)
	}
	text := manifest.Preamble()
	for _, f := range found {
		f.Command, f.Depth, f.TrustConfig = command, depth, s.Search.TrustConfig
		o := s.firstOutcome(ctx, f.Model)
		if ctx.Err() != nil {
			summary.NotRun = append(summary.NotRun, f.Model)
			continue
		}
		text += "\n" + entry(o, f.Others)
		summary.Outcomes = append(summary.Outcomes, o)
		s.Done(o)
	}
	if len(summary.Outcomes) == 0 {
		return summary, nil
	}
	return summary, output.WriteText(s.Path, text)
}

func (s *Session) firstOutcome(ctx context.Context, m manifest.Model) Outcome {
	m.Expected.Outcome = manifest.Pass
	if m.Spec == "" {
		fault := &source.Diagnostic{Class: source.BadConfig, Message: "no spec beside " + m.Config + " loads with it"}
		return judge(m, &result.Result{Diagnostics: source.Diagnostics{fault}}, s.Strict)
	}
	return s.observe(ctx, m, true)
}

func entry(o Outcome, others []string) string {
	var text strings.Builder
	comment := func(line string) { text.WriteString("# " + report.Printable(line) + "\n") }
	if len(others) > 0 {
		comment("This config also loads with " + strings.Join(others, ", ") + ".")
	}
	if o.OK {
		return text.String() + o.Model.Table()
	}
	comment("Left out. " + o.Actual + ".")
	for line := range strings.Lines(o.Model.Table()) {
		comment(strings.TrimSuffix(line, "\n"))
	}
	return text.String()
}

package suite

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/report/output"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/suite/manifest"
)

// Session is one run of the command.
type Session struct {
	// Path is the manifest's.
	Path string
	Selection
	// Search holds the settings that all models share, such as the number of workers.
	Search check.Options
	// Timeout, if not 0, limits each model that has no limit of its own.
	Timeout time.Duration
	// Strict fails a model that gives a warning which is not recorded.
	Strict bool
	// Update records today's result for each model that fails but has a verdict.
	Update bool
	// Failures is the folder for the full output of each model that fails.
	Failures string
	// Log takes progress, and Done each outcome as soon as it is known.
	Log  io.Writer
	Done func(Outcome)
}

// Report is what a session found.
type Report struct {
	Path     string
	Outcomes []Outcome
	// NotRun lists the models that an interrupt cut off.
	NotRun []manifest.Model
}

// Verdict is ok only if every selected model gave its recorded result.
func (r Report) Verdict() (result.Verdict, int) {
	switch {
	case slices.ContainsFunc(r.Outcomes, func(o Outcome) bool { return o.Result.Verdict() == result.VerdictInternal }):
		return result.VerdictInternal, result.ExitInternal
	case r.failures() > 0:
		return result.VerdictMismatch, result.ExitMismatch
	case len(r.NotRun) > 0:
		return result.VerdictUnknown, result.ExitUnknown
	}
	return result.VerdictOK, result.ExitOK
}

func (r Report) failures() int { return r.count(func(o Outcome) bool { return !o.OK }) }

func (r Report) elapsed() (total time.Duration) {
	for _, o := range r.Outcomes {
		total += o.Result.Elapsed
	}
	return total
}

func (r Report) count(test func(Outcome) bool) (count int) {
	for _, o := range r.Outcomes {
		if test(o) {
			count++
		}
	}
	return count
}

// Run runs the selected models in turn, since each one uses all cores. A manifest that does not
// load is an error of diagnostics.
func (s *Session) Run(ctx context.Context) (Report, error) {
	summary := Report{Path: s.Path}
	file, err := manifest.Load(s.Path)
	if err != nil {
		return summary, err
	}
	models, err := s.filter(file.Models)
	if err != nil {
		return summary, err
	}
	var updated []manifest.Model
	for i, m := range models {
		o := s.test(ctx, m)
		if ctx.Err() != nil {
			summary.NotRun = models[i:]
			break
		}
		if err := s.save(&o); err != nil {
			return summary, err
		}
		if o.Updated {
			updated = append(updated, o.Model)
		}
		summary.Outcomes = append(summary.Outcomes, o)
		s.Done(o)
	}
	return summary, record(file, updated)
}

func (s *Session) test(ctx context.Context, m manifest.Model) Outcome {
	o := judge(m, s.run(ctx, m), s.Strict)
	if o.OK || !s.Update || o.Result.Verdict() == result.VerdictUnknown {
		return o
	}
	return s.observe(ctx, m, m.Expected.Outcome != manifest.Violation || m.Expected.LastAction != "")
}

// record refuses to overwrite what somebody has edited during the run.
func record(file *manifest.Manifest, updated []manifest.Model) error {
	if len(updated) == 0 {
		return nil
	}
	if now, err := manifest.Load(file.File.Path); err != nil || now.File.Text != file.File.Text {
		return fmt.Errorf("%s changed during the run, so it was not updated", file.File.Path)
	}
	return output.WriteText(file.File.Path, file.Updated(updated))
}

func (s *Session) save(o *Outcome) error {
	if o.OK {
		return nil
	}
	// The line number keeps apart two names that differ only in what a file name cannot hold.
	words := regexp.MustCompile(`[\pL\pN_]{1,30}`).FindAllString(o.Model.Name, 4)
	stem := filepath.Join(s.Failures, strings.Join(append(words, fmt.Sprintf("line%d", o.Model.Span.Line())), "-"))
	o.Saved = stem + ".txt"
	if err := output.WriteText(o.Saved, o.fullText()); err != nil {
		return err
	}
	return output.WritePage(stem+".html", o.Result, "")
}

// Package suite runs the models of a fathom.toml, and compares each result with the recorded one.
package suite

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/fathom/fathom/frontend"
	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/command/job"
	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
	"github.com/fathom/fathom/internal/suite/manifest"
	"github.com/fathom/fathom/internal/tla/model"
)

// job is the run that tests a model's recorded result. For a known violation it is a search for
// that violation alone, so that the answer does not depend on which bug an engine meets first.
func (s *Session) job(m manifest.Model, options check.Options) job.Job {
	j := job.Job{Request: Request(filepath.Dir(s.Path), m), Timeout: cmp.Or(m.Timeout, s.Timeout), MaxMemory: options.MaxMemory}
	options.RequireProof = m.Expected.Outcome == manifest.FullProof
	options.FollowLiveness, options.TrustConfig = followsLiveness(m), options.TrustConfig || m.TrustConfig
	if m.Command == "induct" {
		j.Question = job.Induct(m.Invariants, m.Implies, m.MaxSize, options)
		return j
	}
	options.Depth, options.Prove, options.Properties = m.Depth, m.Command == "prove", m.Properties
	j.Question = job.Check(options)
	j.Question.Answer = func(ctx context.Context, loaded *model.Model) *result.Result {
		if known := m.Expected; known.Outcome == manifest.Violation && !isAlwaysChecked(known.Property, loaded.Spec) {
			// A search in TLC's order takes no last action, and finds the same violation each time.
			if options.Properties = []string{known.Property}; loaded.Effects()&model.Ordered == 0 {
				options.LastAction = known.LastAction
			}
		}
		return job.Check(options).Answer(ctx, loaded)
	}
	return j
}

// followsLiveness is false where a pass or a proof is recorded, which speak of lassos only to the depth.
func followsLiveness(m manifest.Model) bool {
	return m.Command == "prove" && !m.HasDepth() && m.Expected.Outcome != manifest.Pass && m.Expected.Outcome != manifest.Proof
}

// isAlwaysChecked is true of the results that --property cannot select.
func isAlwaysChecked(property string, spec *model.Spec) bool {
	formulas := slices.Concat(spec.Assumptions, spec.Postconditions, spec.Possible)
	return property == string(model.Error) || slices.ContainsFunc(formulas, func(a model.Named) bool { return a.Name == property })
}

// Request names the files of a model whose manifest is in the folder.
func Request(folder string, m manifest.Model) frontend.Request {
	request := frontend.Request{Spec: within(folder, m.Spec), Config: within(folder, m.Config), Constants: m.Constants}
	for _, lib := range m.Libs {
		request.Libs = append(request.Libs, within(folder, lib))
	}
	if m.Command != "induct" {
		request.Invariants = m.Invariants
	}
	return request
}

func within(folder, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func (s *Session) run(ctx context.Context, m manifest.Model) *result.Result {
	progress := report.StartProgress(s.Log, m.Name)
	defer progress.Stop()
	options := s.Search
	options.Progress = func(p result.Progress) { progress.Set(m.Name + ": " + narrate.Progress(p)) }
	// The first violation settles a comparison, unless it is in the way of the known one.
	// A result to record must not depend on a race.
	options.FailFast = m.Expected.Outcome != ""
	r := s.job(m, options).Run(ctx)
	if m.Expected.Outcome == manifest.Violation && len(r.Violations()) > 0 && m.Command != "induct" {
		if _, found := knownViolation(m.Expected, r); !found {
			options.FailFast = false
			r = s.job(m, options).Run(ctx)
		}
	}
	r.Stats = nil
	return r
}

// observe runs a model with no regard to what was recorded, and returns it with today's result.
// The outcome is a failure if the run ends without a verdict.
func (s *Session) observe(ctx context.Context, m manifest.Model, withEnding bool) Outcome {
	recorded := m
	m.Expected = manifest.Expectation{}
	r := s.run(ctx, m)
	found, decided := expectationOf(r)
	if !decided {
		return judge(recorded, r, s.Strict)
	}
	if found.Outcome == manifest.Proof && followsLiveness(m) && provesLiveness(r) {
		found.Outcome = manifest.FullProof
	}
	if !withEnding {
		found.LastAction = ""
	}
	m.Expected = found
	if given := warningCodes(r); s.Strict {
		m.Warnings = given
	} else {
		m.Warnings = slices.DeleteFunc(slices.Clone(m.Warnings), func(code string) bool { return !slices.Contains(given, code) })
	}
	o := judge(m, r, s.Strict)
	o.Updated = true
	return o
}

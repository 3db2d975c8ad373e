package editor

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/fathom/fathom/internal/tla/source"
)

// diagnostics are by the path of their file.
type diagnostics map[string][]protocol.Diagnostic

// remark is a diagnostic that has not been given a file yet.
type remark struct {
	severity      protocol.DiagnosticSeverity
	span          source.Span
	code, message string
	related       []protocol.DiagnosticRelatedInformation
}

func faultRemark(fault *source.Diagnostic) remark {
	r := remark{severity: protocol.DiagnosticSeverityError, span: fault.Span, message: fault.Message}
	if fault.Hint != "" {
		r.message += "\n" + fault.Hint
	}
	return r
}

func warningRemark(warning source.Warning) remark {
	return remark{severity: protocol.DiagnosticSeverityWarning, span: warning.Span, code: warning.Code, message: warning.Message}
}

// add puts a remark that has no place in a file of the user's at the start of the file home.
func (all diagnostics) add(home string, r remark) {
	d := protocol.Diagnostic{Severity: r.severity, Source: protocol.NewOptional("fathom"), Message: protocol.String(r.message), RelatedInformation: r.related}
	if r.code != "" {
		d.Code = protocol.String(r.code)
	}
	if path := fileOf(r.span); path != "" {
		home, d.Range = path, rangeOf(r.span)
	}
	all.addOnce(home, d)
}

func (all diagnostics) addOnce(path string, d protocol.Diagnostic) {
	if !slices.ContainsFunc(all[path], func(known protocol.Diagnostic) bool { return known.Range == d.Range && known.Message == d.Message }) {
		all[path] = append(all[path], d)
	}
}

// diagnose has an entry for each open file, and for each other one with a fault.
func (w workspace) diagnose() diagnostics {
	all := diagnostics{}
	for _, path := range slices.Sorted(maps.Keys(w.documents)) {
		w.diagnoseFile(path, all)
	}
	for path, found := range w.findings {
		for _, d := range found {
			all.addOnce(path, d)
		}
	}
	return all
}

func (w workspace) diagnoseFile(path string, all diagnostics) {
	defer func() {
		if cause := recover(); cause != nil {
			all.add(path, faultRemark(&source.Diagnostic{Message: fmt.Sprint("internal error: ", cause)}))
		}
	}()
	all[path] = append([]protocol.Diagnostic{}, all[path]...)
	found := w.inspect(path)
	for _, fault := range found.Faults {
		all.add(path, faultRemark(fault))
		// Otherwise a fault in a file that is not open would go unseen.
		if other := fileOf(fault.Span); other != "" && w.documents[other].spec == "" && other != path {
			all.add(path, remark{
				severity: protocol.DiagnosticSeverityWarning, message: filepath.Base(other) + " has a fault: " + fault.Message,
				related: []protocol.DiagnosticRelatedInformation{{Location: locationOf(fault.Span), Message: fault.Message}},
			})
		}
	}
	for _, warning := range found.Warnings {
		all.add(path, warningRemark(warning))
	}
}

// publishUntilEnd sends diagnostics whenever they are outdated. Edits that come in meanwhile are dealt with together.
func (s *server) publishUntilEnd() {
	var shown diagnostics
	for {
		select {
		case <-s.session.Done():
			return
		case <-s.outdated:
		}
		w := s.snapshot()
		now := w.diagnose()
		for path := range shown {
			if _, still := now[path]; !still {
				s.publish(w, path, []protocol.Diagnostic{})
			}
		}
		for path, found := range now {
			s.publish(w, path, found)
		}
		shown = now
	}
}

func (s *server) publish(w workspace, path string, found []protocol.Diagnostic) {
	params := &protocol.PublishDiagnosticsParams{URI: uri.File(path), Diagnostics: found}
	if d, open := w.documents[path]; open {
		params.Version = protocol.NewOptional(d.version)
	}
	if err := s.client.PublishDiagnostics(s.session, params); err != nil {
		s.end()
	}
}

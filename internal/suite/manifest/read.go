package manifest

import (
	"cmp"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/fathom/fathom/internal/command/check"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

const maxSize = 16 << 20

// Locate takes the path of a manifest or of its folder, and returns the first.
func Locate(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, Name)
	}
	return path
}

// Load reads a manifest from a file. Its error is source.Diagnostics.
func Load(path string) (*Manifest, error) {
	file, unread := source.Read(path, maxSize)
	if unread != nil {
		unread.Class, unread.Hint = source.BadConfig, "fathom suite --init DIR writes one."
		return nil, source.Diagnostics{unread}
	}
	return parse(file)
}

func parse(file *source.File) (*Manifest, error) {
	all, malformed := tables(file)
	if malformed != nil {
		return nil, source.Diagnostics{malformed}
	}
	var r reader
	// Another format may give the other keys another meaning.
	if r.preamble(all[0]); len(r.faults) > 0 {
		return nil, r.faults
	}
	if len(all) == 1 {
		r.fail(all[0].header, "Add a [[model]], or write the file with fathom suite --init DIR.", "%s lists no model", file.Path)
	}
	manifest := &Manifest{File: file}
	for _, t := range all[1:] {
		m := r.model(t)
		if m.Name != "" && slices.ContainsFunc(manifest.Models, func(earlier Model) bool { return earlier.Name == m.Name }) {
			r.fail(m.Span, `Give each its own name = "...".`, "two models are called %s", m.Name)
		}
		manifest.Models = append(manifest.Models, m)
	}
	if len(r.faults) > 0 {
		return nil, r.faults
	}
	return manifest, nil
}

type reader struct{ faults source.Diagnostics }

func (r *reader) fail(span source.Span, hint, format, subject string) {
	r.faults = append(r.faults, fault(span, hint, format, subject))
}

func (r *reader) preamble(t table) {
	format, found := find(t.settings, "format")
	switch {
	case !found:
		r.fail(t.header, "Begin it with the line: format = "+strconv.Itoa(Format), "%s does not say which format it has", t.header.Path())
	case r.count(format) != Format && len(r.faults) == 0:
		r.fail(format.span, "A newer fathom may read it.", "this fathom reads only format %s", strconv.Itoa(Format))
	}
	for _, s := range t.settings {
		if s.key != "format" {
			r.fail(s.span, "Only format stands before the first [[model]].", "unknown key %s", s.key)
		}
	}
}

func (r *reader) model(t table) Model {
	m := Model{Command: "check", Depth: check.DefaultDepth, Span: t.header, settings: t.settings}
	keys, faults := r.keys(&m), len(r.faults)
	for _, s := range t.settings {
		if name, isConstant := strings.CutPrefix(s.key, "constants."); isConstant && strings.HasSuffix(name, ".in") {
			m.Constants = append(m.Constants, strings.TrimSuffix(name, ".in")+` \in `+r.text(s))
		} else if isConstant {
			m.Constants = append(m.Constants, assignment(name, r.expression(s)))
		} else if read, known := keys[s.key]; known {
			read(s)
		} else {
			r.fail(s.span, "The keys of a model are "+strings.Join(slices.Sorted(maps.Keys(keys)), ", ")+".", "unknown key %s", s.key)
		}
	}
	m.Name = cmp.Or(m.Name, strings.TrimSuffix(m.Config, ".cfg"), strings.TrimSuffix(m.Spec, ".tla"))
	if len(r.faults) == faults {
		r.validate(m)
	}
	return m
}

func (r *reader) keys(m *Model) map[string]func(setting) {
	text := func(field *string) func(setting) { return func(s setting) { *field = r.text(s) } }
	list := func(field *[]string) func(setting) { return func(s setting) { *field = r.list(s) } }
	return map[string]func(setting){
		"name": text(&m.Name), "spec": text(&m.Spec), "config": text(&m.Config), "lib": list(&m.Libs),
		"inv": list(&m.Invariants), "implies": list(&m.Implies), "properties": list(&m.Properties), "tags": list(&m.Tags),
		"property": text(&m.Expected.Property), "last_action": text(&m.Expected.LastAction), "warnings": list(&m.Warnings),
		"command": func(s setting) { m.Command = r.choice(s, "check", "prove", "induct") },
		"expect": func(s setting) {
			m.Expected.Outcome = Outcome(r.choice(s, string(Pass), string(Proof), string(FullProof), string(Violation)))
		},
		"trust_config": func(s setting) { m.TrustConfig = r.boolean(s) },
		"depth":        func(s setting) { m.Depth = r.count(s) },
		"max_size":     func(s setting) { m.MaxSize = r.count(s) },
		"timeout":      func(s setting) { m.Timeout = r.duration(s) },
		"constants": func(s setting) {
			r.fail(s.span, `For example: constants = { N = 3, Nodes = "1..3" }`, "%s must be a table", s.key)
		},
	}
}

func (r *reader) validate(m Model) {
	violation := m.Expected.Outcome == Violation
	for _, rule := range []struct {
		broken        bool
		message, hint string
	}{
		{m.Spec == "", "has no spec", `Add spec = "Name.tla".`},
		{m.Expected.Outcome == "", "has no recorded result", `Add expect = "pass"; fathom suite --update corrects it if it is wrong.`},
		{violation && m.Expected.Property == "", "does not say what is violated", `Add property = "Name".`},
		{!violation && m.Expected.Property+m.Expected.LastAction != "", "has a property or last_action, but expects no violation",
			`Write expect = "violation". To check only some properties, write properties = ["Name"].`},
		{m.Expected.Property == string(model.Error) && m.Expected.LastAction != "", "has a last_action for an evaluation error",
			"Remove it: an error counts wherever it occurs."},
		{(m.Expected.Outcome == Proof || m.Expected.Outcome == FullProof) && m.Command == "check", "expects a proof from check", `Add command = "prove".`},
		{m.Command == "induct" && len(m.Invariants) == 0, "has no candidate for induct", `Add inv = ["Name"].`},
		{m.Command == "induct" && len(m.Properties) > 0, "has properties, which induct does not check", `Write implies = ["Name"].`},
		{m.Command != "induct" && len(m.Implies) > 0, "has implies, which only induct checks", `Add command = "induct".`},
	} {
		if rule.broken {
			r.fail(m.Span, rule.hint, "this model %s", rule.message)
			return
		}
	}
}

func (r *reader) text(s setting) string {
	if s.kind != unstable.String {
		r.fail(s.span, "", "%s must be a string in quotes", s.key)
	}
	return s.text
}

func (r *reader) choice(s setting, choices ...string) string {
	if !slices.Contains(choices, s.text) {
		r.fail(s.span, `Write one of "`+strings.Join(choices, `", "`)+`".`, "%s cannot have this value", s.key)
	}
	return s.text
}

func (r *reader) list(s setting) []string {
	var texts []string
	for _, item := range s.items {
		if item.kind == unstable.String {
			texts = append(texts, item.text)
		}
	}
	if s.kind != unstable.Array || len(texts) < len(s.items) {
		r.fail(s.span, "For example: "+s.key+` = ["a", "b"]`, "%s must be a list of strings", s.key)
	}
	return texts
}

func (r *reader) boolean(s setting) bool {
	if s.kind != unstable.Bool {
		r.fail(s.span, "", "%s must be true or false, without quotes", s.key)
	}
	return s.text == "true"
}

func (r *reader) count(s setting) int {
	n, err := strconv.ParseInt(s.text, 0, 64)
	if s.kind != unstable.Integer || err != nil || n < 0 || n >= math.MaxInt32 {
		r.fail(s.span, "", "%s must be a whole number from 0, without quotes", s.key)
	}
	return int(n)
}

func (r *reader) duration(s setting) time.Duration {
	d, err := time.ParseDuration(s.text)
	if err != nil || d <= 0 {
		r.fail(s.span, `For example: timeout = "90s", or "5m".`, "%s must be a time with its unit", s.key)
	}
	return d
}

// assignment is what --const takes. A value that starts with \in leaves the constant open.
func assignment(name, value string) string {
	if strings.HasPrefix(strings.TrimSpace(value), `\in`) {
		return name + " " + value
	}
	return name + "=" + value
}

// expression gives a constant's value as TLA+.
func (r *reader) expression(s setting) string {
	switch s.kind {
	case unstable.String:
		return s.text
	case unstable.Bool:
		return strings.ToUpper(s.text)
	case unstable.Integer:
		if n, err := strconv.ParseInt(s.text, 0, 64); err == nil {
			return strconv.FormatInt(n, 10)
		}
	}
	r.fail(s.span, `Write a TLA+ expression in quotes, such as "{1, 2}".`, "%s must be an integer, a Boolean or a string", s.key)
	return ""
}

func find(settings []setting, key string) (setting, bool) {
	if i := slices.IndexFunc(settings, func(s setting) bool { return s.key == key }); i >= 0 {
		return settings[i], true
	}
	return setting{}, false
}

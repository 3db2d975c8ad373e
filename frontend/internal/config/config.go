// Package config reads TLC's configuration files.
package config

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fathom/fathom/frontend/internal/scan"
	"github.com/fathom/fathom/frontend/internal/spell"
	"github.com/fathom/fathom/frontend/internal/syntax"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Keyword starts a section of a config. A plural is read as its singular.
type Keyword string

// The keywords that are followed by names of definitions.
const (
	Specification    Keyword = "SPECIFICATION"
	Init             Keyword = "INIT"
	Next             Keyword = "NEXT"
	Invariant        Keyword = "INVARIANT"
	Property         Keyword = "PROPERTY"
	Constraint       Keyword = "CONSTRAINT"
	ActionConstraint Keyword = "ACTION_CONSTRAINT"
	Symmetry         Keyword = "SYMMETRY"
	View             Keyword = "VIEW"
	Alias            Keyword = "ALIAS"
	Postcondition    Keyword = "POSTCONDITION"
	Possible         Keyword = "_POSSIBLE"
)

var (
	singleKeywords = strings.Fields("SPECIFICATION INIT NEXT SYMMETRY VIEW ALIAS _PERIODIC _RL_REWARD CHECK_DEADLOCK TYPE TYPE_CONSTRAINT")
	keywords       = append(strings.Fields(`CONSTANT CONSTANTS INVARIANT INVARIANTS PROPERTY PROPERTIES CONSTRAINT CONSTRAINTS
		ACTION_CONSTRAINT ACTION_CONSTRAINTS POSTCONDITION POSTCONDITIONS _POSSIBLE`), singleKeywords...)
)

// Config is what a configuration file says.
type Config struct {
	// Span is the start of the file, where faults of the whole are reported.
	Span         source.Span
	Settings     []Setting
	Assignments  []Assignment
	SkipDeadlock bool
}

// Setting is one name under a keyword.
type Setting struct {
	Keyword Keyword
	Name    syntax.Name
}

// Assignment is `Target(Args) = [Module] Value`, the same with Expr, or `Target <- [Module] Replacement`.
type Assignment struct {
	Target syntax.Name
	Args   []value.Value
	Module syntax.Name
	Value  value.Value
	// Expr is a value that TLC cannot read.
	Expr        *syntax.Expr
	Replacement syntax.Name
}

// Parse reads a config, and interns its strings and model values in the order of the text.
func Parse(file *source.File, names *value.Names) (*Config, *source.Diagnostic) {
	if filepath.Ext(file.Path) == moduleEnding {
		return requireEmbedded(file, names)
	}
	return read(source.Span{File: file, End: len(file.Text)}, names)
}

// read takes values for expressions only in a config that TLC's grammar refuses, so no valid one changes its meaning.
func read(text source.Span, names *value.Names) (*Config, *source.Diagnostic) {
	plain := newTokenStream(text)
	if _, fault := readTokens(*plain, value.NewNames()); fault != nil {
		return readTokens(*plain.withExpressions(), names)
	}
	return readTokens(*plain, names)
}

func readTokens(stream tokenStream, names *value.Names) (*Config, *source.Diagnostic) {
	r := reader{tokenStream: &stream, names: names, seen: map[string]bool{}, config: &Config{Span: source.Span{File: stream.file}}}
	tokens, err := lexer.Upgrade(r.tokenStream)
	if err != nil {
		return nil, r.syntaxError(err)
	}
	parsed, err := grammar().ParseFromLexer(tokens)
	if err != nil {
		return nil, r.syntaxError(err)
	}
	for _, s := range parsed.Sections {
		r.section(s)
	}
	return r.config, r.fault
}

type reader struct {
	*tokenStream
	names  *value.Names
	seen   map[string]bool
	config *Config
	fault  *source.Diagnostic
}

func (r *reader) fail(span source.Span, message, hint string) {
	if r.fault == nil {
		r.fault = &source.Diagnostic{Class: source.BadConfig, Span: span, Message: message, Hint: hint}
	}
}

func (r *reader) syntaxError(err error) *source.Diagnostic {
	var unexpected *participle.UnexpectedTokenError
	var fault *source.Diagnostic
	switch {
	case errors.As(err, &unexpected) && unexpected.Unexpected.EOF():
		r.fail(r.name(unexpected.Unexpected).Span, "the config ends in the middle of an entry", "")
	case errors.As(err, &unexpected):
		found := r.name(unexpected.Unexpected)
		r.fail(found.Span, "unexpected `"+found.Text+"` in the config", KeywordHint(found.Text, valueHint))
	case errors.As(err, &fault):
		r.fail(fault.Span, fault.Message, fault.Hint)
	default:
		r.fail(r.config.Span, err.Error(), "")
	}
	return r.fault
}

const valueHint = "An entry under CONSTANT is `Name = value` or `Name <- Definition`. Every other keyword takes names."

// KeywordHint suggests the keyword that word is a misspelling of. If there is none, it returns otherwise.
func KeywordHint(word, otherwise string) string {
	return spell.Hint(word, slices.Values(keywords), otherwise)
}

func (r *reader) name(token lexer.Token) syntax.Name {
	name := syntax.Name{Text: token.Value, Span: source.Span{File: r.file, Start: token.Pos.Offset, End: token.Pos.Offset + len(token.Value)}}
	if token.Type == operatorToken || token.Type == wordToken && token.Value[0] >= utf8.RuneSelf {
		name.Text = scan.All(token.Value)[0].Text
	}
	return name
}

// path joins words with the ! that stood between them.
func (r *reader) path(words []word) syntax.Name {
	whole := r.name(words[0].Token)
	for _, w := range words[1:] {
		whole.Text, whole.Span.End = whole.Text+"!"+r.name(w.Token).Text, r.name(w.Token).Span.End
	}
	return whole
}

func (r *reader) section(s *section) {
	heading := r.name(s.Keyword)
	keyword := singular(heading.Text)
	if slices.Contains(singleKeywords, keyword) {
		r.checkSingle(heading, s.Entries)
	}
	for _, e := range s.Entries {
		name := r.path(e.Path)
		switch {
		case keyword == "CONSTANT":
			r.assignment(name, e)
		case e.Sign != "" || e.Args != nil:
			r.fail(name.Span, keyword+" takes only names", "Put assignments under CONSTANT. For an operator with arguments, define one without them in the spec.")
		case keyword != "CHECK_DEADLOCK":
			r.config.Settings = append(r.config.Settings, Setting{Keyword(keyword), name})
		case name.Text == "TRUE" || name.Text == "FALSE":
			r.config.SkipDeadlock = name.Text == "FALSE"
		default:
			r.fail(name.Span, "CHECK_DEADLOCK takes TRUE or FALSE", "")
		}
	}
}

func singular(keyword string) string {
	if stem := strings.Replace(strings.TrimSuffix(keyword, "S"), "PROPERTIE", string(Property), 1); slices.Contains(keywords, stem) {
		return stem
	}
	return keyword
}

func (r *reader) checkSingle(heading syntax.Name, entries []*entry) {
	switch {
	case r.seen[heading.Text]:
		r.fail(heading.Span, heading.Text+" is given twice", "Keep one of them.")
	case len(entries) == 0:
		r.fail(heading.Span, heading.Text+" needs a name after it", "")
	case len(entries) > 1:
		extra := r.path(entries[1].Path)
		r.fail(extra.Span, heading.Text+" takes one name, and `"+extra.Text+"` is no keyword", KeywordHint(extra.Text, ""))
	}
	r.seen[heading.Text] = true
}

// Package tlclog reads what TLC prints, also with -tool, -difftrace or -terse, from version 1.7.4 on.
package tlclog

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

// Log is what one run of TLC reported.
type Log struct {
	// Finished says that the log has TLC's last line. Without it nothing but Modules is filled in for sure.
	Finished bool
	// Modules lists the modules that the log names, and Root is the one that TLC was run on, if it says.
	Modules []string
	Root    string
	// DepthFirst is set by -dfid.
	DepthFirst, OneWorker bool

	// Passed says that TLC went through all states and found nothing.
	Passed bool
	// Violation is the first that TLC reported, or nil.
	Violation *Violation

	// Distinct and Diameter are the last figures, or -1.
	Distinct int64
	Diameter int
	// Within holds, for a depth-first run, the number of distinct states within each number of steps.
	Within []int64
}

// Violation is a counterexample.
type Violation struct {
	Kind model.Kind
	// Names are the properties that TLC blames. There may be none.
	Names   []string
	Message string
	States  []State
	// Loop is the index of the state that a lasso returns to.
	Loop int
}

// State is one state of a trace.
type State struct {
	// Action is empty if TLC does not name it.
	Action string
	Values map[string]value.Value
}

// Read fails only if a state in the log cannot be read.
func Read(file *source.File, names *value.Names) (*Log, error) {
	r := reader{Log: &Log{Distinct: -1, Diameter: -1}}
	offset := 0
	for line := range strings.Lines(file.Text) {
		r.line(strings.TrimRight(line, " \r\n"), source.Span{File: file, Start: offset, End: offset + len(line)})
		offset += len(line)
	}
	if !r.Finished {
		return r.Log, nil
	}
	if r.DepthFirst && !r.Passed && r.Violation == nil {
		r.Within = append(r.Within, r.Distinct)
	}
	// With -difftrace a state lists only the variables that have changed.
	values := map[string]value.Value{}
	for i, text := range r.texts {
		changed, fault := parseState(text, names)
		if fault != nil {
			return nil, fault
		}
		maps.Copy(values, changed)
		r.Violation.States[i].Values = maps.Clone(values)
	}
	return r.Log, nil
}

type reader struct {
	*Log
	// texts holds the text of each state. The last grows while inState.
	texts   []source.Span
	inState bool
	// closed says that the first trace is over. With -continue others follow.
	closed bool
}

var (
	stateLine  = regexp.MustCompile(`^(?:State )?(\d+):(?: <(\w+)(.*))?$`)
	loopLine   = regexp.MustCompile(`^(?:Back to state (\d+)|(?:State )?(\d+): Back to state)`)
	stutter    = regexp.MustCompile(`^(?:State )?\d+: Stuttering$`)
	totals     = regexp.MustCompile(`^\d[\d,.]* states generated, (\d[\d,.]*) distinct states found`)
	level      = regexp.MustCompile(`^Starting level \d+: .* generated, (\d[\d,.]*) distinct states found`)
	diameter   = regexp.MustCompile(`^The depth of the complete state graph search is (\d+)`)
	moduleName = regexp.MustCompile(`(?:^Semantic processing|, col \d+) of module (\w+)`)
	toolError  = regexp.MustCompile(`^@!@!@STARTMSG \d+:1 `)
	named      = regexp.MustCompile(`^(Invariant|Action property|Property|Temporal propert(?:y|ies)) (.*?) ?(?:is|was|were) violated`)
)

func (r *reader) line(line string, span source.Span) {
	if r.inState && line != "" && !strings.HasPrefix(line, "@!@!@") {
		r.texts[len(r.texts)-1].End = span.End
		return
	}
	r.inState = false
	if found := moduleName.FindStringSubmatch(line); found != nil {
		if !slices.Contains(r.Modules, found[1]) {
			r.Modules = append(r.Modules, found[1])
		}
		if strings.HasPrefix(line, "Semantic") {
			r.Root = found[1]
		}
	}
	if toolError.MatchString(line) {
		message, _, _ := strings.Cut(span.File.Text[span.End:], "\n")
		r.violation(strings.TrimSpace(message))
	} else if message, ok := strings.CutPrefix(line, "Error: "); ok {
		r.violation(message)
	}
	if r.Violation != nil && !r.closed {
		r.trace(line, span)
	}
	r.summary(line)
}

func (r *reader) summary(line string) {
	if found := totals.FindStringSubmatch(line); found != nil {
		r.Distinct = number(found[1])
	} else if found := level.FindStringSubmatch(line); found != nil {
		r.Within = append(r.Within, number(found[1]))
	} else if found := diameter.FindStringSubmatch(line); found != nil {
		r.Diameter = int(number(found[1]))
	}
	switch {
	case strings.HasPrefix(line, "Running "):
		r.DepthFirst, r.OneWorker = strings.Contains(line, "depth-first"), strings.Contains(line, "with 1 worker")
	case strings.HasPrefix(line, "Model checking completed. No error"):
		r.Passed = true
	case strings.HasPrefix(line, "Finished in "):
		r.Finished = true
	}
}

// number gives the largest value for one that is too long, which then differs from any true count.
func number(digits string) int64 {
	n, _ := strconv.ParseInt(strings.NewReplacer(",", "", ".", "").Replace(digits), 10, 64)
	return n
}

func (r *reader) violation(message string) {
	if r.Violation != nil {
		r.closed = r.closed || len(r.texts) > 0
		return
	}
	v := &Violation{Kind: model.Error, Message: message}
	if found := named.FindStringSubmatch(message); found != nil {
		v.Kind = map[byte]model.Kind{'I': model.Invariant, 'A': model.ActionProperty, 'P': model.ActionProperty, 'T': model.Liveness}[message[0]]
		v.Names = strings.Fields(strings.NewReplacer(",", "", " and ", " ").Replace(found[2]))
		// A part of a property that has no name of its own is known by its place.
		if strings.HasPrefix(found[2], "line ") {
			v.Names = nil
		}
	} else if strings.HasPrefix(message, "Deadlock reached") {
		v.Kind = model.Deadlock
	} else if strings.HasPrefix(message, "Assumption ") || strings.HasPrefix(message, "Evaluating assumption") {
		v.Kind = model.Assumption
	}
	r.Violation = v
}

func (r *reader) trace(line string, span source.Span) {
	v := r.Violation
	begin := func(action string) {
		v.States, r.inState = append(v.States, State{Action: action}), true
		r.texts = append(r.texts, source.Span{File: span.File, Start: span.End, End: span.End})
	}
	if found := loopLine.FindStringSubmatch(line); found != nil {
		v.Loop, r.closed = int(number(found[1]+found[2]))-1, true
	} else if stutter.MatchString(line) {
		v.Loop, r.closed = len(v.States)-1, true
	} else if found := stateLine.FindStringSubmatch(line); found != nil {
		begin(found[2])
	} else if strings.HasSuffix(line, "violated by the initial state:") {
		begin("")
	}
}

package pluscal

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/fathom/fathom/internal/tla/source"
)

var (
	optionsStatement = regexp.MustCompile(`PlusCal\s+options\s*\(([^)]*)\)`)
	optionWord       = regexp.MustCompile(`[^\s,]+`)
	labelPrefix      = regexp.MustCompile(`^[A-Za-z]\w*$`)
)

const defaultLabelPrefix = "Lbl_"

// options are those of a `PlusCal options (...)` statement, and the `--fair` before the algorithm.
type options struct {
	stated, fairAlgorithm bool
	// fairness is wf, sf, wfNext, nof or empty.
	fairness                               string
	termination, noDoneDisjunct, addLabels bool
	labelPrefix                            string
	// before15 asks for the translation of a version before 1.5, which always has pc.
	before15 bool
}

func readOptions(file *source.File) options {
	o := options{labelPrefix: defaultLabelPrefix}
	statement := optionsStatement.FindStringSubmatchIndex(file.Text)
	if statement == nil {
		return o
	}
	var words []source.Span
	for _, w := range optionWord.FindAllStringIndex(file.Text[statement[2]:statement[3]], -1) {
		words = append(words, source.Span{File: file, Start: statement[2] + w[0], End: statement[2] + w[1]})
	}
	for o.stated = true; len(words) > 0; {
		words = o.read(words[0], words[1:])
	}
	if o.termination && o.fairness == "" {
		o.fairness = "wf"
	}
	return o
}

// read returns the words that the option leaves.
func (o *options) read(option source.Span, rest []source.Span) []source.Span {
	argument := func(valid func(string) bool, wanted string) string {
		if len(rest) == 0 || !valid(rest[0].Text()) {
			fail(option, "the option `"+option.Text()+"` needs "+wanted, "")
		}
		taken := rest[0]
		rest = rest[1:]
		return taken.Text()
	}
	number := func(s string) bool {
		_, err := strconv.ParseFloat(s, 64)
		return err == nil
	}
	switch word := strings.TrimPrefix(option.Text(), "-"); word {
	case "wf", "sf", "wfNext", "nof":
		if o.fairness != "" {
			fail(option, "there can be only one of the options wf, sf, wfNext and nof", "")
		}
		o.fairness = word
	case "termination":
		o.termination = true
	case "noDoneDisjunct":
		o.noDoneDisjunct = true
	case "label":
		o.addLabels = true
	case "labelRoot":
		o.labelPrefix = argument(labelPrefix.MatchString, "a name")
	case "version":
		version, _ := strconv.ParseFloat(argument(number, "a number"), 64)
		o.before15 = version < 1.5
	case "lineWidth":
		argument(number, "a number")
	case "nocfg", "noold":
	default:
		fail(option, "fathom knows no PlusCal option `"+option.Text()+"`", "It knows wf, sf, wfNext, nof, termination, noDoneDisjunct, label, labelRoot, version and lineWidth.")
	}
	return rest
}

// apply gives the fairness of the options to the processes that have none of their own.
func (o options) apply(p *program) {
	for _, process := range p.processes {
		if process.fairness == unfair && (o.fairness == "wf" || o.fairness == "sf") {
			process.fairness = fairness(strings.ToUpper(o.fairness))
		}
	}
}

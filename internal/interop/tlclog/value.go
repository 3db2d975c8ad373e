package tlclog

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

var token = regexp.MustCompile(`^\s*("(?:\\.|[^"\\])*"|-?\w+|<<|>>|\|->|:>|@@|\.\.|/\\|\S)?`)

const (
	maxNesting  = 1000
	maxInterval = 1 << 20
)

// A parser reads the values that TLC prints. After its first fault it sees only the end of the text.
type parser struct {
	names *value.Names
	// span is that of the present token, and end the offset at which the state's text ends.
	span  source.Span
	end   int
	depth int
	fault *source.Diagnostic
}

func parseState(text source.Span, names *value.Names) (map[string]value.Value, *source.Diagnostic) {
	p := parser{names: names, span: source.Span{File: text.File, Start: text.Start, End: text.Start}, end: text.End}
	p.next()
	state := map[string]value.Value{}
	for first := true; p.accept(`/\`) || first; first = false {
		name := p.next()
		p.expect("=")
		state[name] = p.value()
	}
	return state, p.fault
}

// next returns the present token, and moves on.
func (p *parser) next() string {
	text, from := p.span.Text(), p.span.End
	if found := token.FindStringSubmatchIndex(p.span.File.Text[from:p.end]); found[2] >= 0 && p.fault == nil {
		p.span.Start, p.span.End = from+found[2], from+found[3]
	} else {
		p.span.Start = from
	}
	return text
}

func (p *parser) accept(text string) bool {
	if p.span.Text() != text {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail("`" + text + "`")
	}
}

func (p *parser) fail(expected string) value.Value {
	if p.fault == nil {
		p.fault = &source.Diagnostic{Class: source.BadConfig, Span: p.span, Message: "expected " + expected + " in this state of the log",
			Hint: "Save TLC's output as it is printed, without wrapping or shortening its lines."}
	}
	p.next()
	return value.Bool(false)
}

func (p *parser) value() value.Value {
	p.depth++
	defer func() { p.depth-- }()
	switch text := p.span.Text(); {
	case p.depth > maxNesting:
		return p.fail("fewer nested brackets")
	case p.accept("{"):
		return value.NewSet(p.list("}")...)
	case p.accept("<<"):
		return value.NewTuple(p.list(">>")...)
	case p.accept("["):
		return p.function(func() value.Value { return p.names.String(p.next()) }, "|->", ",", "]")
	case p.accept("("):
		return p.function(p.value, ":>", "@@", ")")
	case text == "TRUE", text == "FALSE":
		return value.Bool(p.next() == "TRUE")
	case len(text) > 1 && text[0] == '"':
		p.next()
		unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\t`, "\t", `\r`, "\r", `\f`, "\f")
		return p.names.String(unescape.Replace(text[1 : len(text)-1]))
	}
	return p.word()
}

var modelValue = regexp.MustCompile(`^\w*[A-Za-z_]\w*$`)

func (p *parser) word() value.Value {
	if modelValue.MatchString(p.span.Text()) {
		return p.names.Model(p.next())
	}
	low := p.integer()
	if !p.accept("..") {
		return low
	}
	high := p.integer()
	if high-low > maxInterval {
		return p.fail("a smaller interval")
	}
	var elements []value.Value
	for n := low; n <= high; n++ {
		elements = append(elements, n)
	}
	return value.SortedSet(elements)
}

func (p *parser) integer() value.Int {
	n, err := strconv.ParseInt(p.span.Text(), 10, 32)
	if err != nil {
		p.fail("a value")
	}
	p.next()
	return value.Int(n)
}

func (p *parser) list(closing string) []value.Value {
	var values []value.Value
	for more := p.span.Text() != closing; more; more = p.accept(",") {
		values = append(values, p.value())
	}
	p.expect(closing)
	return values
}

func (p *parser) function(key func() value.Value, arrow, separator, closing string) value.Value {
	var pairs []value.Pair
	for more := true; more; more = p.accept(separator) {
		pair := value.Pair{Key: key()}
		p.expect(arrow)
		pair.Value = p.value()
		pairs = append(pairs, pair)
	}
	p.expect(closing)
	return value.FuncOf(pairs)
}

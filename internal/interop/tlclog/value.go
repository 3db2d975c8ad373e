package tlclog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/internal/tla/source"
	"github.com/fathom/fathom/internal/tla/value"
)

var token = regexp.MustCompile(`^\s*("(?:\\.|[^"\\])*"|-?\w+|<<|>>|\|->|:>|@@|\.\.|/\\|->|\\[a-zA-Z]+|\S)?`)

const (
	maxNesting = 1000
	maxListed  = 1 << 20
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

// parseState reads no variable from an empty text, which -difftrace prints for a step that changes none.
func parseState(text source.Span, names *value.Names) (map[string]value.Value, *source.Diagnostic) {
	p := parser{names: names, span: source.Span{File: text.File, Start: text.Start, End: text.Start}, end: text.End}
	p.next()
	state := map[string]value.Value{}
	for first := p.span.Text() != ""; p.accept(`/\`) || first; first = false {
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
		if p.span.Text() == `\in` {
			p.fault.Hint = "With -terse, TLC has printed an expression in place of this value. Run it without that flag."
		}
	}
	p.next()
	return value.Bool(false)
}

func (p *parser) operand() value.Value {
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
		return p.bracketed()
	case p.accept("("):
		return p.parenthesised()
	case p.accept("SUBSET"):
		return p.subsets(p.set(p.operand()))
	case p.accept("UNION"):
		return p.union(p.set(p.operand()).Elements())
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
	if high-low > maxListed {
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

// bracketed reads a record, a set of records or a set of functions.
func (p *parser) bracketed() value.Value {
	defer p.expect("]")
	if !fieldName.MatchString(p.span.File.Text[p.span.Start:p.end]) {
		domain := p.set(p.value())
		p.expect("->")
		return p.functions(domain, slices.Repeat([]value.Value{p.value()}, domain.Len()))
	}
	field := func() value.Value { return p.names.String(p.next()) }
	first := field()
	if p.span.Text() != ":" {
		return p.function(first, field, "|->", ",")
	}
	sets := p.function(first, field, ":", ",")
	return p.functions(sets.Domain(), sets.Values())
}

var fieldName = regexp.MustCompile(`^\w+\s*(\|->|:|\\in)`)

// parenthesised reads a function, a product or just a value.
func (p *parser) parenthesised() value.Value {
	defer p.expect(")")
	switch first := p.value(); p.span.Text() {
	case ")":
		return first
	case `\X`:
		return p.product(first)
	default:
		return p.function(first, p.value, ":>", "@@")
	}
}

func (p *parser) function(first value.Value, key func() value.Value, arrow, separator string) *value.Func {
	var pairs []value.Pair
	for at := first; ; at = key() {
		p.expect(arrow)
		if pairs = append(pairs, value.Pair{Key: at, Value: p.value()}); !p.accept(separator) {
			return value.FuncOf(pairs)
		}
	}
}

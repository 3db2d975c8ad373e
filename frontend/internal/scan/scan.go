package scan

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

const (
	tabWidth      = 8
	bytesPerToken = 3 // of dense text
	longestSymbol = len(`\sqsubseteq`)
	escapes       = `"\nrtf`
	escaped       = "\"\\\n\r\t\f"
	digits        = "0123456789"
)

var moduleHeader = regexp.MustCompile(`-{4,}\s*MODULE\b`)

// Module returns the tokens of the first module at or after the offset, and skips the text around
// it. The last token is End or Invalid. If lenient, it goes on after an Invalid one.
func Module(text string, offset int, lenient bool) []Token {
	header := moduleHeader.FindStringIndex(text[offset:])
	if header == nil {
		return []Token{{Kind: End, Start: offset, End: offset}}
	}
	s := scanner{text: text, offset: offset, tokens: make([]Token, 0, (len(text)-offset)/bytesPerToken)}
	s.advance(header[0])
	open := 0
	for s.scan() || lenient && s.tokens[len(s.tokens)-1].Kind == Invalid {
		switch n := len(s.tokens); {
		case s.tokens[n-1].Is("MODULE") && s.tokens[n-2].Is(Rule):
			open++
		case s.tokens[n-1].Is(ModuleEnd):
			if open--; open == 0 {
				return append(s.tokens, Token{Kind: End, Start: s.offset, End: s.offset})
			}
		}
	}
	return s.tokens
}

// All returns the tokens of the whole text. The last one is End or Invalid.
func All(text string) []Token {
	s := scanner{text: text}
	for more := true; more; {
		more = s.scan()
	}
	return s.tokens
}

// First returns the first token of the text.
func First(text string) Token {
	s := scanner{text: text}
	s.scan()
	return s.tokens[0]
}

type scanner struct {
	text           string
	offset, column int
	tokens         []Token
}

// scan appends the next token and reports whether another can follow.
func (s *scanner) scan() bool {
	comment := s.skipBlank()
	kind, text, length := classify(s.text[s.offset:])
	s.tokens = append(s.tokens, Token{kind, text, s.offset, s.offset + length, s.column, comment})
	s.advance(length)
	return kind > Invalid
}

func (s *scanner) advance(length int) {
	for _, b := range []byte(s.text[s.offset : s.offset+length]) {
		switch {
		case b == '\n' || b == '\r':
			s.column = 0
		case b == '\t':
			s.column += tabWidth - s.column%tabWidth
		case utf8.RuneStart(b):
			s.column++
		}
	}
	s.offset += length
}

// skipBlank passes white space and comments. It returns the last block of comments, unless that
// trails the previous token or an empty line follows it.
func (s *scanner) skipBlank() string {
	start, end, ownLine := 0, 0, len(s.tokens) == 0
	for {
		space := s.text[s.offset : s.offset+spanOf(s.text[s.offset:], " \t\r\n\f")]
		s.advance(len(space))
		breaks := strings.Count(space, "\n")
		ownLine = ownLine || breaks > 0
		if breaks > 1 {
			start = end
		}
		length := commentLength(s.text[s.offset:])
		if length == 0 {
			return s.text[start:end]
		}
		if ownLine {
			if start == end {
				start = s.offset
			}
			end = s.offset + length
		}
		s.advance(length)
	}
}

// commentLength is 0 if rest does not start with a complete comment.
func commentLength(rest string) int {
	if strings.HasPrefix(rest, `\*`) {
		if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
			return end
		}
		return len(rest)
	}
	if !strings.HasPrefix(rest, "(*") {
		return 0
	}
	for i, open := 2, 1; i+1 < len(rest); i++ {
		switch rest[i : i+2] {
		case "(*":
			open, i = open+1, i+1
		case "*)":
			if open, i = open-1, i+1; open == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// classify reads the token at the start of rest.
func classify(rest string) (kind Kind, text string, length int) {
	switch {
	case rest == "":
		return End, "", 0
	case rest[0] == '"':
		return stringLiteral(rest)
	case rest[0] == ',':
		return Symbol, ",", 1
	case strings.HasPrefix(rest, "(*"):
		return Invalid, "this comment is never closed; comments nest, so each (* needs its own *)", 2
	case strings.HasPrefix(rest, "WF_") || strings.HasPrefix(rest, "SF_"):
		return Keyword, rest[:3], 3
	case strings.HasPrefix(rest, Rule):
		return Symbol, Rule, spanOf(rest, "-")
	case strings.HasPrefix(rest, ModuleEnd):
		return Symbol, ModuleEnd, spanOf(rest, "=")
	}
	if n := decimalLength(rest); n > 0 {
		return Decimal, rest[:n], n
	}
	if n := wordLength(rest); n > 0 {
		return word(rest[:n])
	}
	if n := stepLength(rest); n > 0 {
		return Step, rest[:n], n
	}
	if n := radixLength(rest); n > 0 {
		return Number, rest[:n], n
	}
	return symbol(rest)
}

func word(text string) (Kind, string, int) {
	switch keyword, reserved := keywords[text]; {
	case reserved:
		return Keyword, keyword, len(text)
	case text == "_":
		return Symbol, text, 1
	case spanOf(text, digits) == len(text):
		return Number, text, len(text)
	}
	return Identifier, text, len(text)
}

func symbol(rest string) (Kind, string, int) {
	longest := min(longestSymbol, len(rest))
	if rest[0] != '\\' {
		// Only a symbol that starts with a backslash has letters, but for (\X).
		for i := 1; i < longest; i++ {
			if rest[i] <= ' ' || rest[i] != 'X' && rest[i] != '_' && wordLength(rest[i:i+1]) > 0 {
				longest = i
			}
		}
	}
	for n := longest; n > 0; n-- {
		if text, known := symbols[rest[:n]]; known {
			return Symbol, text, n
		}
	}
	r, length := utf8.DecodeRuneInString(rest)
	if name, known := numberSets[r]; known {
		return Identifier, name, length
	}
	return Invalid, fmt.Sprintf("the character %#U cannot stand outside a comment or a string", r), length
}

func stringLiteral(rest string) (Kind, string, int) {
	var content strings.Builder
	for i := 1; i < len(rest) && rest[i] != '\n' && rest[i] != '\r'; i++ {
		switch {
		case rest[i] == '"':
			return String, content.String(), i + 1
		case rest[i] == '\\' && i+1 < len(rest) && strings.IndexByte(escapes, rest[i+1]) >= 0:
			i++
			content.WriteByte(escaped[strings.IndexByte(escapes, rest[i])])
		default:
			content.WriteByte(rest[i])
		}
	}
	return Invalid, "this string is not closed on its line", 1
}

// spanOf is the length of the longest prefix of text that consists of bytes of the set.
func spanOf(text, set string) int {
	n := 0
	for n < len(text) && strings.IndexByte(set, text[n]) >= 0 {
		n++
	}
	return n
}

func wordLength(rest string) int {
	for i := range len(rest) {
		if b := rest[i]; b != '_' && (b < '0' || b > '9') && (b|0x20 < 'a' || b|0x20 > 'z') {
			return i
		}
	}
	return len(rest)
}

func decimalLength(rest string) int {
	whole := spanOf(rest, digits)
	fraction, hasPoint := strings.CutPrefix(rest[whole:], ".")
	if n := spanOf(fraction, digits); hasPoint && n > 0 && n == wordLength(fraction) {
		return whole + 1 + n
	}
	return 0
}

func stepLength(rest string) int {
	if rest[0] != '<' {
		return 0
	}
	level := spanOf(rest[1:], digits)
	if level == 0 {
		level = min(1, spanOf(rest[1:], "*+"))
	}
	name, closed := strings.CutPrefix(rest[1+level:], ">")
	if level == 0 || !closed || strings.HasPrefix(name, ">") {
		return 0
	}
	n := wordLength(name)
	return level + 2 + n + spanOf(name[n:], ".")
}

func radixLength(rest string) int {
	if len(rest) < 3 || rest[0] != '\\' {
		return 0
	}
	var allowed string
	switch rest[1] {
	case 'b', 'B':
		allowed = digits[:2]
	case 'o', 'O':
		allowed = digits[:8]
	case 'h', 'H':
		allowed = digits + "abcdefABCDEF"
	}
	if n := spanOf(rest[2:], allowed); n > 0 {
		return 2 + n
	}
	return 0
}

// CommentText removes the delimiters and the frame of stars from a Token's Comment, and joins its lines.
func CommentText(comment string) string {
	var words []string
	for line := range strings.Lines(comment) {
		line = strings.TrimSpace(line)
		if rest, found := strings.CutPrefix(line, `\*`); found {
			line = rest
		} else if strings.HasPrefix(line, "(*") {
			line = line[1:]
		}
		if strings.HasSuffix(line, "*)") {
			line = line[:len(line)-1]
		}
		if strings.Trim(line, "*-= \t") != "" {
			words = append(words, strings.Fields(strings.Trim(line, "*"))...)
		}
	}
	return strings.Join(words, " ")
}

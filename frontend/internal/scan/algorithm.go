package scan

import "strings"

// Algorithm returns the tokens of PlusCal, which has the `;` too, from the offset up to the end of the comment
// that it is in. The last token is End.
func Algorithm(text string, offset int) []Token {
	s := scanner{text: text, offset: strings.LastIndexByte(text[:offset], '\n') + 1, tokens: make([]Token, 0, (len(text)-offset)/bytesPerToken)}
	s.advance(offset - s.offset)
	for {
		s.scan()
		token := &s.tokens[len(s.tokens)-1]
		switch rest := text[token.Start:]; {
		case token.Kind == End || strings.HasPrefix(rest, "*") && strings.HasPrefix(strings.TrimLeft(rest, "*"), ")"):
			token.Kind, token.End = End, token.Start
			return s.tokens
		case rest[0] == ';':
			token.Kind, token.Text = Symbol, ";"
		}
	}
}

// CommentEnd is the offset after the comment that is open at this offset, or 0 if none is closed.
func CommentEnd(text string, offset int) int {
	if length := commentLength("(*" + text[offset:]); length > 0 {
		return offset + length - len("(*")
	}
	return 0
}

package syntax

import (
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
)

type fixity uint8

const (
	prefix fixity = iota
	infix
	leftInfix // associates to the left
	postfix
)

// operator has a range of precedence. Two whose ranges overlap cannot be mixed without parentheses.
type operator struct {
	name      string
	fixity    fixity
	low, high int
}

const negation = "-."

// selection stands for f[x] and r.name.
var selection = &operator{"[", postfix, 16, 16}

var operators = func() map[string]*operator {
	table := map[string]*operator{}
	for _, row := range []operator{
		{`=>`, infix, 1, 1},
		{`<=> ~> -+->`, infix, 2, 2},
		{`/\ \/`, leftInfix, 3, 3},
		{`~`, prefix, 4, 4},
		{`[] <> ENABLED UNCHANGED`, prefix, 4, 15},
		{`= # < > <= >= \in \notin \subseteq \subset \supseteq \supset := ::= |- |= -| =| \approx \asymp \cong
		  \doteq \gg \ll \prec \preceq \propto \sim \simeq \sqsubset \sqsubseteq \sqsupset \sqsupseteq \succ
		  \succeq`, infix, 5, 5},
		{`\cdot`, leftInfix, 5, 14},
		{`@@`, leftInfix, 6, 6},
		{`:> <:`, infix, 7, 7},
		{`\`, infix, 8, 8},
		{`\cup \cap`, leftInfix, 8, 8},
		{`.. ...`, infix, 9, 9},
		{`!!`, infix, 9, 13},
		{`## $ $$ ?? \sqcap \sqcup \uplus`, leftInfix, 9, 13},
		{`\wr`, infix, 9, 14},
		{`+ ++ (+)`, leftInfix, 10, 10},
		{`%`, infix, 10, 11},
		{`%% | ||`, leftInfix, 10, 11},
		{`SUBSET UNION DOMAIN`, prefix, 10, 13},
		{`\X`, leftInfix, 10, 13},
		{`- -- (-)`, leftInfix, 11, 11},
		{negation, prefix, 12, 12},
		{`/ // (/) \div`, infix, 13, 13},
		{`* ** & && (.) (\X) \o \bigcirc \bullet \star`, leftInfix, 13, 13},
		{`^ ^^`, infix, 14, 14},
		{`' ^+ ^* ^#`, postfix, 15, 15},
	} {
		for name := range strings.FieldsSeq(row.name) {
			table[name] = &operator{name, row.fixity, row.low, row.high}
		}
	}
	return table
}()

// operatorOf is nil if the token is no operator.
func operatorOf(token scan.Token) *operator {
	if token.Kind < scan.Keyword {
		return nil
	}
	return operators[token.Text]
}

// IsOperator reports whether the token is a prefix, infix or postfix operator.
func IsOperator(token scan.Token) bool { return operatorOf(token) != nil }

// BindsLoosely reports whether a symbol, in any spelling, is an operator that binds no tighter than =.
func BindsLoosely(spelling string) bool {
	op := operatorOf(scan.First(spelling))
	return op != nil && op.low <= operators["="].high
}

func (op *operator) isPrefix() bool { return op != nil && op.fixity == prefix }

func (op *operator) isInfix() bool {
	return op != nil && (op.fixity == infix || op.fixity == leftInfix)
}

func (op *operator) isPostfix() bool { return op != nil && op.fixity == postfix }

// outranks reports whether op takes the operand that stands between it and next.
func (op *operator) outranks(next *operator) bool {
	return op.low > next.high || op == next && op.fixity == leftInfix
}

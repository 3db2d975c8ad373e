// Package scan splits TLA+ text into tokens. Modules, configs and command-line expressions share it.
package scan

import "strings"

// Kind is the sort of a Token.
type Kind uint8

// The kinds of Token.
const (
	End        Kind = iota // of the text
	Invalid                // Text says what is wrong
	Identifier             // a name that is not reserved
	Number                 // an integer, perhaps written as \b, \o or \h and digits
	Decimal                // a number with a fraction
	String                 // Text is the content, with escapes replaced
	Step                   // the number of a proof step, such as <1>a
	Keyword                // a reserved word
	Symbol                 // an operator or a punctuation mark
)

// The Text of a row of dashes and of a row of equal signs, whatever their lengths.
const (
	Rule      = "----"
	ModuleEnd = "===="
)

// Token is one word or sign. All spellings of a Keyword or a Symbol have the same Text.
type Token struct {
	Kind       Kind
	Text       string
	Start, End int
	// Column counts from 0, with a tab stop every 8. It aligns bullet lists.
	Column int
	// Comment is the block of comments right above the token, with their delimiters.
	Comment string
}

// Is reports whether the token is this Keyword or Symbol.
func (t Token) Is(text string) bool { return t.Kind >= Keyword && t.Text == text }

var keywords = spellings(`ACTION ASSUME,ASSUMPTION AXIOM BY CASE CHOOSE CONSTANT,CONSTANTS DEF,DEFS DEFINE
	DOMAIN ELSE ENABLED EXCEPT EXTENDS HAVE HIDE IF IN INSTANCE LAMBDA LET LOCAL MODULE NEW OBVIOUS OMITTED
	ONLY OTHER PICK PROOF PROVE QED RECURSIVE STATE SUBSET SUFFICES TAKE TEMPORAL THEN
	THEOREM,LEMMA,PROPOSITION,COROLLARY UNCHANGED UNION USE VARIABLE,VARIABLES WITH WITNESS`)

var symbols = spellings(`( ) [ ] ]_ { } <<,⟨,〈 >>,⟩,〉 >>_,⟩_,〉_ : ::,∷ ! @ . _ ==,≜ <-,←,⟵ ->,→,⟶ |->,↦,⟼
	\A,\forall,∀ \E,\exists,∃ \AA,∀∀ \EE,∃∃ ~,\lnot,\neg,¬ [],□ <>,◇,⋄ -. ' ^+,⁺ ^* ^#
	=>,⇒,⟹ <=>,\equiv,≡,⇔,⟺ ~>,↝,⇝ -+->,⇸,⥅ /\,\land,∧ \/,\lor,∨ = #,/=,≠ < > <=,=<,\leq,≤ >=,\geq,≥
	\in,∈ \notin,∉ \subseteq,⊆ \subset,⊂ \supseteq,⊇ \supset,⊃ \cup,\union,∪ \cap,\intersect,∩ \ \X,\times,×
	+ - * / ^ %,\mod \div,÷ ..,‥ ...,… \o,\circ,∘ @@ :> <: :=,≔ ::=,⩴ \cdot,⋅ ++ -- ** // ^^ %% ## $ $$ ??,⁇
	!!,‼ & && | ||,‖ |-,⊢ |=,⊨ -|,⊣ =|,⫤ (+),\oplus,⊕ (-),\ominus,⊖ (.),\odot,⊙ (/),\oslash,⊘ (\X),\otimes,⊗
	\approx,≈ \asymp,≍ \bigcirc,◯ \bullet,● \cong,≅ \doteq,≐ \gg,≫ \ll,≪ \prec,≺ \preceq,⪯ \propto,∝ \sim,∼
	\simeq,≃ \sqcap,⊓ \sqcup,⊔ \sqsubset,⊏ \sqsubseteq,⊑ \sqsupset,⊐ \sqsupseteq,⊒ \star,⋆ \succ,≻ \succeq,⪰
	\uplus,⊎ \wr,≀`)

var numberSets = map[rune]string{'ℕ': "Nat", 'ℤ': "Int", 'ℝ': "Real"}

// spellings maps each member of a comma-separated group to the group's first.
func spellings(groups string) map[string]string {
	table := map[string]string{}
	for group := range strings.FieldsSeq(groups) {
		first, _, _ := strings.Cut(group, ",")
		for spelling := range strings.SplitSeq(group, ",") {
			table[spelling] = first
		}
	}
	return table
}

package assemble

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// preamble declares one variable of each sort that the generator knows, with all of its values initial.
const preamble = `EXTENDS Integers, Sequences, FiniteSets, TLC, FiniteSetsExt, Bags, BagsExt, SequencesExt, Functions, TLCExt
CONSTANTS A, B, Nil
VARIABLES b, i, w, t, m, s, q, f, r, p, ss, u
vars == <<b, i, w, t, m, s, q, f, r, p, ss, u>>
Rec == [k : {"x", "y"}, n : 0..1]
Wide == [k : {"x", "z"}, n : 0..12]
Init == /\ b \in BOOLEAN /\ i \in -1..3 /\ w \in -20..40 /\ t \in {"x", "y", "z"} /\ m \in {A, B, Nil}
        /\ s \in SUBSET (0..3) /\ q \in UNION {[1..n -> 0..2] : n \in 0..3}
        /\ f \in UNION {[d -> 0..2] : d \in SUBSET {A, B}} /\ r \in Rec /\ p \in SUBSET Rec
        /\ ss \in SUBSET SUBSET {0, 1} /\ u \in Rec \cup {Nil}
RECURSIVE Sum(_), Total(_)
Sum(S) == IF S = {} THEN 0 ELSE LET x == CHOOSE x \in S : TRUE IN x + Sum(S \ {x})
Total(Q) == IF Q = <<>> THEN 0 ELSE Head(Q) + Total(Tail(Q))
Twice(Op(_), x) == Op(Op(x))
First(x, y) == x
Only(S) == CHOOSE x \in S : TRUE
Without(S, y) == {x \in S : x # y}
fact[n \in Nat] == IF n = 0 THEN 1 ELSE n * fact[n - 1]
Stay == UNCHANGED vars
Rest == UNCHANGED <<b, w, t, m, f, r, p, ss, u>>
`

const constants = "CONSTANTS A = A B = B Nil = Nil\n"

// productions lists the ways to write each sort; $sort is a hole, and $x:sort binds x for the holes after it.
// x_ repeats the name that was bound last.
func productions() map[string][]string {
	return map[string][]string{
		"bool": {
			"b", "TRUE", "FALSE", "~$bool", `$bool /\ $bool`, `$bool \/ $bool`, "$bool => $bool", "$bool <=> $bool",
			"$int = $int", "$int < $int", "$int >= $int", "$set = $set", "$seq = $seq", "$map = $map", "$rec = $rec", "$maybe = $maybe",
			"$text = $text", "$pool = $pool", "$sets = $sets", `$int \in $set`, `$rec \in $pool`, `$set \in $sets`, `$set \subseteq $set`,
			`$int \in Nat`, `$seq \in Seq($set)`, `$map \in [{A, B} -> $set]`, `$rec \in [k : STRING, n : $set]`, `$maybe \in Rec \cup {Nil}`,
			`$name \in DOMAIN $map`, `<<$int, $int>> \in $set \X $set`, `$int \in {$x:int \in Nat : $bool}`,
			`\A $x:int \in s : $bool`, `\E $x:int \in s \cup {i} : $bool`, `\E $x:rec \in p : $bool`, `\A $x:set \in SUBSET s : $bool`,
			`\E <<$x:int, $x:int>> \in s \X {i} : $bool`, `\A $x:int \in 0..i, $x:name \in {A, m} : $bool`, "IsFiniteSet($set)",
			`({i} \cup $set) \in {$x:set \in SUBSET s : $bool}`, `$set \subseteq {$x:int \in Nat : $bool}`, `$pool \subseteq [k : {"x"}, n : $set]`,
		},
		// TLC tests membership in these by their form, and fails on a value of another kind.
		"lazy": {
			"SUBSET s", "SUBSET {0, 1}", "{{1}, s}", `{$x:set \in SUBSET {0, 1, 2} : $bool}`, `$lazy \ {$set}`, `$lazy \cup $lazy`, `$lazy \cup {Nil}`, `$lazy \cap ss`,
			`Without($lazy, {i})`, "<<$lazy>>[1]", "[a |-> $lazy].a", "Head(Append(<<>>, $lazy))", "(1 :> $lazy)[1]", "[<<s>> EXCEPT ![1] = $lazy][1]",
			"UNION {$lazy, $lazy}", `UNION {$lazy : $x:int \in s}`, "Only({$lazy})", `$lazy \cap $lazy`,
		},
		"member": {"s", "$set", "m", "Nil", "IF b THEN Nil ELSE $set", "{t}"},
		"tests":  {`$member \in $lazy`, `{$member} \subseteq $lazy`, `[a |-> $member] \in [a : $lazy]`, `$rec \in Seq($set)`, `<<$member>> \in Seq($lazy)`},
		"pairs": {
			`\A $x:rec \in Wide : x_ \in p => $bool`, `\E $x:rec \in Wide : x_ \in $pool /\ $bool`,
			`\A v1, v2 \in Wide : v1 \in p /\ v2 \in p \cup {r} /\ v1.n = v2.n => v1.k = v2.k \/ $bool`,
			`\E v1 \in Wide : \E v2 \in Wide : v1 \in p /\ v2 \in p /\ v1.k # v2.k /\ v1.n + i > v2.n`,
			`\A v1 \in 0..3 : \A v2 \in 0..30 : v2 = v1 * 7 => $int # v2`,
		},
		"int": {
			"i", "w", "0", "1", "2", "$int + $int", "$int - $int", "$int * $int", `$int \div $int`, "$int % $int", "-$int", "$int ^ 2",
			"2147483640 + $int", "Cardinality($set)", "Cardinality($pool)", "Len($seq)", "Head($seq)", "$seq[$int]", "$map[$name]", "$rec.n",
			"$maybe.n", `CHOOSE $x:int \in s : $bool`, "Sum($set)", "Total($seq)", "fact[i]", "Twice(LAMBDA $x:int : $int, 1)", "Len($text)",
			`[$x:int \in Int |-> $int][w]`, "FoldSet(LAMBDA $x:int, $x:int : $int, 0, s)", "CASE $bool -> $int [] $bool -> $int",
		},
		"set": {
			"s", "{}", "{1, 2}", "{$int}", "{$int, $int}", "i..2", "1..i", `$set \cup $set`, `$set \cap $set`, `$set \ $set`, "DOMAIN $seq",
			`{$x:int \in s : $bool}`, `UNION {{y.n + i : y \in z} : z \in {p, {r}}}`, "UNION $sets", `CHOOSE $x:set \in ss : $bool`, `$set \cap Nat`,
		},
		"sets": {"ss", "{s}", "{$set, $set}", `$sets \cup $sets`, `SUBSET (s \cap $set)`, `$sets \ {$set}`},
		"seq": {
			"q", "<<>>", "<<$int, $int>>", "Append($seq, $int)", "Tail($seq)", `$seq \o $seq`, "SubSeq($seq, $int, $int)",
			"[$seq EXCEPT ![$int] = @ + $int]", `[$x:int \in 1..i |-> $int]`, "SelectSeq(q, LAMBDA $x:int : $bool)",
		},
		"map":   {"f", "$map (+) $map", "$map (-) $map", "$name :> $int", "$map @@ $map", "[$map EXCEPT ![$name] = $int]", `[$x:name \in DOMAIN f \ {m} |-> $int]`},
		"rec":   {"r", "[k |-> $text, n |-> $int]", "[$rec EXCEPT !.n = $int, !.k = $text]", `CHOOSE $x:rec \in p : $bool`},
		"pool":  {"p", "{r}", `$pool \cup {$rec}`, `$pool \ {$rec}`, `{$x:rec \in p : $bool}`, "[k : {$text}, n : s]"},
		"maybe": {"u", "Nil", "$rec"},
		"text":  {"t", `"x"`, "$rec.k", `$text \o $text`, "ToString(i)"},
		"name":  {"m", "A", "B", `CHOOSE $x:name \in DOMAIN f : $bool`},
		"action": {
			"UNCHANGED <<i, s, q>>", `i' \in 0..1 /\ s' = s /\ q' = q`, `$bool /\ $action`, `$action \/ $action`,
			"IF $bool THEN $action ELSE $action", `\E $x:int \in s : $action`, `\E $x:set \in SUBSET (0..8) : Cardinality(x_) < 2 /\ $action`,
			`i' = i /\ s' \subseteq s \cap $set /\ q' = q`, `i' = $int /\ s' = $set /\ q' = $seq`, `i' \in $set /\ UNCHANGED s /\ (q' = q \/ q' = Append(q, i'))`,
			`$action /\ i' >= i`, `$action /\ UNCHANGED q`, `($bool => i' = 1) /\ $action`, `(\A y \in s : y = 3 => i' = y) /\ $action`,
			`(ENABLED (i' \in s /\ i' > $int)) /\ $action`, `[$action]_<<i, s, q>>`, `<<$action>>_i`, "CASE $bool -> $action [] $bool -> $action",
		},
	}
}

type generator struct {
	*rand.Rand
	productions map[string][]string
	hole        *regexp.Regexp
	names       int
	// mistakes is how many holes in a hundred are filled with another sort.
	mistakes int
}

func newGenerator(seed uint64, mistakes int) *generator {
	return &generator{rand.New(rand.NewPCG(seed, 1)), productions(), regexp.MustCompile(`\$(x:)?[a-z]+|x_`), 0, mistakes}
}

// write returns an expression of the sort. Bound lists the names in scope, as "name:sort".
func (g *generator) write(sort string, depth int, bound []string) string {
	if sort != "action" && g.IntN(100) < g.mistakes {
		sorts := []string{"bool", "int", "set", "seq", "rec", "text", "name", "sets"}
		sort = sorts[g.IntN(len(sorts))]
	}
	options := g.options(sort, depth, bound)
	var name string
	return "(" + g.hole.ReplaceAllStringFunc(options[g.IntN(len(options))], func(hole string) string {
		if binds, ok := strings.CutPrefix(hole, "$x:"); ok {
			g.names++
			name = fmt.Sprint("x", g.names)
			bound = append(bound[:len(bound):len(bound)], name+":"+binds)
		} else if hole != "x_" {
			return g.write(hole[1:], depth-1, bound)
		}
		return name
	}) + ")"
}

func (g *generator) options(sort string, depth int, bound []string) (options []string) {
	for _, option := range g.productions[sort] {
		if depth > 0 || !strings.Contains(option, "$") {
			options = append(options, option)
		}
	}
	for _, binding := range bound {
		if name, ok := strings.CutSuffix(binding, ":"+sort); ok {
			options = append(options, name, name)
		}
	}
	if depth > 0 && sort != "action" && sort != "pairs" && sort != "tests" {
		options = append(options, "IF $bool THEN $"+sort+" ELSE $"+sort, "First($"+sort+", $int)")
	}
	return options
}

package compact_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

const prelude = `EXTENDS Integers, Sequences, FiniteSets, TLC
CONSTANTS A, B, Nil
VARIABLES n, s, q, f, bag
vars == <<n, s, q, f, bag>>
Names == {A, B}
Rec == [to : Names, k : Nat]
Sent == DOMAIN bag
Twice(x) == x + x
Both(P, Q) == P /\ Q
Set(v, e) == v' = e
On(Op(_), x) == Op(x)
RECURSIVE Sum(_, _), Down(_), Able(_, _), Hop(_, _)
Hop(a, k) == f[a] + (IF k <= 0 THEN 0 ELSE Hop(IF a = A THEN B ELSE A, k - 1))
Able(Act, k) == IF k = 0 THEN ENABLED Act ELSE Able(Act, k - 1)
Sum(Op(_), S) == IF S = {} THEN 0 ELSE LET x == CHOOSE x \in S : TRUE IN Op(x) + Sum(Op, S \ {x})
Down(k) == k <= 0 \/ (k \in 1..4 /\ 6 \div (k - 2) > 0 /\ Down(k - 1))
Parts == [k \in 0..2 |-> SUBSET (0..k)]
Fib[k \in Nat] == IF k < 2 THEN k ELSE Fib[k - 1] + Fib[k - 2]
Init == n \in 0..1 /\ s = {1} /\ q = <<2>> /\ f = [a \in Names |-> 0] /\ bag \in {<<>>, [to |-> A, k |-> 0] :> 1}
`

// productions has the templates of each sort. $sort is an expression, and #sort binds a name, which @@@ repeats.
func productions() map[string][]string {
	return map[string][]string{
		"bool": {
			"TRUE", "n = 1", "~$bool", `$bool /\ $bool`, `$bool \/ $bool`, "$bool => $bool", "$bool <=> $bool", "$int < $int", "$int >= $int",
			"$int = $int", "$set = $set", "$seq = $seq", "$name = $name", "$rec = $rec", "$map = $map", "$name = Nil", `$int \in $set`,
			`$rec \in DOMAIN $bag`, `$rec \in Rec \cup {Nil}`, `$set \subseteq $set`, `$set \in SUBSET $set`, `$seq \in Seq($set)`, `$int \in Nat \ $set`,
			`$map \in [Names -> $set]`, `$map \in [Names -> Nat]`, `$rec \in [to : {$name}, k : $set]`, `$seq \in $set \X Int`, `$int \in $int..$int`,
			`$int \in {#int \in Nat : $bool}`, `$name \in Nat \cup {$name}`, `$int \in IF $bool THEN Nat ELSE $set`, "Down($int)", "Both($bool, $bool)",
			`$member \in $lazy`, `{$member, {}} \subseteq $lazy`, `<<$member>> \in Seq($lazy)`, "Able($action, 1)", `$map \in [Names -> SUBSET s]`, `$seq \in [to : Names]`, `$rec \in Seq(Nat)`,
			`\A #int \in s : $bool`, `\E #rec \in Sent : $bool`, `\E #name \in Names, #int \in 0..(n % 4) : $bool`, `\A <<#int, #name>> \in s \X Names : $bool`,
			`\E #set \in SUBSET s : $bool`, "ENABLED $action", `Assert($bool \/ n < 2, "no")`,
		},
		// The interpreter tests membership in these by their form, and fails on a value of another kind.
		"lazy": {
			"SUBSET s", "SUBSET {0, 1}", "{{1}, s}", "Parts[n]", "Parts[$int]", `{#set \in SUBSET s : $bool}`, `$lazy \ {$set}`, `$lazy \cup $lazy`, `$lazy \cup {Nil}`,
			`$lazy \cap $lazy`, "UNION {$lazy, $lazy}", `UNION {SUBSET {@@@, n} : #int \in s}`, `[#int \in 0..2 |-> $lazy][n + 1]`, "<<$lazy>>[1]",
		},
		"member": {"s", "{1}", "$set", "IF n = 1 THEN Nil ELSE $set"},
		"int": {
			"n", "0", "1", "2", "f[A]", "$int + $int", "$int - $int", "$int * $int", `$int \div $int`, "$int % 3", "-$int", "$int ^ 2", "Twice($int)",
			"$map[$name]", "$rec.k", "Len($seq)", "Head($seq)", "$seq[$int]", "Cardinality($set)", "$bag[$rec]", "Fib[$int % 20]", "n * 300000000",
			"Hop($name, $int % 3)",
			`CHOOSE #int \in s \cup {3} : @@@ = 3 \/ $bool`, "Sum(LAMBDA #int : $int, s)", "On(LAMBDA #int : $int, n)", "CASE $bool -> $int [] $bool -> $int",
			`LET g[#int \in 0..2] == IF @@@ = 0 THEN $int ELSE g[@@@ - 1] + (IF @@@ <= Len(q) THEN q[@@@] ELSE 0) IN g[2]`,
			`LET RECURSIVE g(_) g(#name) == f[@@@] + $int + (IF @@@ = B THEN 0 ELSE g(B)) IN g(A)`,
			`LET g[#int \in 0..2] == IF @@@ = 0 THEN n ELSE g[@@@ - 1] + 1 IN g[n]`, `Len(ToString($int))`, `[#int \in s, #name \in Names |-> $int][1, A]`,
		},
		"set": {
			"s", "{}", "0..2", "{$int, $int}", `$set \cup $set`, `$set \cap $set`, `$set \ $set`, "DOMAIN $seq", "0..($int % 4)", `Nat \cap $set`,
			`{#int \in s : $bool}`, `{@@@ + n : #int \in s}`, `{@@@ : #name \in Names, #int \in s}`, "UNION {$set, $set}",
		},
		"seq": {
			"q", "<<>>", "<<$int, $int>>", "Append($seq, $int)", "Tail($seq)", `$seq \o $seq`, "SubSeq($seq, $int, $int)", "[$seq EXCEPT ![$int] = @ + 1]",
			`[#int \in 1..2 |-> $int]`, "SelectSeq(q, LAMBDA #int : $bool)", "(1 :> $int) @@ $seq",
		},
		"name": {"A", "B", "$rec.to", `CHOOSE #name \in Names : TRUE`},
		"rec":  {"[to |-> A, k |-> n]", "[to |-> $name, k |-> $int]", "[$rec EXCEPT !.k = @ + 1, !.to = $name]"},
		"map":  {"f", `[#name \in Names |-> $int]`, "[$map EXCEPT ![$name] = $int]", "($name :> $int) @@ $map"},
		"bag":  {"bag", "$bag @@ ($rec :> 1)", "[$bag EXCEPT ![$rec] = 1 - @]", `[#rec \in Sent |-> $int]`},
		"action": {
			"UNCHANGED vars", `n' = (n + 1) % 3 /\ UNCHANGED <<s, q, f, bag>>`, `$bool /\ $action`, `$bool /\ $bool /\ $action`, `$action \/ $action`,
			`$action /\ $bool`, `$action /\ ($int)' >= $int`, `\E #name \in Names : $action`, `\E #rec \in Sent : $bool /\ $action`, "<<$action>>_<<n, f>>",
			`\E #name \in Names, #rec \in Sent : bag[@@@] > 0 /\ @@@.to = $name /\ $action`, "[$action]_vars", "Both($bool, $action)",
			`Set(f, $map) /\ bag' = $bag /\ UNCHANGED <<n, s, q>>`, `n' \in $set /\ q' = Append(q, n') /\ s' = $set /\ UNCHANGED <<f, bag>>`,
			`s' \subseteq $set /\ (n' = 0 \/ n' = $int) /\ UNCHANGED <<q, <<f, bag>>>> /\ (n' = 0 \/ $bool)`, `($bool => n' = 0) /\ $action`,
			`(\A #int \in 1..2 : \E k \in 0..@@@ : IF @@@ = 1 THEN n' = k ELSE s' = {k, n'}) /\ UNCHANGED <<q, f, bag, n % 2>>`,
		},
	}
}

type generator struct {
	*rand.Rand
	productions map[string][]string
	hole        *regexp.Regexp
	names       int
}

func newGenerator(seed uint64) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 5)), productions: productions(), hole: regexp.MustCompile(`[$#][a-z]+`)}
}

// write returns an expression, which now and then has a part of the wrong sort. Bound lists "name:sort".
func (g *generator) write(sort string, depth int, bound []string) string {
	if sorts := []string{"bool", "int", "set", "seq", "name", "rec", "map"}; sort != "action" && g.IntN(60) == 0 {
		sort = sorts[g.IntN(len(sorts))]
	}
	options := slices.Clone(g.productions[sort])
	if depth <= 0 {
		options = slices.DeleteFunc(options, g.hole.MatchString)
	} else {
		options = append(options, "IF $bool THEN $"+sort+" ELSE $"+sort, "LET #int == n + f[B] IN $"+sort, "LET #set == s \\cup {n} IN $"+sort)
	}
	for _, binding := range bound {
		if name, ok := strings.CutSuffix(binding, ":"+sort); ok {
			options = append(options, name, name, name)
		}
	}
	template, name := options[g.IntN(len(options))], ""
	g.names++
	// The names that the template uses itself must not clash with those of an enclosing one.
	template = strings.NewReplacer(" g[", fmt.Sprintf(" g%d[", g.names), " g(", fmt.Sprintf(" g%d(", g.names),
		"\\E k", fmt.Sprint("\\E k", g.names), "= k ", fmt.Sprintf("= k%d ", g.names),
		"{k,", fmt.Sprintf("{k%d,", g.names)).Replace(template)
	return "(" + strings.ReplaceAll(g.hole.ReplaceAllStringFunc(template, func(hole string) string {
		if hole[0] == '$' {
			return g.write(hole[1:], depth-1, bound)
		}
		g.names++
		name = fmt.Sprint("x", g.names)
		bound = append(slices.Clip(bound), name+":"+hole[1:])
		return name
	}), "@@@", name) + ")"
}

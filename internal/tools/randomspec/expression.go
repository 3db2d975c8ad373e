// Package randomspec generates small finite models, each with its modules and its config, on which the
// engines are compared with each other and with TLC.
package randomspec

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
)

// A sort is the type of an expression, and its letter in a template.
type sort byte

const (
	integer sort = 'I'
	boolean sort = 'B'
	set     sort = 'S' // of integers
	node    sort = 'N' // a model value
	list    sort = 'L' // a sequence of integers
	table   sort = 'T' // a function from 0..2 to integers
	record  sort = 'R' // with a model value in `by` and an integer in `n`
)

// A scope has, for each sort, the templates that use the names in it.
type scope map[sort][]string

func (s scope) with(of sort, templates ...string) scope {
	wider := maps.Clone(s)
	wider[of] = slices.Concat(s[of], templates)
	return wider
}

// literals and operators go by sort.
func literals(of sort) []string {
	return map[sort][]string{
		integer: {"0", "1", "2", "3"},
		boolean: {"($I < $I)", "($I = $I)"},
		set:     {"{}", "{1}", "(0..2)", "{0, 2}"},
		list:    {"<<>>", "<<1>>", "<<2, 0>>"},
		table:   {`[$x \in 0..2 |-> $x]`, `[$x \in 0..2 |-> 1]`},
		record:  {"[by |-> $N, n |-> $I]"},
	}[of]
}

func operators(of sort) []string {
	return map[sort][]string{
		integer: {
			`($I + $I)`, `($I - $I)`, `(($I * $I) % 5)`, `($I \div 2)`, `(IF $B THEN $I ELSE $I)`, `Cardinality($S)`,
			`(CASE $B -> $I [] $B -> $I [] OTHER -> $I)`, `(LET $x == $I IN $i)`, `<<$I, $I>>[1 + ($I % 2)]`, `[a |-> $I, b |-> $B].a`,
			`[$x \in 0..1 |-> $i][$I % 2]`, `(CHOOSE $x \in $S \cup {3} : $x = 3 \/ $b)`, `[<<$I, $I>> EXCEPT ![1 + ($I % 2)] = @ + 1][1]`,
			`Len($L)`, `Head(Append($L, $I))`, `$T[$I % 3]`, `$T[$I % 3]`,
		},
		boolean: {
			`($I <= $I)`, `($I # $I)`, `($B /\ $B)`, `($B \/ $B)`, `($B => $B)`, `(~$B)`, `($I \in $S)`, `($S \subseteq $S)`, `($S = $S)`,
			`(\E $x \in $S : $b)`, `(\A $x \in $S : $b)`, `($L = $L)`, `($L \in Seq($S))`, `($T \in [0..2 -> $S])`, `($S \in SUBSET $S)`, `($B <=> $B)`,
		},
		set: {
			`{$I, $I}`, `($S \cup $S)`, `($S \cap $S)`, `($S \ $S)`, `(0..($I % 3))`, `{$x \in $S : $b}`, `{$i : $x \in $S}`, `(IF $B THEN $S ELSE $S)`,
			`(DOMAIN $L)`, `{$T[$x] : $x \in 0..2}`, `(UNION {$s : $x \in $S})`,
		},
		list: {
			`<<$I, $I>>`, `Append($L, $I)`, `Tail(Append($L, $I))`, `($L \o $L)`, `SelectSeq($L, LAMBDA $x : $b)`, `SubSeq($L \o <<1, 2>>, 2, 1 + ($I % 2))`,
			`[$L EXCEPT ![1 + ($I % 2)] = @ + 1]`, `[$x \in 1..($I % 3) |-> $i]`, `(IF $B THEN $L ELSE $L)`,
		},
		table:  {`[$x \in 0..2 |-> $i]`, `[$T EXCEPT ![$I % 4] = $I]`, `[$T EXCEPT ![$I % 3] = @ + 1, ![$I % 3] = 2 * @]`, `(IF $B THEN $T ELSE $T)`},
		record: {`[$R EXCEPT !.n = @ + $I]`, `[$R EXCEPT !.by = $N]`, `(IF $B THEN $R ELSE $R)`},
	}[of]
}

// partial lists integer operators that can fail.
func partial() []string {
	return []string{`(6 \div $I)`, `<<1, 2, 0>>[1 + $I]`, `(CHOOSE $x \in $S : TRUE)`, `Head($L)`}
}

type generator struct {
	*rand.Rand
	names int
	// failing says that an expression may have no value.
	failing bool
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

var hole = regexp.MustCompile(`\$[IBSNLTRibsx]`)

// fill puts an expression for each $I, $B and so on of the template. $x is a fresh name, which those in lower case can use.
func (g *generator) fill(template string, in scope, depth int) string {
	name := g.fresh("n")
	return hole.ReplaceAllStringFunc(template, func(found string) string {
		switch letter := found[1]; {
		case letter == 'x':
			return name
		case letter >= 'a':
			return g.expression(sort(letter-'a'+'A'), in.with(integer, name, name, name), depth)
		default:
			return g.expression(sort(letter), in, depth)
		}
	})
}

func (g *generator) expression(of sort, in scope, depth int) string {
	named := in[of]
	if depth < 0 {
		named = slices.DeleteFunc(slices.Clone(named), hole.MatchString)
	}
	templates := literals(of)
	switch {
	case of == integer && g.failing && depth >= 0 && g.chance(3):
		templates = partial()
	case of != node && depth > 0 && g.chance(60):
		templates = operators(of)
	case of == node || len(named) > 0 && g.chance(70):
		templates = named
	}
	return g.fill(g.pick(templates...), in, depth-1)
}

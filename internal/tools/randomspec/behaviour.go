package randomspec

import (
	"fmt"
	"strings"
)

// updates lists ways to give each variable its next value.
func updates() [][]string {
	return [][]string{
		{`x' = $I mod 3`, `x' = (x + 1) mod 3`, `x' \in {0, $I mod 3}`, `P!Step`, `(IF $B THEN x' = 0 ELSE UNCHANGED x)`, `UNCHANGED x`},
		{`y' = $I mod 3`, `y' = (x' + $I) mod 3`, `(y' = 2 \/ ($B /\ y' = 1))`, `UNCHANGED y`, `UNCHANGED y`},
		{`s' = $S \cap (0..1)`, `s' = s \cup {$I mod 2}`, `s' \in SUBSET s`, `UNCHANGED s`, `UNCHANGED s`, `UNCHANGED s`},
		{`f' = [f EXCEPT ![$N] = $I mod 2]`, `f' = [f EXCEPT ![$N] = 1 - @]`, `UNCHANGED f`, `UNCHANGED f`},
		// At most one of the larger variables changes, which keeps the states few.
		{
			`g' = [g EXCEPT ![$I mod 3] = 1 - @] /\ UNCHANGED <<q, pool>>`, `g' = [g EXCEPT ![x] = $I mod 2] /\ UNCHANGED <<q, pool>>`,
			`q' = Append(IF Len(q) < 2 THEN q ELSE Tail(q), $I mod 2) /\ UNCHANGED <<g, pool>>`,
			`(IF pool = {} THEN pool' = {[$R EXCEPT !.n = @ mod 2]} ELSE \E old \in pool : pool' = pool \ {old}) /\ UNCHANGED <<g, q>>`,
			`UNCHANGED <<g, q, pool>>`, `UNCHANGED <<g, q, pool>>`,
		},
	}
}

// action defines one, and returns the text that uses it.
func (b *builder) action(in scope) string {
	conjuncts := []string{b.pick("$B", `($B \/ $B)`, "TRUE")}
	for _, choices := range updates() {
		conjuncts = append(conjuncts, b.pick(choices...))
	}
	name, body := b.fresh("A"), strings.Join(conjuncts, ` /\ `)
	switch b.IntN(8) {
	case 0:
		b.write(in.with(integer, "k", "k"), 1, "%s(k) == %s", name, body)
		return b.fill(`(\E $x \in $S : `+name+`($x))`, in, 0)
	case 1:
		b.write(in.with(node, "who", "who", "who"), 1, "%s(who) == %s", name, body)
		return `(\E whom \in Node : ` + name + `(whom))`
	case 2:
		b.write(in.with(integer, "k", "k"), 0, "RECURSIVE %s(_)\n%[1]s(k) == (%s) \\/ (k > 0 /\\ %[1]s(k - 1))", name, body)
		return name + "(1)"
	case 3:
		b.write(in.with(integer, "k", "k"), 1, `%s[k \in 0..2] == %s`, name, body)
		return name + b.pick("[x]", "[1]")
	case 4:
		b.write(in.with(integer, "lazy", "lazy"), 1, `%s(lazy, Also) == %s /\ (lazy' # lazy \/ Also)`, name, body)
		return b.fill(name+"($I, y' = y)", in, 0)
	}
	b.write(in, 1, "%s == %s", name, body)
	return name
}

// behaviour defines Spec, and returns its actions.
func (b *builder) behaviour(in scope) []string {
	actions := []string{b.action(in), b.action(in), b.action(in)}
	// An action without a guard lets the others meet many values.
	if b.chance(40) {
		b.write(in, 0, `Stir == \E i \in 0..2 : g' = [g EXCEPT ![i] = 1 - @] /\ UNCHANGED <<x, y, s, f, q, pool>>`)
		actions = append(actions, "Stir")
	}
	b.write(in, 0, "Next == %s", strings.Join(actions, ` \/ `))
	// These say nothing of the other variables.
	b.write(in, 0, "OfX == $B /\\ x' = $I mod 3\nOfY == y' \\in {1, 2} /\\ y' # $I")
	spec := `Spec == Init /\ [][Next]_vars`
	for range b.IntN(4) {
		spec += ` /\ ` + b.fairness(actions)
	}
	b.write(in, 0, "%s", spec)
	b.config = append(b.config, "SPECIFICATION Spec", "CHECK_DEADLOCK "+b.pick("TRUE", "FALSE", "FALSE", "FALSE", "FALSE"))
	return actions
}

func (b *builder) fairness(actions []string) string {
	if b.chance(15) {
		return "P!Fair"
	}
	return b.pick("WF", "SF") + "_" + b.pick("vars(Next)", "vars(Next)", "vars("+b.pick(actions...)+")", "x("+b.pick(actions...)+")", "x(OfX)", "y(OfY)")
}

func (b *builder) properties(in scope, actions []string) {
	add := func(percent int, keyword, body string) {
		if b.chance(percent) {
			name := b.fresh("Q")
			b.write(in, 1, "%s == %s", name, body)
			b.config = append(b.config, keyword+" "+name)
		}
	}
	add(100, "INVARIANT", `x \in 0..2 /\ y \in 0..2 /\ s \subseteq 0..1 /\ f \in [Node -> 0..1]`)
	add(35, "INVARIANT", b.pick(`x = 0 \/ $B \/ $B`, `y = 0 \/ $B \/ ENABLED `+b.pick(actions...)))
	add(20, "PROPERTY", b.pick("P!Steps", `[][$B \/ ($I)' >= $I]_vars`))
	add(15, "CONSTRAINT", `x = 0 \/ $B`)
	add(10, "ACTION_CONSTRAINT", `x' = x \/ $B`)
	// TLC refuses a formula that is constant.
	p, q := `(x = $I mod 3 \/ $B)`, `(y # $I mod 3 /\ $B)`
	add(55, "PROPERTY", b.pick("<>"+p, "[]<>"+p, "<>[]"+p, q+" ~> "+p, b.fairness(actions),
		fmt.Sprintf("[]<><<%s>>_vars", b.pick(actions...)), fmt.Sprintf("([]<>%s) => []<>%s", q, p)))
}

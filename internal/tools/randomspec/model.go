package randomspec

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Model is a root module named Root, with its config and the modules that it imports.
type Model struct {
	Root, Config string
	Imports      []string
}

// New returns the model of this seed.
func New(seed uint64) Model {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 11))}
	g.failing = g.chance(15)
	b := &builder{generator: g}
	base, part := b.base(), b.part()
	return Model{Root: b.root(), Config: strings.Join(b.config, "\n") + "\n", Imports: []string{base, part}}
}

type builder struct {
	*generator
	// lines are those of the module that is being written.
	lines, config []string
	// exported are the integer templates of Base.
	exported []string
}

func (b *builder) write(in scope, depth int, format string, args ...any) {
	b.lines = append(b.lines, b.fill(strings.ReplaceAll(fmt.Sprintf(format, args...), " mod ", " % "), in, depth))
}

func (b *builder) module(name, header string) string {
	text := "---- MODULE " + name + " ----\n" + header + "\n" + strings.Join(b.lines, "\n") + "\n====\n"
	b.lines = nil
	return text
}

// define adds an integer definition of some form, and returns the template that uses it.
func (b *builder) define(in scope) string {
	name, n := b.fresh("D"), b.fresh("p")
	inner := in.with(integer, n, n)
	switch b.IntN(10) {
	case 0:
		b.write(inner, 1, "%s(%s) == $I", name, n)
		return name + "($I)"
	case 1:
		b.write(inner, 0, "RECURSIVE %s(_)\n%[1]s(%s) == IF %[2]s <= 0 THEN $I ELSE ($I + %[1]s(%[2]s - 1)) mod 5", name, n)
		return name + "($I % 4)"
	case 2:
		b.write(inner, 0, `%s[%s \in 0..3] == IF %[2]s = 0 THEN $I ELSE (%[1]s[%[2]s - 1] * 2 + $I) mod 5`, name, n)
		return name + "[$I % 4]"
	case 3:
		b.write(in, 0, "RECURSIVE %s(_, _)\n%[1]s(F(_), T) == IF T = {} THEN $I ELSE LET e == CHOOSE e \\in T : TRUE IN F(e) + %[1]s(F, T \\ {e})", name)
		return name + "(LAMBDA $x : $i, $S)"
	case 4:
		b.write(in, 0, `%s(F(_), T) == LET R[%[2]s \in 0..2] == F(T[%[2]s]) + (IF %[2]s = 0 THEN $I ELSE R[%[2]s - 1]) IN R[2]`, name, n)
		return name + "(LAMBDA $x : $i, $T)"
	case 5:
		b.write(inner, 0, "RECURSIVE %s(_), %[1]sb(_)\n%[1]s(%[2]s) == $T[%[2]s] + %[1]sb(%[2]s)\n%[1]sb(%[2]s) == IF %[2]s = 0 THEN $I ELSE %[1]s(%[2]s - 1)", name, n)
		return name + "($I % 3)"
	case 6:
		b.write(in.with(integer, "Head(T)").with(list, "T"), 0, "RECURSIVE %s(_)\n%[1]s(T) == IF T = <<>> THEN 1 ELSE ($I + 2 * %[1]s(Tail(T))) mod 5", name)
		return name + "($L)"
	case 7:
		b.write(inner, 0, `%s == LET L(%s) == $I IN L(1) + 2 * L(2)`, name, n)
		return name
	}
	b.write(in, 1, "%s == $I", name)
	return name
}

func (b *builder) defineSome(in scope, count int) scope {
	for range count {
		in = in.with(integer, b.define(in))
	}
	return in
}

// base is a module without variables, which Root both extends and instantiates.
func (b *builder) base() string {
	b.write(scope{}, 1, "Tunable == $I")
	in := b.defineSome(scope{integer: {"C", "C", "Op($I)", "Tunable"}}, 2)
	b.exported = slices.Clone(in[integer][3:])
	return b.module("Base", "EXTENDS Integers, FiniteSets, Sequences\nCONSTANTS C, Op(_)")
}

// part is a module with a variable.
func (b *builder) part() string {
	in := b.defineSome(scope{integer: {"K", "v", "v"}}, 1)
	b.write(in, 1, `Step == $B /\ v' = $I mod 3`)
	b.write(in, 1, `Ready == %s`, b.pick("ENABLED Step", "ENABLED <<Step>>_v", "$B"))
	b.write(in, 1, `Fair == %s_v(Step)`, b.pick("WF", "SF"))
	b.write(in, 1, `Steps == [][Step \/ v' # $I]_v`)
	return b.module("Part", "EXTENDS Integers, FiniteSets, Sequences\nCONSTANT K\nVARIABLE v")
}

func (b *builder) root() string {
	constant := b.constants()
	state := constant.with(integer, "x", "y", "x", "y", "f[$N]", "x", "y").with(set, "s").with(node, "(CHOOSE m \\in Node : TRUE)").
		with(table, "g").with(list, "q").with(integer, "g[0]", "g[$I % 3]", "Len(q)", "$R.n", "Cardinality(pool)").
		with(boolean, `($R \in pool)`, `(\E $x \in pool : $x.by = $N /\ $x.n <= $I)`, "($B /\\ $B)", "($I < $I)")
	b.write(constant, 0, "P == INSTANCE Part WITH K <- $I, v <- x")
	state = b.defineSome(state, 2).with(boolean, "P!Ready")
	b.write(constant, 0, `Init == x \in {0, $I mod 3} /\ y = $I mod 3 /\ s = $S \cap (0..1) /\ f = [m \in Node |-> 0] /\ `+
		`g = [m \in 0..2 |-> 0] /\ q = <<>> /\ pool = {}`)
	b.properties(state, b.behaviour(state))
	return b.module("Root", "EXTENDS Base\nCONSTANT Node\nVARIABLES x, y, s, f, g, q, pool\nvars == <<x, y, s, f, g, q, pool>>")
}

// constants sets those of Base, overrides some of its definitions and instantiates it.
func (b *builder) constants() scope {
	closed := b.defineSome(scope{}, 1)
	b.write(closed, 1, "Value == $I\nOther == $I")
	b.write(closed.with(integer, "k", "k"), 1, "Operator(k) == $I")
	b.config = append(b.config, "CONSTANTS Node = {m1, m2} Op <- Operator", b.pick("C = 1", "C = 2", "C <- Value"),
		b.pick("", "", "Tunable = 2", "Tunable <- Other", "Tunable <- [Base] Other", "Tunable = [Base] 1"))
	in := closed.with(integer, "C", "Op($I)").with(integer, b.exported...)
	// TLC would read a C or an Op in the LAMBDA as the instance's.
	b.write(in, 0, "I == INSTANCE Base%s", b.pick("", " WITH C <- $I", " WITH C <- $I, Op <- "+b.fill("LAMBDA $x : $i", closed, 0)))
	b.write(in, 0, "J(k) == INSTANCE Base WITH C <- k + $I")
	for _, use := range b.exported {
		if strings.Contains(use, "LAMBDA") {
			use = strings.Replace(use, "$x : $i", b.fill("$x : $i", closed, 0), 1)
		}
		in = in.with(integer, b.pick("I!", "I!", "J($I)!")+use)
	}
	return b.defineSome(in, 1)
}

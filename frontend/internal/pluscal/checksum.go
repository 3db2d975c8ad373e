package pluscal

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/frontend/internal/scan"
)

func checksum(text string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(text))), 16)
}

// translationChecksum leaves out the line ends.
func translationChecksum(text string) string {
	return checksum(strings.NewReplacer("\r", "", "\n", "").Replace(text))
}

// algorithmChecksum is what TLC compares with chksum(pcal): that of a dump of its tree, in which the
// jumps inside a compound statement are lowered already. The format, down to its spaces, is TLC's.
// For a `--fair` algorithm TLC has one fixed checksum.
func (g *generator) algorithmChecksum() string {
	if g.options.fairAlgorithm {
		return checksum("fair")
	}
	var procedures, processes []string
	for _, r := range g.procedures {
		procedures = append(procedures, g.dumper(r).procedure())
	}
	for _, r := range g.processes {
		processes = append(processes, g.dumper(r).process())
	}
	head := fmt.Sprintf("\n name  |-> %q, \n", g.name.text)
	dump := "[type    |-> \"multiprocess\", " + head + field(" decls |-> ", bindings(g.variables)) + ",\n" + field(" defs  |-> ", tokens(g.defines)) + ",\n" +
		field(" prcds |-> ", sequence(procedures)) + ",\n" + field(" procs |-> ", sequence(processes)) + "]"
	if g.main != nil {
		dump = "[type     |-> \"uniprocess\", " + head + field(" decls  |-> ", bindings(g.variables)) + ",\n" + field(" defs   |-> ", tokens(g.defines)) + ",\n" +
			field(" prcds  |-> ", sequence(procedures)) + ",\n" + field(" body  |-> ", g.dumper(g.main).body()) + "]"
	}
	return checksum(strings.ReplaceAll(dump, unindentedBreak, "\n"))
}

// unindentedBreak stands for a line end inside an expression, after which the dump is not indented.
const unindentedBreak = "\r"

func field(head, value string) string {
	return head + strings.ReplaceAll(value, "\n", "\n"+strings.Repeat(" ", len(head)))
}

func sequence(items []string) string { return field("<<", strings.Join(items, ", \n")) + ">>" }

func quoted(items []string) string {
	if len(items) == 0 {
		return "<<>>"
	}
	return `<<"` + strings.Join(items, `", "`) + `">>`
}

func each[T *binding | *statement | step | text | update | []*statement](items []T, dump func(T) string) []string {
	dumps := make([]string, len(items))
	for i, item := range items {
		dumps[i] = dump(item)
	}
	return dumps
}

func tokens(t text) string {
	var out strings.Builder
	for i, w := range t {
		if i > 0 {
			out.WriteString(strings.Repeat(unindentedBreak, w.line-t[i-1].line) + ", ")
		}
		switch {
		case w.kind == scan.String:
			out.WriteString(`"\"", ` + w.text + `, "\""`)
		case w.text == `/\` || w.text == `\/`:
			fmt.Fprintf(&out, `"(col%d) %s"`, w.column, strings.ReplaceAll(w.text, `\`, `\\`))
		case w.text[0] == '\\':
			out.WriteString(`"\` + w.text + `"`)
		default:
			out.WriteString(`"` + w.text + `"`)
		}
	}
	return "<< " + out.String() + " >>"
}

func (b binding) relation() string {
	if b.member {
		return `"\\in"`
	}
	return `"="`
}

func bindings(all []*binding) string {
	return sequence(each(all, func(b *binding) string {
		return fmt.Sprintf("[var |-> %q, eqOrIn |-> %s, val |-> %s]", b.name.text, b.relation(), tokens(b.value))
	}))
}

type dumper struct {
	lowerer
	before15 bool
}

func (g *generator) dumper(r *routine) dumper {
	return dumper{lowerer{g.program, r, g.needsPC}, g.options.before15}
}

func marksOf(minusLabels, plusLabels, callees []string) string {
	return fmt.Sprintf("minusLabels |-> %s, plusLabels |->%s, proceduresCalled |->%s,\n", quoted(minusLabels), quoted(plusLabels), quoted(callees))
}

func (d dumper) procedure() string {
	r, marks := d.routine, ""
	switch {
	case d.before15:
	case d.main == nil:
		marks = marksOf(r.minusLabels, r.plusLabels, d.reachedFrom(r))
	case r == d.procedures[len(d.procedures)-1]:
		// TLC records the marks and calls of the main body under the procedure before it.
		others := slices.DeleteFunc(slices.Clone(d.main.callees), func(called string) bool { return slices.Contains(r.callees, called) })
		marks = marksOf(slices.Concat(r.minusLabels, d.main.minusLabels), slices.Concat(r.plusLabels, d.main.plusLabels), slices.Concat(r.callees, others))
	default:
		marks = marksOf(r.minusLabels, r.plusLabels, r.callees)
	}
	return fmt.Sprintf("[name   |-> %q, \n%s%s,\n%s", r.name.text, marks, field(" params |-> ", bindings(r.params)), d.localsAndBody())
}

func (d dumper) process() string {
	r, marks := d.routine, " \n"
	if !d.before15 {
		marks = fmt.Sprintf("\n fairness |-> %q, %s", cmp.Or(strings.ToLower(string(r.fairness)), "unfair"), marksOf(r.minusLabels, r.plusLabels, d.reached(r)))
	}
	return fmt.Sprintf("[name   |-> %q,%s eqOrIn |-> %s,\n id     |-> %s,\n%s", r.name.text, marks, r.id.relation(), tokens(r.id.value), d.localsAndBody())
}

func (d dumper) localsAndBody() string {
	return field(" decls  |-> ", bindings(d.routine.locals)) + ",\n" + field(" body   |-> ", d.body()) + "]"
}

func (d dumper) body() string { return d.steps(d.routine.outerSteps(d.program)) }

func (d dumper) steps(steps []step) string {
	return sequence(each(steps, func(s step) string {
		return fmt.Sprintf("[label |-> %q,\n%s]", s.label().text, field(" stmts |-> ", d.outermost(s)))
	}))
}

// outermost dumps statements that are inside no `if`, `either` or `with`.
func (d dumper) outermost(s step) string {
	return sequence(each(s.statements, func(one *statement) string {
		switch {
		case one.kind == while:
			head, steps := split(one.blocks[0], one.label.text)
			return fmt.Sprintf("[type    |-> \"while\", \n test    |-> %s,\n%s,\n%s]", tokens(one.value), field(" labDo   |-> ", d.steps(steps)), field(" unlabDo |-> ", d.outermost(head)))
		case one.contains((*statement).labelled):
			return d.withLabels(one, s.next)
		case one.contains((*statement).jumps):
			return d.statement(d.compound(one, s.next))
		}
		return d.statement(one)
	}))
}

func (d dumper) withLabels(s *statement, next string) string {
	var heads, rests []string
	for _, block := range s.blocks {
		head, steps := split(block, next)
		if len(head.statements) > 0 {
			head.statements = d.lower(head, s.span)
		}
		heads, rests = append(heads, d.block(head.statements)), append(rests, d.steps(steps))
	}
	if s.kind == branch {
		return fmt.Sprintf("[type      |-> \"labelIf\",\n test      |-> %s,\n%s,\n%s,\n%s,\n%s]\n", tokens(s.value),
			field(" unlabThen |-> ", heads[0]), field(" labThen   |-> ", rests[0]), field(" unlabElse |-> ", heads[1]), field(" labElse   |-> ", rests[1]))
	}
	clauses := slices.Clone(heads)
	for i := range clauses {
		clauses[i] = field("[unlabOr |-> ", heads[i]) + ",\n" + field(" labOr   |-> ", rests[i]) + "]\n"
	}
	return "[type    |-> \"labelEither\",\n" + field(" clauses |-> ", sequence(clauses)) + "]\n"
}

func (d dumper) block(block []*statement) string { return sequence(each(block, d.statement)) }

func (d dumper) statement(s *statement) string {
	args := sequence(each(s.args, tokens))
	switch s.kind {
	case assign:
		return "[type |-> \"assignment\",\n" + field(" ass  |-> ", sequence(each(sorted(s.updates), func(u update) string {
			return fmt.Sprintf("[lhs |-> [var |-> %q, sub |-> %s],\n rhs |-> %s]", u.variable.text, tokens(u.path), tokens(u.value))
		}))) + "]"
	case await, assert, display:
		return fmt.Sprintf("[type |-> %q, \n exp |-> %s]", map[kind]string{await: "when", assert: "assert", display: "print"}[s.kind], tokens(s.value))
	case branch:
		return fmt.Sprintf("[type    |-> \"if\", \n test    |-> %s,\n%s,\n%s]", tokens(s.value), field(" then |-> ", d.block(s.blocks[0])), field(" else |-> ", d.block(s.blocks[1])))
	case either:
		return "[type |-> \"either\", \n" + field(" ors  |-> ", field("<< ", strings.Join(each(s.blocks, d.block), ", \n"))) + " >>]"
	case with:
		return fmt.Sprintf("[type   |-> \"with\", \n var    |-> %q,\n eqOrIn |-> %s,\n exp    |-> %s,\n%s]",
			s.bound.name.text, s.bound.relation(), tokens(s.bound.value), field(" do     |-> ", d.block(s.blocks[0])))
	case jump:
		return fmt.Sprintf(`[type |-> "goto",  to |-> %q]`, s.target.text)
	case call:
		return fmt.Sprintf("[type     |-> \"call\",\n returnTo |-> \"\",\n to       |-> %q,\n%s]", s.callee.text, field(" args     |-> ", args))
	case callJump:
		return fmt.Sprintf("[type     |-> \"callGoto\",\n after    |-> %q,\n to       |-> %q,\n%s", s.target.text, s.callee.text, field("args     |-> ", args+"]\n"))
	case tailCall:
		return fmt.Sprintf("[type     |-> \"callReturn\",\n from     |-> %q,\n to       |-> %q,\n%s", d.routine.name.text, s.callee.text, field("args     |-> ", args+"]\n"))
	case ret:
		return fmt.Sprintf(`[type |-> "return", from |-> %q]`, d.routine.name.text)
	}
	return `[type |-> "skip"]`
}

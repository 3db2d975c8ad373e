package invariant

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/engine/infer"
	"github.com/fathom/fathom/internal/tla/value"
)

// mostBindings bounds the cubes of one family in one instance.
const mostBindings = 20_000

// A family is a quantified lemma: no values of its variables meet the relations and all the literals.
// It is the orbit of a cube, as in Goel and Sakallah's IC3PO. It is not changed once it is in use.
type family struct {
	finder    *finder
	variables []domain
	relations []relation
	literals  []literal

	key   string
	cubes map[*instance][]infer.Cube
}

// A literal's argument is the number of a value or, if negative, the complement of the index of a variable.
type literal struct {
	atom
	value bool
}

// A relation holds between two variables. Its operator is #, < or <=.
type relation struct {
	left, right int
	operator    string
}

// Key implements infer.Lemma.
func (f *family) Key() string {
	if f.key == "" {
		f.key = fmt.Sprint(f.literals, f.relations)
	}
	return f.key
}

// Cost implements infer.Lemma. A general lemma costs less than its special cases.
func (f *family) Cost() int {
	cost := 10*len(f.relations) - len(f.variables)
	for _, l := range f.literals {
		t := f.finder.templates[l.template]
		cost += 100 * t.weights[index(l.value)]
		for _, arg := range l.args[:len(t.holes)] {
			if arg > 0 {
				cost += 15
			}
		}
	}
	return cost
}

func index(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Cubes implements infer.Lemma.
func (f *family) Cubes(at int) ([]infer.Cube, bool) {
	in := f.finder.instances[at]
	cubes, known := f.cubes[in]
	if known {
		return cubes, true
	}
	if !f.bind(in, nil, &cubes) {
		return nil, false
	}
	if f.cubes == nil {
		f.cubes = map[*instance][]infer.Cube{}
	}
	f.cubes[in] = cubes
	return cubes, true
}

// bind adds the cubes of all ways to go on from the values of the first variables.
func (f *family) bind(in *instance, values []int32, cubes *[]infer.Cube) bool {
	if slices.ContainsFunc(f.relations, func(r relation) bool { return max(r.left, r.right) == len(values)-1 && !f.holds(r, values) }) {
		return true
	}
	if len(values) < len(f.variables) {
		for _, member := range in.members[f.variables[len(values)].text] {
			if !f.bind(in, append(values, member), cubes) {
				return false
			}
		}
		return true
	}
	cube := make(infer.Cube, len(f.literals))
	for i, l := range f.literals {
		for k, arg := range l.args {
			if arg < 0 {
				l.args[k] = values[^arg]
			}
		}
		at, exists := in.indexes[l.atom]
		if !exists {
			return false
		}
		cube[i] = infer.LiteralOf(at, l.value)
	}
	*cubes = append(*cubes, cube)
	return len(*cubes) <= mostBindings
}

func (f *family) holds(r relation, values []int32) bool {
	left, right := values[r.left], values[r.right]
	if r.operator == "#" || left == right {
		return r.operator == "<=" || left != right
	}
	return value.Compare(f.finder.values.value(left), f.finder.values.value(right)) < 0
}

// An occurrence is a value in a cube. Equal integers from unrelated ranges are different ones.
type occurrence struct {
	value int32
	order string
}

// generalise finds the most general plausible family that has the cube. Model values always become
// variables, other values where the samples allow it.
func (f *finder) generalise(at int, cube infer.Cube, plausible func(*family) bool) (*family, bool) {
	var literals []literal
	var optional []occurrence
	for _, l := range cube {
		a := f.instances[at].atoms[l.Atom()]
		literals = append(literals, literal{a, l.Value()})
		for k, d := range f.templates[a.template].holes {
			if o := (occurrence{a.args[k], d.order}); !d.nameless && !slices.Contains(optional, o) {
				optional = append(optional, o)
			}
		}
	}
	slices.SortStableFunc(literals, func(a, b literal) int { return cmp.Or(index(b.value)-index(a.value), int(a.template-b.template)) })
	best := f.abstract(literals, nil)
	if !plausible(best) {
		if best = f.abstract(literals, optional); len(optional) == 0 || !plausible(best) {
			return nil, false
		}
		for _, o := range slices.Clone(optional) {
			fewer := slices.DeleteFunc(slices.Clone(optional), func(other occurrence) bool { return other == o })
			if wider := f.abstract(literals, fewer); plausible(wider) {
				best, optional = wider, fewer
			}
		}
	}
	return best.relaxed(plausible), true
}

// abstract replaces all values but those that are kept by variables, which are related as the values are.
func (f *finder) abstract(literals []literal, kept []occurrence) *family {
	result := &family{finder: f, literals: slices.Clone(literals)}
	var bound []occurrence
	for i, l := range literals {
		for k, d := range f.templates[l.template].holes {
			o := occurrence{l.args[k], d.order}
			if !d.nameless && slices.Contains(kept, o) {
				continue
			}
			at := slices.Index(bound, o)
			if at < 0 {
				at, bound, result.variables = len(bound), append(bound, o), append(result.variables, d)
			} else if d.size < result.variables[at].size {
				result.variables[at] = d
			}
			result.literals[i].args[k] = ^int32(at)
		}
	}
	for j, right := range result.variables {
		for i, left := range result.variables[:j] {
			switch {
			case left.order != right.order, left.order == "" && left.text != right.text:
			case left.order == "":
				result.relations = append(result.relations, relation{i, j, "#"})
			case value.Compare(f.values.value(bound[i].value), f.values.value(bound[j].value)) < 0:
				result.relations = append(result.relations, relation{i, j, "<"})
			default:
				result.relations = append(result.relations, relation{j, i, "<"})
			}
		}
	}
	return result
}

// relaxed drops or weakens each relation where the family stays plausible.
func (f *family) relaxed(plausible func(*family) bool) *family {
	for at, r := range slices.Backward(f.relations) {
		weaker := [][]relation{nil}
		if r.operator == "<" {
			weaker = append(weaker, []relation{{r.left, r.right, "#"}}, []relation{{r.left, r.right, "<="}})
		}
		for _, replacement := range weaker {
			relations := slices.Concat(f.relations[:at], replacement, f.relations[at+1:])
			if wider := (&family{finder: f.finder, variables: f.variables, relations: relations, literals: f.literals}); plausible(wider) {
				f = wider
				break
			}
		}
	}
	return f
}

package invariant

import (
	"context"
	"errors"
	"slices"

	"github.com/fathom/fathom/encode"
	"github.com/fathom/fathom/internal/circuit/term"
	"github.com/fathom/fathom/internal/engine"
	"github.com/fathom/fathom/internal/engine/infer"
	"github.com/fathom/fathom/internal/engine/sample"
	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/interp/rigid"
	"github.com/fathom/fathom/internal/tla/encoded"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

const mostAtoms, mostHoles = 4000, 8

var errTooLarge = errors.New("the state has too many parts")

// An atom is a template with its holes filled. Values are numbered by their text, alike in all instances.
type atom struct {
	template int32
	args     [mostHoles]int32
}

// A valueTable numbers values from 1.
type valueTable struct {
	numbers map[string]int32
	// values has one value of each number, from any of the instances.
	values []value.Value
}

func (t *valueTable) number(v value.Value) int32 {
	text := v.String()
	if t.numbers[text] == 0 {
		t.values = append(t.values, v)
		t.numbers[text] = int32(len(t.values))
	}
	return t.numbers[text]
}

func (t *valueTable) value(number int32) value.Value { return t.values[number-1] }

// An instance is the language in the model of one choice of constants.
type instance struct {
	*infer.Instance
	size    size
	atoms   []atom
	indexes map[atom]int
	// members lists the values of each domain, by its text.
	members map[string][]int32
}

// reload returns the model under other constants, with the texts as expressions.
func reload(ctx context.Context, spec *model.Spec, constants, texts []string) (*model.Model, []model.Named, error) {
	loaded, err := spec.Reload(constants, texts)
	if err != nil {
		return nil, nil, err
	}
	m, err := rigid.Decompose(ctx, loaded)
	return m, loaded.Extra[len(spec.Extra):], err
}

func (f *finder) newInstance(ctx context.Context, size size) (*instance, error) {
	texts := slices.Clone(f.shape)
	for _, t := range f.templates {
		texts = append(texts, f.closed(t))
	}
	m, exprs, err := reload(ctx, f.Model.Spec, size.constants, texts)
	if err != nil {
		return nil, err
	}
	interpreter := eval.New(ctx, m.Spec)
	for _, assumption := range m.Spec.Assumptions {
		if holds, _ := interpreter.Holds(assumption.Expr, nil, nil); !holds {
			return nil, errors.New("an ASSUME does not allow it")
		}
	}
	in := &instance{size: size, indexes: map[atom]int{}, members: map[string][]int32{}}
	var atoms []*model.Expr
	for i, closed := range exprs[len(f.shape):] {
		if atoms, err = f.fill(in, interpreter, i, closed.Expr, atoms); err != nil {
			return nil, err
		}
	}
	problem, err := f.encode(ctx, m, slices.Concat(openConditions(m), exprs[:len(f.shape)]), atoms)
	if err != nil {
		return nil, err
	}
	for i, a := range in.atoms {
		if t := f.templates[a.template]; t.rigid || problem.Atoms[i].Term.Plain() != term.False {
			problem.Atoms[i].Weights = t.weights
		}
	}
	if problem.Samples, err = sample.Walk(problem.Task.System, infer.Samples, ctx.Err); err == nil {
		in.Instance, err = infer.NewInstance(ctx, problem)
	}
	return in, err
}

func openConditions(m *model.Model) []model.Named {
	if len(m.Spec.Open) == 0 {
		return nil
	}
	return []model.Named{rigid.Condition(m.Spec)}
}

// fill appends the atoms of a template, each as its closed form over sets of one value.
func (f *finder) fill(in *instance, interpreter *eval.Interpreter, index int, closed *model.Expr, exprs []*model.Expr) ([]*model.Expr, error) {
	atoms, filled := []atom{{template: int32(index)}}, []*model.Expr{closed}
	for at, d := range f.templates[index].holes {
		bound := closed.Bounds[at].Set
		v, err := interpreter.Value(bound, nil, nil)
		set, isSet := v.(*value.Set)
		if !isSet || len(exprs)+len(atoms)*set.Len() > mostAtoms {
			return nil, errors.Join(errTooLarge, err)
		}
		var numbers []int32
		var moreAtoms []atom
		var moreFilled []*model.Expr
		for _, member := range set.Elements() {
			numbers = append(numbers, f.values.number(member))
			for i, a := range atoms {
				e := *filled[i]
				e.Bounds = slices.Clone(e.Bounds)
				a.args[at], e.Bounds[at].Set = numbers[len(numbers)-1], model.Constant(value.NewSet(member), bound.Span)
				moreAtoms, moreFilled = append(moreAtoms, a), append(moreFilled, &e)
			}
		}
		atoms, filled, in.members[d.text] = moreAtoms, moreFilled, numbers
	}
	for _, a := range atoms {
		in.indexes[a], in.atoms = len(in.atoms), append(in.atoms, a)
	}
	return append(exprs, filled...), nil
}

// encode lays the state out so that it holds all of the ranges, and gets each predicate as a goal. The
// problem's goals are those of the request, evaluation errors and the escape from the layout.
func (f *finder) encode(ctx context.Context, m *model.Model, ranges []model.Named, atoms []*model.Expr) (p infer.Problem, err error) {
	var assumed []*model.Expr
	for _, conjunct := range ranges {
		assumed = append(assumed, conjunct.Expr)
	}
	span := m.Next.Span
	anywhere := &model.Model{Spec: m.Spec, Init: model.Build(model.And, span, assumed...), Next: model.Constant(value.Bool(false), span)}
	encoding, err := encode.Model(ctx, anywhere, encoded.Options{})
	if err != nil {
		return p, err
	}
	given, goals := f.Pose(m)
	for _, conjunct := range given {
		assumed = append(assumed, conjunct.Expr)
	}
	// The action constraints are left out because induct does not assume them.
	posed := &model.Model{Spec: m.Spec, Init: m.Init, Next: m.Next, Constraints: m.Constraints}
	for _, e := range slices.Concat(assumed, atoms) {
		posed.Properties = append(posed.Properties, model.Property{Kind: model.Invariant, Always: e})
	}
	posed.Properties = slices.Concat(posed.Properties, goals, []model.Property{{Kind: model.Error}})
	if encoding, err = encode.Model(ctx, posed, encoded.Options{Layout: encoding.Layout}); err != nil {
		return p, err
	}
	p = infer.Problem{Task: engine.Task{System: encoding.System, Solver: f.Solver}, Assumed: term.True}
	for i, goal := range append(encoding.Goals, encoding.Escape) {
		switch {
		case i < len(assumed):
			p.Assumed = encoding.System.Graph.And(p.Assumed, goal.State.Not())
		case i < len(assumed)+len(atoms):
			p.Atoms = append(p.Atoms, infer.Atom{Term: goal.State.Not()})
		default:
			p.Task.Goals = append(p.Task.Goals, engine.Goal{Safety: goal})
		}
	}
	return p, nil
}

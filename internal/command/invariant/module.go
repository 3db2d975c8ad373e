package invariant

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/interp/eval"
	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/value"
)

// A moduleWriter writes a module that extends a spec. A module cannot name a model value, so if
// it needs them it defines each one by its place in a constant.
type moduleWriter struct {
	spec  *model.Spec
	taken []string
	// aliases gives the name that each model value has in the module, and definitions defines the new ones.
	aliases     map[string]string
	definitions []string
}

func newModuleWriter(spec *model.Spec) *moduleWriter {
	return &moduleWriter{spec: spec, taken: slices.Clone(spec.Declared), aliases: map[string]string{}}
}

func (w *moduleWriter) defineModelValues(ctx context.Context) {
	interpreter, values := eval.New(ctx, w.spec), make([]value.Value, len(w.spec.Constants))
	for i, constant := range w.spec.Constants {
		// A constant that has no finite value holds no model value that could be listed.
		values[i], _ = interpreter.Value(constant.Expr, nil, nil)
		if v, ok := values[i].(*value.Model); ok && (w.aliases[v.Name] == "" || v.Name == constant.Name) {
			w.aliases[v.Name] = constant.Name
		}
	}
	for i, constant := range w.spec.Constants {
		if set, ok := values[i].(*value.Set); ok {
			w.defineMembers(constant.Name, set)
		}
	}
}

// defineMembers relies on CHOOSE picking the least member, and on model values being least.
func (w *moduleWriter) defineMembers(text string, set *value.Set) {
	var earlier []string
	var nested []value.Value
	for _, member := range set.Elements() {
		switch member := member.(type) {
		case *value.Set:
			nested = append(nested, member.Elements()...)
		case *value.Model:
			if w.aliases[member.Name] == "" {
				rest := text
				if len(earlier) > 0 {
					rest = fmt.Sprintf(`(%s) \ {%s}`, text, strings.Join(earlier, ", "))
				}
				w.aliases[member.Name] = w.fresh(member.Name)
				w.definitions = append(w.definitions, fmt.Sprintf(`%s == CHOOSE member_ \in %s : TRUE`, w.aliases[member.Name], rest))
			}
			earlier = append(earlier, w.aliases[member.Name])
		}
	}
	if len(nested) > 0 && len(earlier) == 0 {
		w.defineMembers("UNION "+text, value.NewSet(nested...))
	}
}

func (w *moduleWriter) fresh(name string) string {
	for slices.Contains(w.taken, name) {
		name += "_"
	}
	w.taken = append(w.taken, name)
	return name
}

func (w *moduleWriter) module(name string, remarks, shape, lemmas []string) string {
	shapeName, lemmasName := w.fresh("Shape"), w.fresh("Lemmas")
	body := w.conjunction(shapeName, shape) + w.conjunction(lemmasName, lemmas)
	var text strings.Builder
	fmt.Fprintf(&text, "---- MODULE %s ----\n", name)
	text.WriteString("\\* An inductive invariant that fathom found. It holds for the constants of the config that it was found with.\n")
	for _, remark := range remarks {
		fmt.Fprintf(&text, "\\* %s\n", strings.Join(strings.Fields(remark), " "))
	}
	fmt.Fprintf(&text, "EXTENDS %s\n\n", strings.Join(w.extended(body), ", "))
	if len(w.definitions) > 0 {
		fmt.Fprintf(&text, "\\* The config's model values.\n%s\n\n", strings.Join(w.definitions, "\n"))
	}
	fmt.Fprintf(&text, "%s%s == %s /\\ %s\n====\n", body, w.fresh("Inductive"), shapeName, lemmasName)
	return text.String()
}

func (w *moduleWriter) conjunction(name string, conjuncts []string) string {
	// Strings and field names are matched so that they stay as they are.
	words := regexp.MustCompile(`"(\\.|[^"\\])*"|[.\\]\w+|\w+ (\|->|:) |\w+`)
	text := name + " =="
	for _, conjunct := range conjuncts {
		text += "\n  /\\ " + words.ReplaceAllStringFunc(conjunct, func(word string) string { return cmp.Or(w.aliases[word], word) })
	}
	if len(conjuncts) == 0 {
		text += " TRUE"
	}
	return text + "\n\n"
}

// extended lists the spec, and the standard modules of the operators that the body uses and the spec lacks.
// Any other module could clash with a definition of the spec.
func (w *moduleWriter) extended(body string) []string {
	modules := []string{w.spec.Name}
	for _, need := range []struct{ module, operator, use string }{
		{"Integers", "Int", `\bInt\b`},
		{"Integers", "-.", `-\d`},
		{"Naturals", "..", `\.\.|\\div|\bNat\b| ([<>]=?|[-+*]) `},
		{"Sequences", "Len", `\bLen\(`},
		{"FiniteSets", "Cardinality", `\bCardinality\(`},
		{"TLC", ":>", ` :> `},
	} {
		if !slices.Contains(w.spec.Declared, need.operator) && !slices.Contains(modules, need.module) && regexp.MustCompile(need.use).MatchString(body) {
			modules = append(modules, need.module)
		}
	}
	return modules
}

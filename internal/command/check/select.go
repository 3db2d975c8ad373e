package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fathom/fathom/internal/tla/model"
	"github.com/fathom/fathom/internal/tla/source"
)

// Select returns the model with the properties that the options ask about.
func Select(whole *model.Model, options Options) (*model.Model, error) {
	var known, endings []string
	for _, property := range whole.Properties {
		known = append(known, property.Name)
	}
	for _, name := range options.Properties {
		if !slices.Contains(known, name) {
			return nil, unknownName("property", name, slices.Compact(known))
		}
	}
	if whole.Next != nil {
		endings = model.ActionNames(whole.Next)
	}
	if options.LastAction != "" && !slices.Contains(endings, options.LastAction) {
		return nil, unknownName("action", options.LastAction, endings)
	}
	m := *whole
	m.Properties = nil
	for _, property := range whole.Properties {
		if property.Kind == model.Error || len(options.Properties) == 0 || slices.Contains(options.Properties, property.Name) {
			m.Properties = append(m.Properties, withEndings(property, endings, options)...)
		}
	}
	return &m, nil
}

// withEndings lists the questions about one property. A lasso has no last step, and an evaluation
// error counts whatever its last action is.
func withEndings(property model.Property, endings []string, options Options) []model.Property {
	questions := []model.Property{property}
	switch {
	case property.Kind == model.Liveness || property.Kind == model.Error:
	case options.LastAction != "":
		questions[0].LastAction = options.LastAction
	case options.EachEnding:
		for _, property.LastAction = range endings {
			questions = append(questions, property)
		}
	}
	return questions
}

func unknownName(sort, name string, known []string) error {
	hint := "Choose from: " + strings.Join(known, ", ") + "."
	if len(known) == 0 {
		hint = "The config names no behaviour to check."
	}
	return &source.Diagnostic{Class: source.BadConfig, Message: fmt.Sprintf("this model has no %s %s", sort, name), Hint: hint}
}

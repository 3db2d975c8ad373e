package suite

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fathom/fathom/internal/suite/manifest"
)

// Selection picks the models to run. The zero Selection picks all.
type Selection struct {
	// Tags, if any, picks the models that have one of them.
	Tags  []string
	Shard Shard
}

// Shard is every Count-th model of a selection, starting with model number Index, from 1.
// The zero Shard is the whole. It is the value of a flag.
type Shard struct{ Index, Count int }

// Set reads I/N.
func (s *Shard) Set(text string) error {
	first, second, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return errors.New("write I/N with I from 1 to N, such as 2/4")
	}
	*s = Shard{Index: index, Count: count}
	return nil
}

func (s *Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the form of the value in help.
func (*Shard) Type() string { return "I/N" }

// filter refuses a tag that picks nothing, because a misspelt one would make a CI job pass for ever.
func (s Selection) filter(models []manifest.Model) ([]manifest.Model, error) {
	for _, tag := range s.Tags {
		if !slices.ContainsFunc(models, func(m manifest.Model) bool { return slices.Contains(m.Tags, tag) }) {
			return nil, fmt.Errorf("no model has the tag %q", tag)
		}
	}
	var picked []manifest.Model
	tagged := 0
	for _, m := range models {
		if len(s.Tags) > 0 && !slices.ContainsFunc(m.Tags, func(tag string) bool { return slices.Contains(s.Tags, tag) }) {
			continue
		}
		if s.Shard.Count == 0 || tagged%s.Shard.Count == s.Shard.Index-1 {
			picked = append(picked, m)
		}
		tagged++
	}
	return picked, nil
}

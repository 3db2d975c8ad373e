package ic3

import (
	"fmt"
	"slices"

	"github.com/fathom/fathom/internal/engine/unroll"
)

// A renaming gives the image of each literal under a symmetry.
type renaming []literal

func renamings(circuit *unroll.Circuit) []renaming {
	if !circuit.Task.Uses(SymmetricLemmas) {
		return nil
	}
	var list []renaming
	for _, action := range circuit.System.Symmetry.Renamings {
		var images renaming
		for i, t := range circuit.System.Literals(action) {
			image := literalOf(i, true)
			if variable, ok := circuit.Variable(t.Plain()); ok {
				image = literalOf(variable, !t.Negated())
			}
			images = append(images, image.not(), image)
		}
		list = append(list, images)
	}
	return list
}

// orbit lists images of the cube other than itself, the nearest first.
func orbit(c cube, generators []renaming) []cube {
	cubes, seen := []cube{c}, map[string]bool{fmt.Sprint(c): true}
	for i := 0; i < len(cubes) && len(cubes) < maxOrbit; i++ {
		for _, images := range generators {
			image := make(cube, len(cubes[i]))
			for k, l := range cubes[i] {
				image[k] = images[l]
			}
			image = image.with()
			if key := fmt.Sprint(image); !seen[key] {
				seen[key], cubes = true, append(cubes, image)
			}
		}
	}
	return slices.Delete(cubes, 0, 1)
}

// copyLemma adds the images of a new lemma at its level. Each is checked by one query, which is far
// less than learning it would take, and makes a wrong symmetry harmless.
func (s *prover) copyLemma(c cube, level int) error {
	if len(s.renamings) == 0 {
		return nil
	}
	for _, image := range orbit(c, s.renamings) {
		if s.frames.excludedTo(image, level) >= 0 {
			continue
		}
		inductive, err := s.frames.isInductive(image, level)
		if err != nil {
			return err
		}
		if inductive {
			s.frames.add(image, level, nil)
		}
	}
	return nil
}

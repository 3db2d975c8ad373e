package constants

import (
	"testing"

	"github.com/fathom/fathom/internal/command/check"
)

func TestAProbeHasTheResourcesOfTheSearch(t *testing.T) {
	s := coverage{Question: Question{Search: &check.Options{Prove: true, Spill: "states", MaxMemory: 1 << 20}}}
	if got := s.probe(3); got.Spill != "states" || got.MaxMemory != 1<<20 || got.Depth != 3 || got.Prove {
		t.Errorf("got %+v", got)
	}
}

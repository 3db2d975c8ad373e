package suite

import (
	"encoding/xml"
	"strings"
	"testing"
)

func TestAnEmptyShardHasATestCaseThatPasses(t *testing.T) {
	var out strings.Builder
	var read junitSuites
	if err := (Report{Path: "fathom.toml"}).writeJUnit(&out); err != nil {
		t.Fatal(err)
	}
	err := xml.Unmarshal([]byte(out.String()), &read)
	if suite := read.Suite; err != nil || suite.Tests != 1 || len(suite.Cases) != 1 || suite.Cases[0].Failure != nil || suite.Cases[0].Skipped != nil {
		t.Errorf("got %v for %s", err, &out)
	}
}

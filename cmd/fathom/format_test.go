package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestFormat1 opens the files in testdata/format1, which the release c10b760 wrote. They never change.
func TestFormat1(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/format1.txtar"},
		Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS("testdata/format1")) },
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "extends": extends},
	})
}

// extends NEW OLD requires every field of one JSON file in another, with the same value unless it is a time.
func extends(ts *testscript.TestScript, _ bool, args []string) {
	now, then := map[string]string{}, map[string]string{}
	flatten("", json.RawMessage(ts.ReadFile(args[0])), now)
	flatten("", json.RawMessage(ts.ReadFile(args[1])), then)
	for path, want := range then {
		if got, found := now[path]; !found || got != want && !strings.HasSuffix(path, "seconds") {
			ts.Fatalf("%s is %s, and was %s", path, got, want)
		}
	}
}

func flatten(path string, text json.RawMessage, fields map[string]string) {
	var object map[string]json.RawMessage
	var array []json.RawMessage
	if json.Unmarshal(text, &object) != nil && json.Unmarshal(text, &array) != nil || string(text) == "null" {
		fields[path] = string(text)
	}
	for key, member := range object {
		flatten(path+"."+key, member, fields)
	}
	for i, item := range array {
		flatten(fmt.Sprint(path, ".", i), item, fields)
	}
}

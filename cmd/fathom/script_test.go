package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"fathom": main}) }

// TestScripts runs the transcripts in testdata/script, each in a folder with a copy of testdata/models.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS("testdata/models")) },
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits CODE ARGS... runs fathom, requires the exit code, and masks the times in what it printed.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec("fathom", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
	times := regexp.MustCompile(`\b\d+ ms\b|\b\d+\.\d s\b`)
	seconds := regexp.MustCompile(`(seconds": |time=")[0-9.]+`)
	stdout, stderr := ts.ReadFile("stdout"), ts.ReadFile("stderr")
	fmt.Fprint(ts.Stdout(), seconds.ReplaceAllString(times.ReplaceAllString(stdout, "TIME"), "${1}0"))
	fmt.Fprint(ts.Stderr(), times.ReplaceAllString(stderr, "TIME"))
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{
		"512M": 512 << 20, "8g": 8 << 30, "1.5GiB": 3 << 29, "2 GB": 2 << 30, "1k": 1024,
		"512": 0, "0G": 0, "-1G": 0, "G": 0, "1.2.3M": 0, "99999999T": 0,
	} {
		if got, err := parseSize(text); got != want || (err == nil) != (want > 0) {
			t.Errorf("%s: got %d, %v, want %d", text, got, err, want)
		}
	}
}

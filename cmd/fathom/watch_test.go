package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWatch(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("Main.tla", "---- MODULE Main ----\nEXTENDS Limits\nVARIABLE x\nInit == x = 0\nNext == x' = x + 1\nSmall == x < Limit\n====\n")
	write("Main.cfg", "INIT Init NEXT Next INVARIANT Small")
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "fathom", "prove", "Main.tla", "--watch", "--fail-fast", "--engine", "explore", "--workers", "1")
	out, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	command.Dir, command.Stderr = folder, command.Stdout
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(out)
	await := func(wanted ...string) {
		t.Helper()
		for len(wanted) > 0 && lines.Scan() {
			if strings.Contains(lines.Text(), "No verdict") {
				t.Errorf("a superseded run reports: %s", lines.Text())
			}
			if strings.Contains(lines.Text(), wanted[0]) {
				wanted = wanted[1:]
			}
		}
		if len(wanted) > 0 {
			t.Fatalf("never printed: %s", wanted[0])
		}
	}
	limit := func(text string) {
		write("Limits.tla", "---- MODULE Limits ----\nEXTENDS Naturals\nLimit == "+text+"\n====\n")
	}

	await("cannot find module Limits", "Watching")
	limit("2000000000") // This run would not end by itself.
	await("Limits.tla changed")
	time.Sleep(3 * watchInterval)
	limit("3")
	await("violated after 3 steps", "Watching")
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != 12 {
		t.Errorf("got %v, want the exit code of the last run", err)
	}
}

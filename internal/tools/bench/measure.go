package main

import (
	"cmp"
	"context"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// repeatBudget is the time after which a command is not run again.
const repeatBudget = 20 * time.Second

// measurement is one run, from the command line to the printed result.
type measurement struct {
	wall     time.Duration
	peak     int64 // resident bytes
	exitCode int
	timedOut bool
}

func (b bench) median(once func() (measurement, error)) (measurement, error) {
	var all []measurement
	for spent := time.Duration(0); len(all) < max(b.runs, 1) && spent < repeatBudget; {
		m, err := once()
		if err != nil {
			return m, err
		}
		all, spent = append(all, m), spent+m.wall
	}
	slices.SortFunc(all, func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) })
	return all[len(all)/2], nil
}

func (b bench) measure(ctx context.Context, words []string) (measurement, error) {
	limited, cancel := context.WithTimeout(ctx, b.timeout)
	defer cancel()
	command := exec.CommandContext(limited, words[0], words[1:]...)
	// TLC is usually started by a script, so the whole group must be ended.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	start := time.Now()
	if err := command.Run(); command.ProcessState == nil {
		return measurement{}, err
	}
	m := measurement{wall: time.Since(start), exitCode: command.ProcessState.ExitCode(), timedOut: limited.Err() != nil}
	if usage, ok := command.ProcessState.SysUsage().(*syscall.Rusage); ok {
		if m.peak = usage.Maxrss; runtime.GOOS != "darwin" {
			m.peak *= 1024
		}
	}
	return m, ctx.Err()
}

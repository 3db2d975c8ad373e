package memory

import (
	"context"
	"errors"
	"testing"
	"testing/fstest"

	"github.com/fathom/fathom/internal/engine"
)

func TestAContainersLimitComesBeforeTheMachines(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	machine := file("MemTotal: 99999999 kB\nMemAvailable:   8388608 kB\n")
	for name, root := range map[string]fstest.MapFS{
		"version 2, on a parent": {
			"proc/meminfo": machine, "proc/self/cgroup": file("0::/pod/job\n"),
			"sys/fs/cgroup/pod/job/memory.max": file("max\n"), "sys/fs/cgroup/pod/memory.max": file("1000000\n"),
		},
		"version 1, at the root of its namespace": {
			"proc/meminfo": machine, "proc/self/cgroup": file("5:cpu:/x\n4:memory:/docker/abc\n"),
			"sys/fs/cgroup/memory/memory.limit_in_bytes": file("1000000\n"),
		},
	} {
		if got := available(root); got != 1000000 {
			t.Errorf("%s: got %d", name, got)
		}
	}
	if got := available(fstest.MapFS{"proc/meminfo": machine}); got < 8<<30 || got > 9<<30 {
		t.Errorf("without a container: got %d", got)
	}
}

func TestOutgrowingTheLimitEndsTheContext(t *testing.T) {
	if Resident() == 0 {
		t.Skip("this system has no /proc")
	}
	ctx, stop := Limit(t.Context(), held()/2)
	defer stop()
	if <-ctx.Done(); !errors.Is(context.Cause(ctx), engine.ErrMemory) {
		t.Errorf("got %v", context.Cause(ctx))
	}
}

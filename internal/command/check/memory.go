package check

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/fathom/fathom/internal/engine"
)

const memoryInterval = 50 * time.Millisecond

// watchMemory stops a run whose process outgrows the limit. The tables of states keep to their own
// shares of it; this is for the solvers and the encoder, which cannot be asked what they use.
func watchMemory(ctx context.Context, limit int64, stop context.CancelCauseFunc) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(memoryInterval):
		}
		if resident() <= limit {
			continue
		}
		if debug.FreeOSMemory(); resident() > limit {
			stop(engine.ErrMemory)
		}
	}
}

// resident is the size of the process in memory, or 0 on a system without /proc.
func resident() int64 {
	var total, pages int64
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &total, &pages)
	return pages * int64(os.Getpagesize())
}

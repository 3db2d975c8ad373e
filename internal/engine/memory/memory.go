// Package memory says how much memory the process may use, and holds it to that.
package memory

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/fathom/fathom/internal/engine"
)

// withoutProc stands for the machine's memory on a system that has no /proc to tell it.
const withoutProc = 4 << 30

// Available is what the machine and the container have left for this process, less a margin for the others.
func Available() int64 { return available(os.DirFS("/")) / 8 * 7 }

func available(root fs.FS) int64 {
	free := int64(withoutProc)
	if kilobytes, ok := number(root, "proc/meminfo", `MemAvailable:\s*(\d+)`); ok {
		free = kilobytes<<10 + Resident()
	}
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		switch {
		case len(fields) < 3:
		case fields[1] == "":
			free = min(free, groupLimit(root, "sys/fs/cgroup", fields[2], "memory.max"))
		case fields[1] == "memory":
			free = min(free, groupLimit(root, "sys/fs/cgroup/memory", fields[2], "memory.limit_in_bytes"))
		}
	}
	return free
}

// groupLimit is the least limit of a control group and of those above it.
func groupLimit(root fs.FS, mount, group, file string) int64 {
	limit, ok := number(root, path.Join(mount, group, file), `^(\d+)`)
	if !ok {
		limit = math.MaxInt64
	}
	if above := path.Dir(group); above != group {
		return min(limit, groupLimit(root, mount, above, file))
	}
	return limit
}

func number(root fs.FS, file, pattern string) (int64, bool) {
	text, _ := fs.ReadFile(root, file)
	found := regexp.MustCompile(pattern).FindSubmatch(text)
	if found == nil {
		return 0, false
	}
	n, err := strconv.ParseInt(string(found[1]), 10, 64)
	return n, err == nil
}

// Resident is the size of the process in memory, or 0 on a system without /proc.
func Resident() int64 {
	resident, _ := measure()
	return resident
}

// held leaves out the pages of mapped files, such as spilled states, which the system can take back.
func held() int64 {
	resident, mapped := measure()
	return resident - mapped
}

func measure() (resident, mapped int64) {
	var total int64
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &total, &resident, &mapped)
	return resident * int64(os.Getpagesize()), mapped * int64(os.Getpagesize())
}

// fastestGrowth, in bytes a second, is above what a few cores can fill. The process is measured
// before it could have used up what is left at that rate.
const fastestGrowth = 8 << 30

// Limit returns a context that ends with engine.ErrMemory when the process outgrows the limit. The
// tables of states keep to their own shares of it; this is for all that cannot be asked what it uses.
func Limit(parent context.Context, limit int64) (context.Context, context.CancelFunc) {
	ctx, stop := context.WithCancelCause(parent)
	// The collector works harder near its own limit, which leaves room for what is not on its heap.
	before := debug.SetMemoryLimit(limit / 4 * 3)
	go func() {
		for left := limit - held(); left >= 0; left = limit - held() {
			select {
			case <-ctx.Done():
				return
			case <-time.After(min(max(time.Duration(float64(left)/fastestGrowth*float64(time.Second)), 2*time.Millisecond), time.Second)):
			}
		}
		stop(engine.ErrMemory)
	}()
	return ctx, func() {
		stop(nil)
		debug.SetMemoryLimit(before)
	}
}

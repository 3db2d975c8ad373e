package report

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/fathom/fathom/internal/result/narrate"
)

const (
	redrawInterval = 200 * time.Millisecond
	firstLogLine   = 5 * time.Second
	lastLogSpacing = time.Minute
	eraseLine      = "\r\x1b[K"
)

// Progress keeps one live line on a terminal, or adds ever sparser lines to a log.
// A quick run shows nothing.
type Progress struct {
	mutex  sync.Mutex
	status string
	stop   chan struct{}
	done   sync.WaitGroup
}

// StartProgress shows the status until Stop is called.
func StartProgress(out io.Writer, status string) *Progress {
	p := &Progress{status: status, stop: make(chan struct{})}
	p.done.Go(func() {
		if terminalWidth(out) > 0 {
			p.redraw(out)
		} else {
			p.log(out)
		}
	})
	return p
}

// Set replaces the status. It is safe for concurrent use.
func (p *Progress) Set(status string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.status = status
}

// Stop erases the live line.
func (p *Progress) Stop() {
	close(p.stop)
	p.done.Wait()
}

func (p *Progress) redraw(out io.Writer) {
	for start := time.Now(); p.wait(redrawInterval); {
		line := []rune(p.line(start))
		for columns := terminalWidth(out); len(line) > 0 && Cells(string(line)) >= columns; {
			line = line[:len(line)-1]
		}
		fmt.Fprint(out, eraseLine, string(line))
	}
	fmt.Fprint(out, eraseLine)
}

func (p *Progress) log(out io.Writer) {
	start := time.Now()
	for pause := firstLogLine; p.wait(pause); pause = min(2*pause, lastLogSpacing) {
		fmt.Fprintln(out, p.line(start))
	}
}

func (p *Progress) wait(pause time.Duration) bool {
	select {
	case <-p.stop:
		return false
	case <-time.After(pause):
		return true
	}
}

func (p *Progress) line(start time.Time) string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return fmt.Sprintf("[%s] %s", narrate.Duration(time.Since(start)), Printable(p.status))
}

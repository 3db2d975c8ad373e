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
	mutex         sync.Mutex
	status        string
	announcements []func(*Printer)
	stop          chan struct{}
	done          sync.WaitGroup
}

// StartProgress shows the status until Stop is called.
func StartProgress(out io.Writer, status string) *Progress {
	p := &Progress{status: status, stop: make(chan struct{})}
	p.done.Go(func() { p.show(out) })
	return p
}

// Announce has something printed above the status, unless the run ends first. It is safe for concurrent use.
func (p *Progress) Announce(announcement func(*Printer)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.announcements = append(p.announcements, announcement)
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

func (p *Progress) show(out io.Writer) {
	start, erase := time.Now(), ""
	if terminalWidth(out) > 0 {
		erase = eraseLine
	}
	for due, spacing := firstLogLine, firstLogLine; p.wait(redrawInterval); {
		fmt.Fprint(out, erase)
		p.announce(out)
		if erase != "" {
			line := []rune(p.line(start))
			for columns := terminalWidth(out); len(line) > 0 && Cells(string(line)) >= columns; {
				line = line[:len(line)-1]
			}
			fmt.Fprint(out, string(line))
		} else if time.Since(start) >= due {
			fmt.Fprintln(out, p.line(start))
			spacing = min(2*spacing, lastLogSpacing)
			due += spacing
		}
	}
	fmt.Fprint(out, erase)
}

func (p *Progress) announce(out io.Writer) {
	p.mutex.Lock()
	announcements := p.announcements
	p.announcements = nil
	p.mutex.Unlock()
	for _, announcement := range announcements {
		announcement(NewPrinter(out))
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

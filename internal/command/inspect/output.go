// Package inspect gives a result what TLC's users debug with: the lines of Print, and a trace under its ALIAS.
package inspect

import (
	"fmt"
	"sync"
)

// DefaultLimit is the number of printed lines that are shown of a search, and again of each trace.
const DefaultLimit = 1000

// Output passes printed lines on, up to a limit. It is safe for concurrent use.
type Output struct {
	Write func(line string)
	Limit int

	mutex sync.Mutex
	lines int
}

// Print takes one line.
func (o *Output) Print(line string) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	switch o.lines++; {
	case o.lines <= o.Limit:
		o.Write(line)
	case o.lines == o.Limit+1 && o.Limit > 0:
		o.Write(fmt.Sprintf("(Only the first %d printed lines are shown; --max-prints sets that number.)", o.Limit))
	}
}

// section returns an output with a limit of its own, which writes a title before its first line.
func (o *Output) section(title string) *Output {
	announce := sync.OnceFunc(func() { o.Write(title) })
	return &Output{Limit: o.Limit, Write: func(line string) {
		announce()
		o.Write("  " + line)
	}}
}

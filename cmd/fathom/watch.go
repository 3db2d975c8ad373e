package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/tla/source"
)

// watchInterval is how often the files are looked at. Unlike notifications, that works on mounted folders too.
const watchInterval = 100 * time.Millisecond

// errSuperseded ends a run whose files have changed, which makes its result stale.
var errSuperseded = errors.New("a file has changed")

func (c *modelCommand) watchFlag() {
	c.Flags().BoolVar(&c.watch, "watch", false, "run again whenever a file that the run read changes")
}

func (c *modelCommand) repeatOnChange(work func() error) error {
	for session := c.Context(); session.Err() == nil; {
		if err := c.runUntilChange(session, work); err != nil {
			return err
		}
	}
	return nil
}

func (c *modelCommand) runUntilChange(session context.Context, work func() error) error {
	files := &source.Files{}
	ctx, cancel := context.WithCancelCause(session)
	defer cancel(nil)
	changed := make(chan string, 1)
	go func() {
		changed <- awaitChange(ctx, files)
		cancel(errSuperseded)
	}()
	c.job.Request.Files = files
	c.SetContext(ctx)
	if err := work(); err != nil {
		return err
	}
	if ctx.Err() == nil {
		fmt.Fprintln(c.ErrOrStderr(), "\nWatching for changes. Ctrl-C ends.")
	}
	if path := <-changed; path != "" {
		fmt.Fprintf(c.ErrOrStderr(), "\n---- %s changed at %s ----\n\n", report.Printable(path), time.Now().Format(time.TimeOnly))
	}
	return nil
}

// awaitChange returns the path of a changed file, or nothing if the context ends first.
func awaitChange(ctx context.Context, files *source.Files) string {
	for {
		path, changed := files.Changed()
		// The wait also lets an editor finish writing.
		select {
		case <-ctx.Done():
			return ""
		case <-time.After(watchInterval):
		}
		if changed {
			return path
		}
	}
}

func (c *modelCommand) superseded() bool { return errors.Is(context.Cause(c.Context()), errSuperseded) }

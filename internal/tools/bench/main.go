// Bench runs fathom and TLC in turn on the same models, and prints wall time, peak memory and
// their ratios as a Markdown table. `make bench` calls it.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

type bench struct {
	fathom, models string
	tlc            []string
	runs           int
	timeout        time.Duration
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	var b bench
	flag.StringVar(&b.fathom, "fathom", "bin/fathom", "the binary")
	flag.StringVar(&b.models, "models", "specs", "the folder of the models")
	flag.IntVar(&b.runs, "runs", 3, "take the median of this many runs, where a run is short")
	flag.DurationVar(&b.timeout, "timeout", 10*time.Minute, "the limit for one run")
	tlc := flag.String("tlc", "", "the command that runs TLC; without it, only fathom is measured")
	list := flag.String("jobs", "", "a file that lists the jobs (default: prove every model in the folder)")
	only := flag.String("only", "", "run only the jobs whose name matches this regular expression")
	flag.Parse()
	b.tlc = strings.Fields(*tlc)

	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	jobs, err := findJobs(b.models, *list)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return b.compare(ctx, os.Stdout, jobs, wanted)
}

func (b bench) compare(ctx context.Context, out io.Writer, jobs []job, wanted *regexp.Regexp) error {
	t := newTable(out, len(b.tlc) > 0)
	byTLC := map[string]*measurement{}
	for _, j := range jobs {
		if !wanted.MatchString(j.Name) {
			continue
		}
		ours, err := b.median(func() (measurement, error) { return b.measure(ctx, j.fathomCommand(b.fathom, b.models)) })
		if err != nil {
			return err
		}
		if len(b.tlc) > 0 && j.Baseline == "" {
			theirs, err := b.median(func() (measurement, error) { return b.measureTLC(ctx, j) })
			if err != nil {
				return err
			}
			byTLC[j.Name] = &theirs
		}
		t.row(j, ours, byTLC[cmp.Or(j.Baseline, j.Name)])
	}
	t.close()
	return nil
}

// measureTLC works on a copy, because TLC writes beside the spec.
func (b bench) measureTLC(ctx context.Context, j job) (measurement, error) {
	scratch, err := os.MkdirTemp("", "fathom-bench")
	if err != nil {
		return measurement{}, err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // The system clears its temporary folder in the end.
	folder := filepath.Dir(j.Spec)
	if err := os.CopyFS(filepath.Join(scratch, folder), os.DirFS(filepath.Join(b.models, folder))); err != nil {
		return measurement{}, err
	}
	return b.measure(ctx, j.tlcCommand(b.tlc, scratch))
}

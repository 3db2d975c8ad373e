package main

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// parsed is a flag whose value is checked as it is read.
type parsed struct {
	form, text string
	read       func(string) error
}

func (p *parsed) String() string { return p.text }
func (p *parsed) Type() string   { return p.form }

func (p *parsed) Set(text string) error {
	p.text = text
	return p.read(text)
}

func countFlag(c *cobra.Command, target *int, name string, least int, usage string) {
	flag := &parsed{form: "N", read: func(text string) (err error) {
		if *target, err = strconv.Atoi(text); err != nil || *target < least || *target >= math.MaxInt32 {
			return errors.New("write a whole number from " + strconv.Itoa(least))
		}
		return nil
	}}
	if *target > 0 {
		flag.text = strconv.Itoa(*target)
	}
	c.Flags().Var(flag, name, usage)
}

func choiceFlag(c *cobra.Command, target *string, name string, choices []string, usage string) {
	list := strings.Join(choices, ", ")
	c.Flags().Var(&parsed{form: "NAME", text: *target, read: func(text string) error {
		if *target = text; !slices.Contains(choices, text) {
			return errors.New("write one of " + list)
		}
		return nil
	}}, name, usage+": "+list)
	must(c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// choicesFlag can be repeated, and takes several choices with commas between them.
func choicesFlag(c *cobra.Command, target *[]string, name string, choices []string, usage string) {
	c.Flags().Var(&parsed{form: "NAME", read: func(text string) error {
		for choice := range strings.SplitSeq(text, ",") {
			if *target = append(*target, choice); !slices.Contains(choices, choice) {
				return errors.New("write one of " + strings.Join(choices, ", "))
			}
		}
		return nil
	}}, name, usage)
	must(c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

func timeoutFlag(c *cobra.Command, target *time.Duration, usage string) {
	c.Flags().Var(&parsed{form: "DURATION", read: func(text string) (err error) {
		if *target, err = time.ParseDuration(text); err != nil || *target <= 0 {
			return errors.New("write a time with its unit, such as 90s, 5m or 1h30m")
		}
		return nil
	}}, "timeout", usage)
}

func memoryFlag(c *cobra.Command, target *int64) {
	c.Flags().Var(&parsed{form: "SIZE", read: func(text string) (err error) {
		*target, err = parseSize(text)
		return err
	}}, "max-memory", "stop when the process needs more than this, such as 512M or 8G")
}

// parseSize counts in powers of 1024, as Java's -Xmx does.
func parseSize(text string) (int64, error) {
	parts := regexp.MustCompile(`^([0-9.]+) ?([KMGT])I?B?$`).FindStringSubmatch(strings.ToUpper(text))
	if parts != nil {
		number, err := strconv.ParseFloat(parts[1], 64)
		size := math.Ldexp(number, 10*(1+strings.Index("KMGT", parts[2])))
		if err == nil && size >= 1 && size < math.MaxInt64 {
			return int64(size), nil
		}
	}
	return 0, errors.New("write a size with its unit, such as 512M or 8G")
}

// fileFlag completes to files with the extension, or to folders if that is empty.
func fileFlag(c *cobra.Command, target *string, name, extension, usage string) {
	c.Flags().StringVar(target, name, "", usage)
	if extension == "" {
		must(c.MarkFlagDirname(name))
	} else {
		must(c.MarkFlagFilename(name, extension))
	}
}

// must is for errors that only a mistake in this package can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

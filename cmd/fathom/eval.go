package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fathom/fathom/internal/command/calculate"
	"github.com/fathom/fathom/internal/report"
	"github.com/fathom/fathom/internal/result"
	"github.com/fathom/fathom/internal/result/narrate"
)

func (a *app) eval() *cobra.Command {
	c := &modelCommand{app: a, Command: &cobra.Command{
		Use:   "eval [EXPR]",
		Short: "Print the value of a constant expression",
		Long: `Print the value of a constant expression. Without one, read expressions and definitions line by line.
The standard modules are in scope or, with --spec, all that the spec defines.`,
		Example: `  fathom eval 'Cardinality(SUBSET (1..5))'
  fathom eval --spec Paxos.tla 'UNION Quorum'
  fathom eval`,
		DisableFlagParsing: true,
	}}
	fileFlag(c.Command, &c.job.Request.Spec, "spec", "tla", "evaluate in the module `FILE`")
	c.configFlags("take the spec's constants from the config `FILE` (default: SPEC.cfg beside the spec)")
	libFlag(c.Command, &c.job.Request.Libs)
	timeoutFlag(c.Command, &c.job.Timeout, "stop an evaluation after this long, such as 90s or 5m")
	memoryFlag(c.Command, &c.job.MaxMemory)
	c.printFlag()
	c.RunE = func(_ *cobra.Command, words []string) error {
		args, err := c.parseWithNegatives(words)
		session := &calculate.Session{Job: c.job}
		switch {
		case err != nil:
			return err
		case c.Flags().Changed("help"):
			return c.Help()
		case len(args) > 1:
			return errors.New("give one expression, in quotes")
		case len(args) == 1:
			return c.calculate(c.Context(), session, args[0])
		case term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd())):
			return c.repl(session)
		}
		input := bufio.NewScanner(c.InOrStdin())
		input.Buffer(nil, maxInputLine)
		return eachLine(c.Context(), func() (string, error) {
			if input.Scan() {
				return input.Text(), nil
			}
			return "", cmp.Or(input.Err(), io.EOF)
		}, func(line string) error { return c.calculate(c.Context(), session, line) })
	}
	return c.Command
}

// parseWithNegatives parses the flags, but leaves an expression such as -7 \div 2 an argument.
func (c *modelCommand) parseWithNegatives(words []string) ([]string, error) {
	for i, word := range words {
		if strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && word != "-h" {
			words[i] = " " + word
		}
	}
	err := c.Flags().Parse(words)
	return c.Flags().Args(), err
}

const maxInputLine = 16 << 20

// calculate leaves the exit code of the first line that fails.
func (c *modelCommand) calculate(ctx context.Context, session *calculate.Session, line string) error {
	session.Print = c.printed().Print
	v, r := session.Enter(ctx, line)
	c.app.exitCode = cmp.Or(c.app.exitCode, r.ExitCode(false))
	out, remarks := report.NewPrinter(c.OutOrStdout()), report.NewPrinter(c.ErrOrStderr())
	if v != nil {
		out.Line(0, report.Plain.Of(v.String()))
	}
	if remarks.Remarks(&result.Result{Diagnostics: r.Diagnostics}); r.Stopped != "" {
		remarks.Line(0, report.Notice.Of("Stopped by "+r.Stopped+", after "+narrate.Duration(r.Elapsed)+"."))
	}
	return out.Err()
}

// repl reads from a terminal, with history. Ctrl-C ends an evaluation; at the prompt it ends the program.
func (c *modelCommand) repl(session *calculate.Session) error {
	ctx, stop := signal.NotifyContext(context.WithoutCancel(c.Context()), syscall.SIGTERM)
	defer stop()
	input := int(os.Stdin.Fd())
	cooked, err := term.GetState(input)
	if err != nil {
		return err
	}
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stdout}, "> ")
	err = eachLine(ctx, func() (string, error) {
		if width, height, err := term.GetSize(input); err == nil && width > 0 {
			_ = terminal.SetSize(width, height) // It fails only if it cannot write, as ReadLine then does.
		}
		if _, err := term.MakeRaw(input); err != nil {
			return "", err
		}
		line, err := terminal.ReadLine()
		return line, errors.Join(err, term.Restore(input, cooked))
	}, func(line string) error {
		evaluation, stop := signal.NotifyContext(ctx, os.Interrupt)
		defer stop()
		return c.calculate(evaluation, session, line)
	})
	c.app.exitCode = result.ExitOK
	return errors.Join(err, term.Restore(input, cooked))
}

// eachLine ends with the input, or with the context even while it waits for a line.
func eachLine(ctx context.Context, read func() (string, error), take func(line string) error) error {
	for ctx.Err() == nil {
		var line string
		done := make(chan error, 1)
		go func() {
			var err error
			line, err = read()
			done <- err
		}()
		select {
		case <-ctx.Done():
		case err := <-done:
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			}
			if err := take(line); err != nil {
				return err
			}
		}
	}
	return nil
}

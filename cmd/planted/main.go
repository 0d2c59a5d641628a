// Planted explores when hidden clusters can be recovered from a graph whose node
// pairs carry labels. Run it with no arguments for the explorer, or see
// "planted --help" for the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/planted-explorer/planted/sample"
)

const (
	exitFailure     = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	go whenReaderLeaves(os.Stdout, stop)
	os.Exit(execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// execute runs one command line and returns its exit status.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := false
	markStart(root, &started)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	fmt.Fprintln(stderr, "planted:", sample.Printable(err.Error()))
	if !started || errors.As(err, &inputError{}) {
		return exitBadInput
	}
	return exitFailure
}

// inputError is the user's to mend: a bad flag or file.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// badInput marks err, unless it is nil, as one that exits with status 2.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

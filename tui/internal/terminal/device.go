package terminal

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// Device is what a Terminal reads and writes: the process's own, or a visitor's, which is raw already.
type Device struct {
	In      io.Reader
	Out     io.Writer
	Getenv  func(name string) string
	Size    func() (width, height int) // zeros if it is not known
	Resized <-chan struct{}

	console *console // nil for a visitor's
}

// console is the process's own terminal. Only that has modes, signals and job control.
type console struct {
	in    *os.File
	found *term.State // the modes before the first take
}

// Local returns the process's own terminal.
func Local(in, out *os.File) Device {
	size := func() (width, height int) {
		width, height, _ = term.GetSize(int(out.Fd())) // a failure gives zeros
		return width, height
	}
	return Device{In: in, Out: out, Getenv: os.Getenv, Size: size, console: &console{in: in}}
}

// distant reports whether there is a network between the program and the screen.
func (d Device) distant() bool { return d.console == nil || d.Getenv("SSH_CONNECTION") != "" }

// canAsk reports whether an answer from the terminal can be told from typing.
func (d Device) canAsk() bool { return d.console == nil || consoleCanAsk }

// take makes the device raw, and follows its size until release is called.
func (t *Terminal) take(ctx context.Context) (release func(), err error) {
	c := t.config.console
	if c == nil {
		ctx, release := context.WithCancel(ctx)
		go t.followResizes(ctx)
		return release, nil
	}
	if err := c.awaitForeground(ctx); err != nil {
		return nil, err
	}
	state, err := term.MakeRaw(int(c.in.Fd()))
	if err != nil {
		return nil, fmt.Errorf("the explorer needs a terminal to read keys from: %w", err)
	}
	c.found = cmp.Or(c.found, state)
	return t.prepare(), nil
}

func (t *Terminal) followResizes(ctx context.Context) {
	defer t.guard()
	for {
		select {
		case <-t.config.Resized:
			t.Repaint()
		case <-ctx.Done():
			return
		}
	}
}

// restore puts back the modes that take found.
func (c *console) restore() {
	if c != nil && c.inForeground() { // or else the modes are the shell's
		_ = term.Restore(int(c.in.Fd()), c.found) // it fails once the terminal has hung up, and then nothing is left to mend
	}
}

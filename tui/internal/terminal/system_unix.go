//go:build unix

package terminal

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const keyboard = "/dev/tty"

const (
	consoleCanAsk = true
	canSuspend    = true
	// altIsEscape says that a key with Alt cannot be told from that key just after Escape.
	altIsEscape = true
)

// prepare follows the window's size and job control until release is called.
func (t *Terminal) prepare() (release func()) {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGWINCH, syscall.SIGTSTP, syscall.SIGCONT)
	go func() {
		for s := range signals {
			switch s {
			case syscall.SIGTSTP:
				t.config.Paused(Signalled)
			case syscall.SIGCONT:
				t.config.Paused(Continued)
			default:
				t.Repaint()
			}
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
		uncatchStop()
	}
}

// inForeground reports whether the process may use the terminal without being stopped for it.
func (c *console) inForeground() bool {
	owner, err := unix.IoctlGetInt(int(c.in.Fd()), unix.TIOCGPGRP)
	group, _ := unix.Getpgid(0) // a process can always see its own
	return err != nil || owner == group
}

// settle is how long a signal may take to have its effect.
const settle = 250 * time.Millisecond

// awaitForeground keeps a background job stopped, as the kernel would. But a
// shell's kill continues the job so that it can end, and it gets the time to do so.
func (c *console) awaitForeground(ctx context.Context) error {
	for ctx.Err() == nil && !c.inForeground() {
		select {
		case <-ctx.Done():
		case <-time.After(settle):
			if !c.inForeground() {
				stop(os.Getpid(), syscall.SIGTTOU)
			}
		}
	}
	return ctx.Err()
}

func suspend(why Pause) {
	switch why {
	case Keyed:
		stop(0, stopSignal) // the whole job, as the terminal would
	case Signalled:
		stop(os.Getpid(), stopSignal)
	}
}

// stop returns when the process is continued. With no shell to continue it,
// as under ssh -t host planted, the kernel drops the signal, hence the timeout.
func stop(pid int, s syscall.Signal) {
	ctx, cancel := context.WithTimeout(context.Background(), settle)
	defer cancel()
	ctx, release := signal.NotifyContext(ctx, syscall.SIGCONT)
	defer release()
	if syscall.Kill(pid, s) == nil {
		<-ctx.Done()
	}
}

//go:build unix

package terminal

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Keyboard is the file to read keys from when standard input is not the terminal.
const Keyboard = "/dev/tty"

const canAsk = true

// prepare follows the window's size until release is called.
func (t *Terminal) prepare() (release func()) {
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	go func() {
		for range resized {
			t.Repaint()
		}
	}()
	return func() {
		signal.Stop(resized)
		close(resized)
	}
}

// suspend returns when the process is continued. With no shell to continue it,
// as under ssh -t host planted, the kernel drops the signal, hence the timeout.
func suspend() {
	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGCONT)
	defer stop()
	if syscall.Kill(0, syscall.SIGTSTP) == nil {
		<-ctx.Done()
	}
}

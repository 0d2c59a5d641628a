package terminal

import (
	"context"
	"os"
	"time"

	"github.com/muesli/termenv"
)

const keyboard = "CONIN$"

const (
	// Bubble Tea reads a Windows console as events, resizes among them, and would take an answer for typing.
	consoleCanAsk = false
	canSuspend    = false
	altIsEscape   = false
)

// prepare has the console obey escape sequences until release is called.
func (t *Terminal) prepare() (release func()) {
	restore, _ := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(t.config.Out))
	ctx, cancel := context.WithCancel(context.Background())
	if t.config.console.in != os.Stdin { // Bubble Tea reads events from standard input only
		go t.followSize(ctx)
	}
	return func() {
		cancel()
		_ = restore()
	}
}

func (t *Terminal) followSize(ctx context.Context) {
	size := func() [2]int {
		width, height := t.config.Size()
		return [2]int{width, height}
	}
	for last := size(); ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
		if now := size(); now != last {
			last = now
			t.Repaint()
		}
	}
}

func (c *console) inForeground() bool { return true }

func (c *console) awaitForeground(ctx context.Context) error { return ctx.Err() }

func suspend(Pause) {}

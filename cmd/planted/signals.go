package main

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	// grace is how long interrupted work has to stop by itself. Some cannot, such as a read that waits for a pipe.
	grace = 200 * time.Millisecond
	// screenGrace is the longer time that a screen may need to give back a slow terminal.
	screenGrace = 3 * time.Second
)

var screenOpened atomic.Bool

// untilInterrupted returns a context that ends on a signal, or when the output's reader
// leaves. It then soon calls exit, whatever is under way and however many signals follow.
func untilInterrupted(exit func(status int)) (context.Context, context.CancelFunc) {
	ctx, interrupt := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) { // Notify would undo nohup
			signal.Notify(signals, s)
		}
	}
	if signal.Ignored(syscall.SIGHUP) {
		signal.Ignore(syscall.SIGPIPE) // the work is to outlive the link that its progress goes to
	} else {
		go whenReaderLeaves(os.Stdout, interrupt)
	}
	go func() {
		select {
		case <-signals:
			interrupt()
		case <-ctx.Done():
		}
		time.Sleep(grace)
		if screenOpened.Load() {
			time.Sleep(screenGrace)
		}
		exit(exitInterrupted)
	}()
	return ctx, interrupt
}

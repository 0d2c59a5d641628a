//go:build unix

package main

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// whenReaderLeaves calls stop once nobody can read out any more. A dropped SSH
// link with no terminal sends no signal, and would otherwise leave a solve running.
func whenReaderLeaves(out *os.File, stop func()) {
	if info, err := out.Stat(); err != nil || info.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 {
		return
	}
	// macOS watches a file only for the events that are asked for. Room to write is nearly always there, hence the pause.
	watch := []unix.PollFd{{Fd: int32(out.Fd()), Events: unix.POLLOUT}}
	for watch[0].Revents&(unix.POLLERR|unix.POLLHUP) == 0 {
		time.Sleep(100 * time.Millisecond)
		_, _ = unix.Poll(watch, -1) // after a failure it is asked again
	}
	stop()
}

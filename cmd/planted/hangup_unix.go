//go:build unix

package main

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// whenReaderLeaves calls stop once nobody can read out any more. A dropped SSH
// link with no terminal sends no signal, and would otherwise leave a solve running.
func whenReaderLeaves(out *os.File, stop func()) {
	if info, err := out.Stat(); err != nil || info.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 {
		return
	}
	watch := []unix.PollFd{{Fd: int32(out.Fd())}}
	for {
		if _, err := unix.Poll(watch, -1); !errors.Is(err, unix.EINTR) {
			break
		}
	}
	if watch[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0 {
		stop()
	}
}

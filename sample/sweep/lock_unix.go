//go:build unix && !aix

package sweep

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// lock claims the file until it is closed or the process ends, and reports
// false if another has it. A file system that has no locks refuses nobody.
func lock(file *os.File) bool {
	return !errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}

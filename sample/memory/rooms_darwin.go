package memory

import "golang.org/x/sys/unix"

// rooms gives all that is installed, since macOS compresses and swaps to make room.
func rooms(idle) []room {
	installed, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return nil
	}
	return []room{{int64(installed), "the machine"}}
}

//go:build cgo

package early

import (
	"os"
	"syscall"
)

// spareAddresses starts the program afresh if ulimit -v is set. A build with cgo links the C
// library, which reserves a 64 MB arena and an 8 MB stack for each thread, until no addresses
// are left for Go. It reads how much to take only as the process starts.
func spareAddresses() {
	var addresses, stack syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &addresses) != nil || addresses.Cur == ^uint64(0) {
		return
	}
	program, err := os.Executable()
	if _, told := os.LookupEnv("MALLOC_ARENA_MAX"); told || err != nil {
		return
	}
	// If any of this fails, the program carries on with less room.
	if syscall.Getrlimit(syscall.RLIMIT_STACK, &stack) == nil {
		stack.Cur = min(stack.Cur, 1<<20) // goroutines have stacks of their own
		_ = syscall.Setrlimit(syscall.RLIMIT_STACK, &stack)
	}
	_ = syscall.Exec(program, os.Args, append(os.Environ(), "MALLOC_ARENA_MAX=1"))
}

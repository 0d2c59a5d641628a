//go:build cgo

package main

import (
	"math"
	"os"
	"syscall"
)

// spareAddresses starts the program afresh if ulimit -v is set. A build with cgo links the
// C library, which reserves 64 MB of addresses for each thread until none are left for Go.
// It can be told not to only through the environment that the process starts with.
func spareAddresses() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur == math.MaxUint64 {
		return
	}
	_, told := os.LookupEnv("MALLOC_ARENA_MAX")
	if program, err := os.Executable(); err == nil && !told {
		_ = syscall.Exec(program, os.Args, append(os.Environ(), "MALLOC_ARENA_MAX=1")) // if it fails, carry on with less room
	}
}

//go:build unix && !linux

package terminal

import "syscall"

// Go keeps its handler for SIGTSTP even after signal.Reset, and here it has no
// way to call sigaction. SIGTTIN has the same default action.
const stopSignal = syscall.SIGTTIN

func uncatchStop() {}

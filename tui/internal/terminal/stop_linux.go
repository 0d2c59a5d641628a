package terminal

import (
	"os/signal"
	"syscall"
	"unsafe"
)

const stopSignal = syscall.SIGTSTP

// uncatchStop lets SIGTSTP stop the process again. Go keeps its handler even after signal.Reset.
func uncatchStop() {
	signal.Ignore(syscall.SIGTSTP) // so that the next Notify installs the handler anew
	var byDefault [4]uint64        // a struct sigaction of zeros
	const maskSize = 8
	_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGTSTP), uintptr(unsafe.Pointer(&byDefault)), 0, maskSize, 0, 0)
}

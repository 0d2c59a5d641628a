// Package early does what cannot wait for main. It spares addresses under ulimit -v
// before other packages start threads, and it stops Bubble Tea from asking the
// terminal for its background, which costs five seconds where no answer comes.
//
// Bubble Tea asks in its init function, unless TERM is "dumb". Go initialises
// the first package, in order of import path, whose imports are ready. This one
// needs only os and syscall, so it runs while Bubble Tea still waits for os/signal.
// Import nothing else here, and import this only from main: any package that
// starts between the two sees the false TERM.
package early

import "os"

var name, named = os.LookupEnv("TERM")

func init() {
	spareAddresses()
	_ = os.Setenv("TERM", "dumb")
}

// Restore puts TERM back. Call it first in main.
func Restore() {
	if named {
		_ = os.Setenv("TERM", name)
	} else {
		_ = os.Unsetenv("TERM")
	}
}

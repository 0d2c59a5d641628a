package terminal

import "github.com/muesli/termenv"

// Keyboard is the file to read keys from when standard input is not the terminal.
const Keyboard = "CONIN$"

// Bubble Tea reads a Windows console as events, resizes among them, and would take an answer for typing.
const canAsk = false

// prepare has the console obey escape sequences until release is called.
func (t *Terminal) prepare() (release func()) {
	restore, _ := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(t.config.Out))
	return func() { _ = restore() }
}

func suspend() {}

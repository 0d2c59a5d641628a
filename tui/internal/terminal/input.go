package terminal

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// input is the terminal's input with its answers taken out and split escape
// sequences joined.
type input struct {
	terminal *Terminal
	held     []byte    // the start of a sequence
	escaped  time.Time // when a read last ended in a lone escape
	pasted   int       // bytes of a paste that has yet to end
}

// consoleInput is still a file, so that Bubble Tea can cancel a read.
type consoleInput struct {
	*os.File
	filtered *input
}

func (in consoleInput) Read(p []byte) (int, error) {
	if !in.filtered.terminal.config.console.inForeground() { // the keys are the shell's, and to read them would stop the process
		time.Sleep(20 * time.Millisecond)
		return 0, nil
	}
	return in.filtered.Read(p)
}

var (
	backgroundAnswer = regexp.MustCompile("\x1b]11;([^\a\x1b]*)(\a|\x1b\\\\)")
	unfinished       = regexp.MustCompile("\x1b(\\[[0-9;<]{0,24}|](1|11|11;[^\a\x1b]{0,32}\x1b?)?)$")
)

// splitGap is how soon after an escape a "[" is the rest of a sequence rather than a key.
const splitGap = 250 * time.Millisecond

func (in *input) Read(p []byte) (n int, err error) {
	err = io.EOF // unless the read returns
	defer in.terminal.guard()
	// Bubble Tea takes a full buffer to mean that more is coming, and waits for it.
	read, failure := in.terminal.config.In.Read(p[:len(p)-len(in.held)-2])
	if failure != nil {
		in.terminal.config.Lost()
	}
	data := in.filter(p[:read], time.Now())
	if in.terminal.config.console == nil && in.countPaste(data) > longestPaste {
		in.terminal.config.Failed(fmt.Errorf("a paste may be at most %d kB", longestPaste/1000))
		return 0, io.EOF
	}
	return copy(p, data), failure
}

// longestPaste bounds what a visitor can make Bubble Tea hold, as it holds a paste until its end.
const longestPaste = 8000

func (in *input) countPaste(data []byte) int {
	start := bytes.LastIndex(data, []byte(ansi.BracketedPasteStart))
	end := bytes.LastIndex(data, []byte(ansi.BracketedPasteEnd))
	if end >= 0 {
		in.pasted = 0
	}
	if in.pasted > 0 || start > end {
		in.pasted += len(data)
	}
	return in.pasted
}

func (in *input) filter(read []byte, now time.Time) []byte {
	if now.Sub(in.escaped) < splitGap && len(read) > 0 && (read[0] == '[' || read[0] == ']') {
		in.held = []byte{ansi.ESC}
	}
	data := append(in.held, read...)
	in.held, in.escaped = nil, time.Time{}
	if at := unfinished.FindIndex(data); at != nil {
		data, in.held = data[:at[0]], bytes.Clone(data[at[0]:])
	}
	if bytes.HasSuffix(data, []byte{ansi.ESC}) {
		in.escaped = now
	}
	if match := backgroundAnswer.FindSubmatch(data); match != nil {
		in.terminal.setBackground(string(match[1]))
	}
	for range bytes.Count(data, []byte(answer)) {
		select {
		case in.terminal.answers <- struct{}{}:
		default:
		}
	}
	return bytes.ReplaceAll(backgroundAnswer.ReplaceAll(data, nil), []byte(answer), nil)
}

func (t *Terminal) setBackground(name string) {
	colour := ansi.XParseColor(name)
	if colour == nil {
		return
	}
	r, g, b, _ := colour.RGBA()
	if light := 299*r+587*g+114*b > 1000*0x8000; t.light.Swap(light) != light {
		t.Repaint()
	}
}

// Package terminal owns the screen, in place of Bubble Tea's renderer. That one
// resends a whole line for one changed cell, wakes sixty times a second, and
// queues every frame on a slow link. This one sends changed cells only, text
// before pictures, and no faster than the far end takes them.
package terminal

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/terminal/early"
)

func init() { early.Restore() }

// Config describes a terminal.
type Config struct {
	In, Out       *os.File
	Theme         draw.Theme
	AskBackground bool // let the terminal's answer, if it gives one, set Theme.Light
	Mouse         bool
	// Changed is called, from any goroutine, when the size or the theme has changed.
	Changed func(tea.WindowSizeMsg)
	// Lost is called when the input ends.
	Lost func()
}

// Terminal is a terminal in raw mode, on its alternate screen.
type Terminal struct {
	config  Config
	light   atomic.Bool
	answers chan struct{}
	leave   func() // it acts once, however often and wherever it is called

	mu    sync.Mutex
	next  draw.Canvas // the latest frame
	extra string      // what to send before it
	stale bool        // the screen may not show what was last sent
	wake  chan struct{}
}

// New returns a Terminal that has not been entered yet.
func New(config Config) *Terminal {
	t := &Terminal{config: config, answers: make(chan struct{}, 1024), wake: make(chan struct{}, 1)}
	t.light.Store(config.Theme.Light)
	return t
}

// Enter takes over the terminal.
func (t *Terminal) Enter() error {
	in := int(t.config.In.Fd())
	state, err := term.MakeRaw(in)
	if err != nil {
		return fmt.Errorf("the explorer needs a terminal to read keys from: %w", err)
	}
	release := t.prepare()
	greeting := ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.SetModeBracketedPaste
	if t.config.Mouse {
		greeting += ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	}
	if canAsk && t.config.AskBackground {
		greeting += ansi.RequestBackgroundColor
	}
	p := startPainter(t, greeting)
	t.leave = sync.OnceFunc(func() {
		close(p.stop)
		select {
		case <-p.done:
		case <-time.After(2 * lastAnswerWait): // the link has stalled
		}
		release()
		_ = term.Restore(in, state) // it fails once the terminal has hung up, and then nothing is left to mend
	})
	t.Repaint()
	return nil
}

const farewell = ansi.ResetStyle + ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseButtonEvent + ansi.ResetModeBracketedPaste +
	ansi.SetModeAutoWrap + ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor

// Leave gives the terminal back as it was. It is best called while Input is
// still being read, so that no late answer lands in the user's shell.
func (t *Terminal) Leave() { t.leave() }

// Suspend stops the process as Ctrl+Z would, and enters the terminal again afterwards.
func (t *Terminal) Suspend() error {
	t.Leave()
	suspend()
	return t.Enter()
}

// Input returns the keys and the mouse, without the terminal's answers to questions.
func (t *Terminal) Input() io.Reader { return &input{File: t.config.In, terminal: t} }

// Theme returns the theme to draw with.
func (t *Terminal) Theme() draw.Theme {
	theme := t.config.Theme
	theme.Light = t.light.Load()
	return theme
}

// Show makes a canvas the next frame, in place of any that has not been sent. It never blocks.
func (t *Terminal) Show(c draw.Canvas) { t.change(func() { t.next = c }) }

// Copy asks the terminal to put text on the clipboard of the machine that it runs on.
func (t *Terminal) Copy(text string) { t.change(func() { t.extra = ansi.SetSystemClipboard(text) }) }

// Repaint measures the window, and sends the whole of the next frame.
func (t *Terminal) Repaint() {
	width, height, err := term.GetSize(int(t.config.Out.Fd()))
	if err != nil || width == 0 || height == 0 { // as with ssh -tt from a script
		width, height = 80, 24
	}
	t.change(func() { t.stale, t.next = true, draw.Canvas{} })
	t.config.Changed(tea.WindowSizeMsg{Width: width, Height: height})
}

func (t *Terminal) change(apply func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	apply()
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

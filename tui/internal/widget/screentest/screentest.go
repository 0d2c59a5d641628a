// Package screentest drives a screen with keys and clicks, as the shell would.
package screentest

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// Driver holds a screen under test.
type Driver struct {
	Width, Height int
	Theme         draw.Theme
	Sent          []tea.Msg // what the screen has passed to Env.Send

	t      testing.TB
	env    *widget.Env
	screen widget.Screen
}

// New shows a screen that was made with env.
func New(t testing.TB, env *widget.Env, screen widget.Screen, width, height int) *Driver {
	d := &Driver{Width: width, Height: height, t: t, env: env, screen: screen}
	d.Send(widget.Shown{})
	return d
}

// Send gives the screen a message and draws it.
func (d *Driver) Send(msg tea.Msg) {
	d.screen.Update(msg)
	d.Canvas()
}

// Key returns the message for a key named as in widget.Key, or else for typing the name.
func Key(name string) tea.KeyMsg {
	if name == "space" {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if kind != tea.KeyRunes && kind.String() == name {
			return tea.KeyMsg{Type: kind}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// Press sends keys.
func (d *Driver) Press(names ...string) {
	for _, name := range names {
		d.Send(Key(name))
	}
}

// Click presses the left button on the first place that shows text.
func (d *Driver) Click(text string) {
	d.t.Helper()
	x, y := d.Find(text)
	d.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft})
	d.Send(tea.MouseMsg{X: x, Y: y, Action: tea.MouseActionRelease})
}

// Find returns the first place that shows text.
func (d *Driver) Find(text string) (x, y int) {
	d.t.Helper()
	for y, line := range strings.Split(d.Text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return d.Theme.Width(draw.Plain.Text(before)), y
		}
	}
	d.t.Fatalf("no %q in\n%s", text, d.Text())
	return 0, 0
}

// Canvas draws the screen.
func (d *Driver) Canvas() draw.Canvas {
	c := draw.NewCanvas(d.Theme, d.Width, d.Height)
	d.screen.Draw(c)
	return c
}

// Text returns what the screen shows.
func (d *Driver) Text() string { return d.Canvas().String() }

// Until lets the jobs run until the screen shows text.
func (d *Driver) Until(text string) {
	d.t.Helper()
	d.Wait(text, func() bool { return strings.Contains(d.Text(), text) })
}

// Settle lets the jobs run until all have ended.
func (d *Driver) Settle() {
	d.t.Helper()
	d.Wait("the jobs to end", d.env.Idle)
}

// Wait lets the jobs run until done reports true. The test fails if they end first.
func (d *Driver) Wait(what string, done func() bool) {
	d.t.Helper()
	for d.deliver(); !done(); d.deliver() {
		if d.env.Idle() {
			d.t.Fatalf("all work ended while waiting for %q:\n%s", what, d.Text())
		}
		select {
		case <-d.env.Arrived():
		case <-time.After(5 * time.Minute):
			d.t.Fatalf("stuck waiting for %q:\n%s", what, d.Text())
		}
	}
}

func (d *Driver) deliver() {
	d.env.Deliver(func(msg tea.Msg) {
		if crash, crashed := msg.(widget.Crash); crashed {
			d.t.Fatal(crash.Err)
		}
		d.Sent = append(d.Sent, msg)
	})
	d.Canvas()
}

// Drain delivers until every job has ended, and returns the messages that were sent.
func Drain(env *widget.Env) (sent []tea.Msg) {
	for !env.Idle() {
		<-env.Arrived()
		env.Deliver(func(msg tea.Msg) { sent = append(sent, msg) })
	}
	return sent
}

// Setting reads flags written as "mu=0.3 nodes=60".
func Setting(t testing.TB, line string) model.Setting {
	t.Helper()
	flags := map[string]string{}
	for flag := range strings.FieldsSeq(line) {
		name, value, _ := strings.Cut(flag, "=")
		flags[name] = value
	}
	setting, err := model.Parse(flags)
	if err != nil {
		t.Fatal(err)
	}
	return setting
}

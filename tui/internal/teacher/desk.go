// Package teacher holds the screens of the terminal that runs a server: who is where, the answers, and the log.
package teacher

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/tui/classroom"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// beat is the time between two looks at the class.
const beat = 250 * time.Millisecond

// Desk is what the teacher's screens share.
type Desk struct {
	class             *classroom.Class
	join, fingerprint string
	clock             *widget.Job
}

// NewDesk returns a Desk for a class that joins by a command line.
func NewDesk(env *widget.Env, class *classroom.Class, join, fingerprint string) *Desk {
	return &Desk{class, join, fingerprint, env.NewJob()}
}

// tick has the shell draw again at each beat.
func (d *Desk) tick() { d.clock.After(beat, d.tick) }

func (d *Desk) update(msg tea.Msg, keys widget.Keys) {
	if _, shown := msg.(widget.Shown); shown {
		d.tick()
	}
	keys.Handle(msg)
}

// Typing implements widget.Screen.
func (d *Desk) Typing() bool { return false }

// Command implements widget.Commander, with the line that students type.
func (d *Desk) Command() string { return d.join }

// Warning implements widget.Warner.
func (d *Desk) Warning() string {
	if here := len(d.class.Students()); here > 0 {
		return "This stops the server, and ends " + words.Count(here, "session") + "."
	}
	return ""
}

// drawInvitation fills a screen that has nothing else to show yet.
func (d *Desk) drawInvitation(c draw.Canvas, command, note string) {
	y := max(0, c.Height()/2-3)
	c.PrintCentre(y, draw.Muted.Text("To join, type"))
	c.PrintCentre(y+2, (draw.Accent | draw.Bold).Text(command))
	c.PrintCentre(y+4, draw.Muted.Text(d.fingerprint))
	c.PrintCentre(y+6, draw.Plain.Text(note))
}

// scroller is a list's first row in sight.
type scroller int

func (s *scroller) keys() widget.Keys {
	by := func(rows scroller) func() { return func() { *s += rows } }
	return widget.Keys{
		{On: "up k", Label: "↑↓", Brief: "scroll", Do: by(-1)},
		{On: "down j", Do: by(1)},
		{On: "pgup", Do: by(-10)},
		{On: "pgdown", Do: by(10)},
	}
}

// first keeps the scroller within a list of total rows, of which height are in sight.
func (s *scroller) first(total, height int) int {
	*s = scroller(max(0, min(int(*s), total-height)))
	return int(*s)
}

package teacher

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// logScreen shows the server's log. It follows the last line unless it has been scrolled up.
type logScreen struct {
	*Desk
	scroll scroller
	end    int // the scroller's value at the last line, in the latest frame
}

// Log returns the screen of the server's log.
func (d *Desk) Log() widget.Screen { return &logScreen{Desk: d} }

func (l *logScreen) Keys() widget.Keys { return l.scroll.keys() }

func (l *logScreen) Update(msg tea.Msg) {
	l.scroll += scroller(widget.Wheel(msg))
	l.update(msg, l.Keys())
}

func (l *logScreen) Draw(c draw.Canvas) {
	c = widget.Pad(widget.Panel(c, "Log"))
	var lines []draw.Line
	for _, entry := range l.class.Log() {
		lines = append(lines, c.Theme().Wrap(c.Width()-1, draw.Plain.Text(entry))...)
	}
	if int(l.scroll) >= l.end {
		l.scroll = scroller(len(lines))
	}
	l.end = max(0, len(lines)-c.Height())
	first := l.scroll.first(len(lines), c.Height())
	for y, line := range lines[first:min(first+c.Height(), len(lines))] {
		c.Print(0, y, line...)
	}
	widget.More(c, first, len(lines))
}

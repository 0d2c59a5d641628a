// Package lesson is the Lessons screen: a list of lessons, and a player that
// runs one inside an explorer of its own.
package lesson

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/lessonfile"
)

// Screen shows the list until a lesson is opened.
type Screen struct {
	env      *widget.Env
	lessons  []*lessonfile.Lesson
	builtin  int // how many of lessons come with the program or the server
	finished map[*lessonfile.Lesson]bool
	chosen   int
	player   *player // nil while the list shows
	shown    bool
	field    widget.Field
	zones    widget.Zones
}

// New returns the Lessons screen.
func New(env *widget.Env) *Screen {
	lessons := slices.Clone(env.Lessons)
	return &Screen{env: env, lessons: lessons, builtin: len(lessons), finished: map[*lessonfile.Lesson]bool{}}
}

// Open starts a lesson, and adds it to the list if it is a new one.
func (s *Screen) Open(l *lessonfile.Lesson) {
	s.chosen = slices.IndexFunc(s.lessons, func(known *lessonfile.Lesson) bool { return known.Source == l.Source })
	if s.chosen < 0 {
		s.chosen, s.lessons = len(s.lessons), append(s.lessons, l)
	}
	s.player = newPlayer(s.env, l, s.close)
	if s.shown {
		s.player.update(widget.Shown{})
	}
}

func (s *Screen) close(finished bool) {
	s.player.update(widget.Hidden{})
	s.player = nil
	if finished {
		s.finished[s.lessons[s.chosen]] = true
		s.move(1)
	}
}

func (s *Screen) openFile(path string) error {
	path = strings.TrimSpace(path)
	file, err := s.env.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	l, err := lessonfile.Read(path, file)
	if err == nil {
		s.Open(l)
	}
	return err
}

func (s *Screen) move(by int) { s.chosen = (s.chosen + by + len(s.lessons)) % len(s.lessons) }

// Update implements widget.Screen.
func (s *Screen) Update(msg tea.Msg) {
	switch msg.(type) {
	case widget.Current: // a lesson sets its own scenes
		return
	case widget.Shown:
		s.shown = true
	case widget.Hidden:
		s.shown = false
	}
	if s.player != nil {
		s.player.update(msg)
	} else if !s.field.Handle(msg) && !s.Keys().Handle(msg) && !s.zones.Handle(msg) {
		s.move(widget.Wheel(msg))
	}
}

// Keys implements widget.Screen.
func (s *Screen) Keys() widget.Keys {
	switch {
	case s.player != nil:
		return s.player.keys()
	case s.field.Active():
		return s.field.Keys()
	}
	keys := widget.Keys{
		{On: "up k", Label: "↑↓", Brief: "choose", Do: func() { s.move(-1) }},
		{On: "down j", Do: func() { s.move(1) }},
		{On: "enter", Label: "enter", Brief: "start", Do: func() { s.Open(s.lessons[s.chosen]) }},
	}
	if s.env.Visitor {
		return keys
	}
	return append(keys, widget.Key{
		On: "o", Label: "o", Brief: "open a file", Help: "open a lesson of your own",
		Do: func() { s.field.Open("Lesson file", "", s.openFile) },
	})
}

// Typing implements widget.Screen.
func (s *Screen) Typing() bool {
	return s.field.Active() || s.player != nil && s.player.explorer.Typing()
}

// Enlarged implements widget.Enlarger.
func (s *Screen) Enlarged() bool { return s.player != nil && s.player.explorer.Enlarged() }

// Command implements widget.Commander. For a teacher's file, which others may not have, it gives the scene.
func (s *Screen) Command() string {
	switch {
	case s.chosen < s.builtin:
		return "planted lesson " + s.lessons[s.chosen].Name
	case s.player != nil:
		return s.player.explorer.Command()
	}
	return ""
}

// Draw implements widget.Screen.
func (s *Screen) Draw(c draw.Canvas) {
	if s.player != nil {
		s.player.draw(c)
		return
	}
	s.zones.Clear()
	const listWidth, aboutWidth, tall = 40, 56, 20
	list, about := c.SplitY(min(len(s.lessons)+2, c.Height()-4))
	if c.Width() >= 2*listWidth {
		width, height := min(c.Width(), listWidth+aboutWidth), min(c.Height(), tall)
		list, about = c.Sub((c.Width()-width)/2, (c.Height()-height)/3, width, height).SplitX(listWidth)
	}
	s.drawList(widget.Panel(list, "Lessons"))
	s.drawAbout(about)
	s.field.Draw(c)
}

func (s *Screen) drawList(c draw.Canvas) {
	pitch := 1
	if c.Height() > 2*len(s.lessons) {
		pitch, c = 2, c.Sub(0, 1, c.Width(), c.Height()-1)
	}
	first := widget.Scroll(s.chosen, len(s.lessons), c.Height())
	for i, l := range s.lessons {
		row := c.Sub(0, (i-first)*pitch, c.Width()-1, 1)
		pointer, style := widget.Pointer(i == s.chosen)
		row.PrintFit(0, 0, pointer, draw.Muted.Textf("%2d  ", i+1), style.Text(l.Title))
		if s.finished[l] {
			row.PrintRight(0, draw.Good.Text(" ✓"))
		}
		s.zones.Click(row, func(int, int) { s.Open(l) })
	}
	widget.More(c, first, len(s.lessons))
}

func (s *Screen) drawAbout(c draw.Canvas) {
	l := s.lessons[s.chosen]
	c = widget.Pad(widget.Panel(c, l.Title))
	roomy := c.Height() > 10
	if roomy {
		c = c.Sub(0, 1, c.Width(), c.Height()-1)
	}
	y := c.Paragraph(0, draw.Plain.Text(l.About)) + 1
	for i, step := range l.Steps {
		c.PrintFit(0, y+i, draw.Muted.Text(fmt.Sprint(i+1, "  ")), draw.Plain.Text(step.Title))
	}
	if y += len(l.Steps) + 1; roomy {
		c.Paragraph(y, draw.Muted.Text("Each step runs in the real explorer. Predict before you look: the verdict stays hidden until you answer."))
	}
}

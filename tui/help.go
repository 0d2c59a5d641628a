package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

const keysTitle = "Keys"

// help is a page over the screen: its keys, its terms, or the program.
type help struct {
	open  bool
	title string
	text  []draw.Line // paragraphs; nil for the keys
	first int         // the first row in sight
}

// turnHelp opens a page, or closes it if it is open.
func (s *shell) turnHelp(title string, text []draw.Line) {
	s.help = help{open: s.help.title != title, text: text}
	if s.help.open {
		s.help.title = title
	}
}

func (h *help) keys() widget.Keys {
	scroll := func(rows int) func() { return func() { h.first += rows } }
	return widget.Keys{
		{On: "esc enter", Label: "esc", Brief: "back", Do: func() { *h = help{} }},
		{On: "up k", Label: "↑↓", Brief: "scroll", Do: scroll(-1)},
		{On: "down j", Do: scroll(1)},
		{On: "pgup", Do: scroll(-8)},
		{On: "pgdown space", Do: scroll(8)},
	}
}

func (h *help) draw(c draw.Canvas, name string, own, shared widget.Keys) {
	width := min(64, c.Width()-4)
	lines := slices.Concat(helpLines(c.Theme(), width-1, name, own), []draw.Line{nil}, helpLines(c.Theme(), width-1, "Everywhere", shared))
	if h.text != nil {
		width, lines = min(96, c.Width()-4), nil
		for _, paragraph := range h.text {
			wrapped := c.Theme().Wrap(width-2, paragraph...)
			if len(wrapped) == 0 {
				wrapped = []draw.Line{nil}
			}
			lines = append(lines, wrapped...)
		}
	}
	inside := widget.Dialog(c, width, len(lines), h.title)
	h.first = max(0, min(h.first, len(lines)-inside.Height()))
	for y, line := range lines {
		inside.Print(0, y-h.first, line...)
	}
	widget.More(inside, h.first, len(lines))
}

func helpLines(theme draw.Theme, width int, heading string, keys widget.Keys) []draw.Line {
	const indent = 10
	lines := []draw.Line{{draw.Muted.Text(heading)}}
	for _, k := range keys {
		if k.Label == "" {
			continue
		}
		label := draw.Accent.Text(" " + k.Label)
		for _, line := range theme.Wrap(width-indent, draw.Plain.Text(cmp.Or(k.Help, k.Brief))) {
			gap := draw.Plain.Text(strings.Repeat(" ", max(1, indent-theme.Width(label))))
			lines = append(lines, append(draw.Line{label, gap}, line...))
			label = draw.Span{}
		}
	}
	return lines
}

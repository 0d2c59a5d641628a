package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// help lists the keys of the screen in front, and those that work everywhere.
type help struct {
	open  bool
	first int // the first row in sight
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
	inside := widget.Dialog(c, width, len(lines), "Keys")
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

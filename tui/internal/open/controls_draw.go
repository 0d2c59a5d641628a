package open

import (
	"fmt"
	"math"
	"slices"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

var bars = []rune("▁▂▃▄▅▆▇█")

// nameWidth holds the pointer and a control's name.
const nameWidth = 11

// drawControl fills one row. A slider's value takes valueWidth cells.
func (s *Screen) drawControl(row draw.Canvas, index int, c control, valueWidth int) {
	focused := index == s.focus
	pointer, style := widget.Pointer(focused)
	row.Print(0, 0, pointer, style.Text(c.name))
	s.zones.Click(row, func(int, int) { s.focus = index })
	_, rest := row.SplitX(nameWidth)
	value, track := draw.Bold.Text(c.text(c.at)), draw.Muted
	if focused {
		track = draw.Accent
	}
	if c.cycles {
		rest, _ = rest.SplitX(-1)
		rest.Print(0, 0, track.Text("‹"))
		rest.PrintCentre(0, value)
		rest.PrintRight(0, track.Text("›"))
		s.zones.Click(rest, func(x, _ int) {
			step := 1
			s.focus = index
			if x < 2 {
				step = c.count - 1
			}
			s.move(c, (c.at+step)%c.count)
		})
		return
	}
	rest, _ = rest.SplitX(-1)
	rest.PrintRight(0, value)
	if rest.Width() < valueWidth+5 || c.count < 2 {
		return
	}
	slider, _ := rest.SplitX(-valueWidth - 1)
	widget.Slider(slider, float64(c.at)/float64(c.count-1), track)
	s.zones.Drag(slider, func(x, _ int) {
		s.focus = index
		s.move(c, int(math.Round(float64(x*(c.count-1))/float64(slider.Width()-1))))
	})
}

// valueWidth is that of the widest value beside a slider, give or take.
func valueWidth(controls []control) int {
	width := len("0.0125")
	for _, c := range controls {
		if !c.cycles {
			width = max(width, len(c.text(0)), len(c.text(c.at)), len(c.text(c.count-1)), len(fmt.Sprint("T=", c.count)))
		}
	}
	return width
}

// controlsHeight is the number of rows that drawControls needs, before its note.
func (s *Screen) controlsHeight() int {
	if len(s.activity) > 1 {
		return len(s.controls()) + 2
	}
	return len(s.controls()) + 1
}

func (s *Screen) drawControls(c draw.Canvas) {
	controls := s.controls()
	width := valueWidth(controls)
	// under names a row of bars, and returns the part of it that lies under the sliders.
	under := func(y int, name, value string) draw.Canvas {
		row := c.Sub(0, y, c.Width()-1, 1)
		row.Print(1, 0, draw.Muted.Text(name))
		row.PrintRight(0, draw.Muted.Text(value))
		_, rest := row.SplitX(nameWidth)
		if rest.Width() < width+5 {
			return rest.Sub(0, 0, rest.Width()-len("T=10000"), 1)
		}
		rest, _ = rest.SplitX(-width - 1)
		return rest
	}
	y := 0
	for index, control := range controls {
		s.drawControl(c.Sub(0, y, c.Width(), 1), index, control, width)
		y++
		if index == scaleRow {
			s.drawSavings(under(y, "saving", ""))
			y++
		}
	}
	if len(s.activity) > 1 {
		s.drawActivity(under(y, "activity", fmt.Sprint("T=", s.choice.last-s.choice.first+1)))
	}
	widget.Pad(c).Paragraph(s.controlsHeight()+1, draw.Muted.Text(controls[s.focus].about))
}

// drawActivity shows how many pairs are linked over time, and which snapshots are in use.
func (s *Screen) drawActivity(c draw.Canvas) {
	count, most := len(s.activity), max(1, slices.Max(s.activity))
	for x := range c.Width() {
		from := x * count / c.Width()
		to := max(from+1, (x+1)*count/c.Width())
		bar, style := bars[slices.Max(s.activity[from:to])*(len(bars)-1)/most], draw.Accent
		if to <= s.choice.first || from > s.choice.last {
			style = draw.Faint
			if c.Theme().Depth == draw.NoColor {
				bar = ' '
			}
		}
		c.Print(x, 0, style.Text(string(bar)))
	}
}

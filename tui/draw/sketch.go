package draw

import (
	"math"
	"math/bits"
	"slices"
)

// Sketch gathers dots and lines for a canvas, in braille: each cell is two dots
// wide and four high, so that dots are about square.
type Sketch struct {
	canvas Canvas
	cells  []sketchCell
}

type sketchCell struct {
	dots  uint8
	votes []vote
}

// vote counts the dots of one style in a cell, which can have only one colour.
type vote struct {
	style Style
	count int
}

// NewSketch returns an empty sketch that covers c.
func NewSketch(c Canvas) Sketch { return Sketch{c, make([]sketchCell, c.Width()*c.Height())} }

// Size returns the number of dots across and down.
func (s Sketch) Size() (width, height float64) {
	return float64(2 * s.canvas.Width()), float64(4 * s.canvas.Height())
}

// Dot inks the dot at a place, counted from the top left.
func (s Sketch) Dot(x, y float64, style Style) {
	width, height := s.Size()
	if !(x >= 0 && x < width && y >= 0 && y < height) {
		return
	}
	column, row := int(x), int(y)
	target := &s.cells[row/4*s.canvas.Width()+column/2]
	target.dots |= brailleBits[row%4][column%2]
	if i := slices.IndexFunc(target.votes, func(v vote) bool { return v.style == style }); i >= 0 {
		target.votes[i].count++
	} else {
		target.votes = append(target.votes, vote{style, 1})
	}
}

// Line inks the dots between two places.
func (s Sketch) Line(fromX, fromY, toX, toY float64, style Style) {
	steps := math.Ceil(max(math.Abs(toX-fromX), math.Abs(toY-fromY), 1))
	for step := 0.0; step <= steps; step++ {
		s.Dot(fromX+(toX-fromX)*step/steps, fromY+(toY-fromY)*step/steps, style)
	}
}

// Paint writes the sketch on its canvas. A cell takes the style of most of its dots.
func (s Sketch) Paint() {
	for i, c := range s.cells {
		if c.dots == 0 {
			continue
		}
		glyph := string(rune(0x2800 + int(c.dots)))
		if s.canvas.theme.ASCII {
			glyph = string("..::**##"[bits.OnesCount8(c.dots)-1])
		}
		winner := slices.MaxFunc(c.votes, func(a, b vote) int { return a.count - b.count })
		s.canvas.Print(i%s.canvas.Width(), i/s.canvas.Width(), winner.style.Text(glyph))
	}
}

// Tint is the colour of a cluster at a strength from 0, which is grey, to 1.
type Tint struct {
	Cluster  int
	Strength float64
}

// Tint paints a cell as two pixels, one above the other. Without colour it shows
// the upper one as its cluster's letter: a capital if it is strong, and a dot if it is weak.
func (c Canvas) Tint(x, y int, upper, lower Tint) {
	t := c.theme
	if t.Depth != NoColor && !t.ASCII {
		c.set(x, y, halves(t.tintInk(upper), t.tintInk(lower)))
		return
	}
	letter := "."
	if upper.Strength > 0.75 {
		letter = string(rune('A' + upper.Cluster%26))
	} else if upper.Strength > 0.25 {
		letter = string(rune('a' + upper.Cluster%26))
	}
	c.set(x, y, cell{text: letter, pen: t.pen(Series(upper.Cluster)), picture: true})
}

func (t Theme) tintInk(tint Tint) ink {
	const shades = 8 // few distinct colours make long runs, which cost few bytes
	p := t.palette()
	return t.ink(p.dimmed[1].blend(p.roles[Series(tint.Cluster)], math.Round(clampShare(tint.Strength)*shades)/shades))
}

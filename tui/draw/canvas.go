package draw

import (
	"image"
	"strings"
	"unicode/utf8"
)

// cell is one place on a terminal. The second half of a wide character has no text.
type cell struct {
	text string
	pen
	picture bool // part of a heatmap, and so sent after the text
}

var blank = cell{text: " "}

// Canvas is a rectangle of terminal cells, with (0, 0) at its top left. What is
// drawn outside it is dropped. Copies and Subs of a Canvas share its cells.
type Canvas struct {
	theme        Theme
	cells        []cell
	stride       int
	bounds, clip image.Rectangle // within the whole grid
}

// NewCanvas returns a blank canvas.
func NewCanvas(theme Theme, width, height int) Canvas {
	bounds := image.Rect(0, 0, max(width, 0), max(height, 0))
	c := Canvas{theme, make([]cell, bounds.Dx()*bounds.Dy()), bounds.Dx(), bounds, bounds}
	for i := range c.cells {
		c.cells[i] = blank
	}
	return c
}

// Theme returns the theme that the canvas is drawn for.
func (c Canvas) Theme() Theme { return c.theme }

// Width returns the number of columns.
func (c Canvas) Width() int { return c.bounds.Dx() }

// Height returns the number of rows.
func (c Canvas) Height() int { return c.bounds.Dy() }

// Bounds returns the canvas's place within the one that NewCanvas made.
func (c Canvas) Bounds() image.Rectangle { return c.bounds }

// Sub returns a part of the canvas. It may overhang, as a scrolled page does.
func (c Canvas) Sub(x, y, width, height int) Canvas {
	c.bounds = image.Rect(0, 0, max(width, 0), max(height, 0)).Add(c.bounds.Min).Add(image.Pt(x, y))
	c.clip = c.clip.Intersect(c.bounds)
	return c
}

// SplitY returns the first rows and the rest. A negative count is taken from the bottom.
func (c Canvas) SplitY(rows int) (top, bottom Canvas) {
	rows = splitAt(rows, c.Height())
	return c.Sub(0, 0, c.Width(), rows), c.Sub(0, rows, c.Width(), c.Height()-rows)
}

// SplitX returns the first columns and the rest. A negative count is taken from the right.
func (c Canvas) SplitX(columns int) (left, right Canvas) {
	columns = splitAt(columns, c.Width())
	return c.Sub(0, 0, columns, c.Height()), c.Sub(columns, 0, c.Width()-columns, c.Height())
}

func splitAt(count, size int) int {
	if count < 0 {
		return max(size+count, 0)
	}
	return min(count, size)
}

// at returns the cell at (x, y), or nil outside the canvas.
func (c Canvas) at(x, y int) *cell {
	p := c.bounds.Min.Add(image.Pt(x, y))
	if !p.In(c.clip) {
		return nil
	}
	return &c.cells[p.Y*c.stride+p.X]
}

// set writes one cell, and blanks what is left of a wide character that it cuts.
func (c Canvas) set(x, y int, value cell) {
	target := c.at(x, y)
	if target == nil {
		return
	}
	i := (c.bounds.Min.Y+y)*c.stride + c.bounds.Min.X + x
	if target.text == "" {
		c.cells[i-1] = blank
	} else if i+1 < len(c.cells) && c.cells[i+1].text == "" {
		c.cells[i+1] = blank
	}
	*target = value
}

// Fill covers the canvas with a glyph.
func (c Canvas) Fill(glyph Span) {
	row := glyph.Style.Text(strings.Repeat(c.theme.Clean(glyph.Text), c.Width()))
	for y := range c.Height() {
		c.Print(0, y, row)
	}
}

// Fade turns all the text on the canvas faint, as a backdrop to something else.
func (c Canvas) Fade() {
	faint := c.theme.pen(Faint)
	for y := range c.Height() {
		for x := range c.Width() {
			if target := c.at(x, y); target != nil && !target.picture {
				target.pen = faint
			}
		}
	}
}

// Print writes spans from (x, y) and returns the column after them.
func (c Canvas) Print(x, y int, spans ...Span) int {
	for _, span := range spans {
		text, pen := c.theme.Clean(span.Text), c.theme.pen(span.Style)
		var last *cell
		for i, r := range text {
			glyph, width := text[i:i+utf8.RuneLen(r)], runeWidth(r)
			switch {
			case width == 0 && last != nil:
				last.text += glyph
			case width == 1:
				c.set(x, y, cell{text: glyph, pen: pen})
				last = c.at(x, y)
			case width == 2 && c.at(x, y) != nil && c.at(x+1, y) != nil:
				c.set(x+1, y, blank)
				c.set(x, y, cell{text: glyph, pen: pen})
				last, *c.at(x+1, y) = c.at(x, y), cell{pen: pen}
			}
			x += width
		}
	}
	return x
}

// PrintRight writes spans that end at the right edge, and returns the column where they start.
func (c Canvas) PrintRight(y int, spans ...Span) int {
	x := c.Width() - c.theme.Width(spans...)
	c.Print(x, y, spans...)
	return x
}

// PrintCentre writes spans in the middle of a row.
func (c Canvas) PrintCentre(y int, spans ...Span) {
	c.PrintFit(max(0, (c.Width()-c.theme.Width(spans...))/2), y, spans...)
}

// PrintFit is Print, with an ellipsis at the right edge if the spans overrun it.
func (c Canvas) PrintFit(x, y int, spans ...Span) int {
	end := c.Print(x, y, spans...)
	if end > c.Width() && x < c.Width() {
		c.PrintRight(y, Muted.Text("…"))
	}
	return min(end, c.Width())
}

// Paragraph wraps spans from row y down and returns the row after them. If they
// overrun the bottom edge, an ellipsis says so.
func (c Canvas) Paragraph(y int, spans ...Span) int {
	for _, line := range c.theme.Wrap(c.Width(), spans...) {
		if y == c.Height() {
			c.PrintRight(y-1, Muted.Text("…"))
		}
		c.Print(0, y, line...)
		y++
	}
	return y
}

// String returns the rows as lines of text, without trailing blanks. Under
// NoColor it holds no escape sequence.
func (c Canvas) String() string {
	var out []byte
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		if y > c.clip.Min.Y {
			out = append(out, '\n')
		}
		row := c.cells[y*c.stride+c.clip.Min.X : y*c.stride+c.clip.Max.X]
		for len(row) > 0 && row[len(row)-1].looksLike(blank) {
			row = row[:len(row)-1]
		}
		w := writer{theme: c.theme, out: out}
		for _, next := range row {
			if c.theme.Depth == NoColor {
				next.pen = pen{}
			}
			w.write(next)
		}
		out = w.finish()
	}
	return string(out)
}

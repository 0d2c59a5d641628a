package draw

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/model/words"
)

// frame is the room, in cells, that a heatmap leaves around its pixels.
type frame struct{ names, left, top, legend int }

func (h Heatmap) frame(width, height int) frame {
	// The room for the bands is kept even when there are none, so that the pixels do not move when they come.
	f := frame{left: 2, top: 1, legend: min(height/10, 2)}
	if h.Names != nil && h.span() <= height-f.top-f.legend && h.wide(2*h.span())+f.left+6 <= width {
		for _, name := range h.Names {
			f.names = max(f.names, Theme{}.Width(Plain.Text(name))+1)
		}
		f.names = min(f.names, 16, width-f.left-h.wide(2*h.span()))
		f.left += f.names
	}
	return f
}

// Side returns how many pixels high the heatmap is, at its largest within
// width by height cells. A cell is one pixel wide and two high.
func (h Heatmap) Side(width, height int) int {
	f, span := h.frame(width, height), h.span()
	room := min(int(float64(width-f.left)/h.aspect()+1e-9), 2*(height-f.top-f.legend)) &^ 1
	if room <= 0 || span == 0 {
		return 0
	}
	if f.names > 0 {
		span *= 2 // whole rows
	}
	// Pairs of one size look better, unless that wastes much of the room.
	if even := room / span * span; f.names > 0 || even%2 == 0 && 4*even >= 3*room {
		return even
	}
	return room
}

// Look says how to draw a Picture.
type Look struct {
	Dim    bool         // the picture is out of date
	Cursor *image.Point // a pair to pick out, by its column and row in the whole order
}

// Draw paints the picture, its bands and its legend in the middle of a canvas,
// and returns the part that the pixels cover. It looks best on a canvas of the
// size that its Side was chosen for.
func (p *Picture) Draw(c Canvas, look Look) Canvas {
	f, side := p.heatmap.frame(c.Width(), c.Height()), p.heatmap.Side(c.Width(), c.Height())
	x, y := (c.Width()-f.left-p.heatmap.wide(side))/2, (c.Height()-f.top-f.legend-side/2)/2
	return p.paint(c, f, side, x, y, look)
}

func (p *Picture) paint(c Canvas, f frame, side, x, y int, look Look) Canvas {
	if p.side == 0 || side == 0 {
		return c.Sub(0, 0, 0, 0)
	}
	wide := p.heatmap.wide(side)
	pixels, scale := c.Sub(x+f.left, y+f.top, wide, side/2), p.heatmap.Scale
	if look.Dim {
		scale = dimmed
	}
	for row := range side / 2 {
		upper, lower := p.levels[2*row*p.side/side*p.wide:], p.levels[(2*row+1)*p.side/side*p.wide:]
		if halfless := c.theme.Depth == NoColor || c.theme.ASCII; halfless && 2*p.heatmap.span() <= side {
			lower = upper // each node has a row, so two need not be blended
		}
		for column := range wide {
			k := column * p.wide / wide
			pixels.set(column, row, c.theme.heatCell(scale, upper[k], lower[k]))
		}
	}
	if look.Dim {
		return pixels
	}
	p.paintTop(c.Sub(x+f.left, y, wide, 1))
	p.paintLeft(c.Sub(x, y+f.top, f.left, side/2), f.names)
	if look.Cursor != nil {
		p.paintCursor(pixels, *look.Cursor)
	}
	for row, choices := range [][]Line{p.scaleLegends(c.theme), p.edgeLegends(side)}[:f.legend] {
		line := choices[len(choices)-1]
		if i := slices.IndexFunc(choices, func(l Line) bool { return c.theme.Width(l...) <= c.Width() }); i >= 0 {
			line = choices[i]
		}
		width := c.theme.Width(line...)
		start := max(0, min(x+f.left+(wide-width)/2, c.Width()-width))
		p.paintLegend(c.Sub(start, y+f.top+side/2+row, width, 1), line)
	}
	return pixels
}

// bandCell shows two clusters, one above the other: as colours where it can, else as a letter.
func (t Theme) bandCell(upper, lower int) cell {
	colour := func(cluster int) ink {
		if cluster < 0 {
			return 0
		}
		return t.pen(Series(cluster)).fg
	}
	if upper >= 0 && (t.Depth == NoColor || t.ASCII) {
		return cell{text: string(rune('a' + upper%26)), pen: pen{fg: colour(upper)}, picture: true}
	}
	if t.ASCII {
		return blank
	}
	return halves(colour(upper), colour(lower))
}

func (p *Picture) paintTop(c Canvas) {
	h := p.heatmap
	for x := range c.Width() {
		cluster := p.across.cluster(h.Top, x, c.Width())
		band := c.theme.bandCell(cluster, cluster)
		if band.bg != 0 { // a bar, so that it stands clear of a title above and the picture below
			band.text, band.pen = "━", pen{fg: band.bg}
		}
		c.set(x, 0, band)
		first := p.across.firstMark(x, c.Width())
		if first >= 0 {
			c.Print(x, 0, h.Marks[first].Glyph)
		}
	}
}

func (p *Picture) paintLeft(c Canvas, names int) {
	h, rows := p.heatmap, c.Height()
	for y := range rows {
		c.set(names, y, c.theme.bandCell(p.down.cluster(h.Left, 2*y, 2*rows), p.down.cluster(h.Left, 2*y+1, 2*rows)))
		nodes := p.down.under(y, rows)
		if first := p.down.firstMark(y, rows); first >= 0 {
			c.Print(names+1, y, h.Marks[first].Glyph)
		}
		if names > 0 && y%(rows/h.span()) == 0 {
			c.Sub(0, y, names-1, 1).PrintFit(0, 0, Muted.Text(h.Names[nodes[0]]))
		}
	}
}

func (p *Picture) paintCursor(pixels Canvas, cursor image.Point) {
	w := p.heatmap.Window
	x, y := cursor.X-w.Column, cursor.Y-w.Row
	if x >= 0 && y >= 0 {
		pixels.Print((2*x+1)*pixels.Width()/(2*p.across.span), (2*y+1)*pixels.Height()/(2*p.down.span), (Warn | Bold | Reverse).Text("+"))
	}
}

// In a legend these spans stand for the ramp and for the colour of a missing value.
const rampStyle, missingStyle = Bold | Reverse, Bold | Reverse | Muted

func (p *Picture) paintLegend(c Canvas, line Line) {
	x := 0
	for _, span := range line {
		if span.Style != rampStyle && span.Style != missingStyle {
			x = c.Print(x, 0, span)
			continue
		}
		for k := range len(span.Text) {
			level := math.NaN()
			if span.Style == rampStyle {
				level = float64(k) / float64(len(span.Text)-1)
			}
			swatch := c.theme.heatCell(p.heatmap.Scale, level, level)
			if swatch.bg != 0 && !c.theme.ASCII { // a low block, so that it stands clear of the picture
				swatch.text, swatch.pen = "▆", pen{fg: swatch.bg}
			}
			c.set(x, 0, swatch)
			x++
		}
	}
}

// ends returns the numbers at the ends of the scale.
func (p *Picture) ends() (low, high string) {
	low, high = words.Number(p.low, 3), words.Number(p.high, 3)
	if p.heatmap.Scale == Diverging {
		high = "+" + high
	}
	return low, high
}

func join(words ...string) string { return strings.Join(strings.Fields(strings.Join(words, " ")), " ") }

// scaleLegends returns ways to explain the colours, from the fullest to the shortest.
func (p *Picture) scaleLegends(t Theme) []Line {
	l := p.heatmap.Legend
	low, high := p.ends()
	if l.WordsOnly {
		low, high, l.Low, l.High = l.Low, l.High, "", ""
	}
	steps := 9
	if t.Depth == NoColor {
		steps = 5
	}
	legend := func(low, high string, steps int, missing string) Line {
		line := Line{Muted.Text(low + " "), rampStyle.Text(strings.Repeat(" ", steps)), Muted.Text(" " + high)}
		if missing != "" {
			line = append(line, Plain.Text("  "), missingStyle.Text(" "), Muted.Text(" "+missing))
		}
		return line
	}
	return []Line{
		legend(join(l.Low, low), join(high, l.High, l.Unit), steps, l.Missing),
		legend(join(l.Low, low), join(high, l.High, l.Unit), 5, l.Missing),
		legend(low, join(high, l.High, l.Unit[strings.LastIndex(l.Unit, " ")+1:]), 5, l.Missing),
		legend(low, high, 5, l.Missing),
		legend(low, high, 5, ""),
	}
}

// edgeLegends returns ways to explain the bands, the marks and the size of a pixel.
func (p *Picture) edgeLegends(side int) []Line {
	h := p.heatmap
	var bands, marks Line
	for i, b := range []Band{h.Top, h.Left} {
		if b.Clusters != nil {
			bands = append(bands, Muted.Text([]string{"↑", "←"}[i]+" "+b.Name+"  "))
		}
	}
	for _, mark := range h.Marks {
		if len(mark.Nodes) > 0 {
			marks = append(marks, mark.Glyph, Muted.Text(" "+mark.Name+"  "))
		}
	}
	size := Line{Muted.Text(h.pixelSize(side))}
	return []Line{slices.Concat(bands, marks, size), slices.Concat(bands, marks), marks}
}

func (h Heatmap) pixelSize(side int) string {
	spans := h.Spans()
	if spans.Y <= side && spans.X <= h.wide(side) {
		return "single pairs"
	}
	each := func(span, pixels int) string {
		if span <= pixels {
			return "1"
		}
		return words.Whole(max(2, (2*span+pixels)/(2*pixels)))
	}
	return each(spans.Y, side) + "×" + each(spans.X, h.wide(side)) + " pairs a pixel"
}

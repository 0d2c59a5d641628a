package draw

import (
	"image"
	"math"
	"math/bits"
	"slices"
)

// dotGrid draws curves on a Region in braille dots, or in ASCII.
type dotGrid struct {
	Region
	level func(x, y float64) float64 // of the field underneath, if any
}

func newDotGrid(r Region, field *Field) dotGrid {
	if field == nil {
		return dotGrid{Region: r}
	}
	return dotGrid{r, field.sampler(r)}
}

// put writes a glyph, keeping the colour of the field behind it.
func (g dotGrid) put(at image.Point, glyph string, style Style) {
	written := cell{text: glyph, pen: g.theme.pen(style)}
	if g.level != nil && g.at(at.X, at.Y) != nil {
		level := g.level((float64(at.X)+0.5)/float64(g.Width()), 1-(float64(at.Y)+0.5)/float64(g.Height()))
		written.bg, written.picture = g.theme.fieldCell(level, level).bg, true
	}
	g.set(at.X, at.Y, written)
}

// brailleBits[y][x] is the bit of each dot of a cell.
var brailleBits = [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// lines draws a curve's intervals and its line. A cell has one colour, so it shows the last curve only.
func (g dotGrid) lines(curve Curve) {
	cells := map[image.Point]uint8{}
	for _, run := range curve.runs(g.x, g.y) {
		length := 0
		for i, s := range run {
			to := g.dot(s.x, s.y)
			if top, bottom := cellOf(g.dot(s.x, s.high)), cellOf(g.dot(s.x, s.low)); top != bottom {
				g.whisker(top, bottom, curve.Style)
			}
			if i == 0 || !curve.Stroke.joins() {
				continue
			}
			from := g.dot(run[i-1].x, run[i-1].y)
			span := to.Sub(from)
			steps := max(span.X, -span.X, span.Y, -span.Y)
			for step := range steps {
				along := func(d int) int { return int(math.Round(float64(d*(step+1)) / float64(steps))) }
				dot := from.Add(image.Pt(along(span.X), along(span.Y)))
				if length++; g.theme.ASCII || curve.Stroke.inked(length) {
					cells[cellOf(dot)] |= brailleBits[dot.Y&3][dot.X&1]
				}
			}
		}
	}
	for at, dots := range cells {
		g.put(at, g.theme.lineGlyph(curve.Stroke, dots), curve.Style)
	}
}

func (g dotGrid) whisker(top, bottom image.Point, style Style) {
	for at := top; at.Y <= bottom.Y; at.Y++ {
		glyph := "│"
		switch {
		case g.theme.ASCII:
			glyph = ":"
		case at == top:
			glyph = "╷"
		case at == bottom:
			glyph = "╵"
		}
		g.put(at, glyph, style)
	}
}

// inked reports whether a stroke has a dot so far along it.
func (s Stroke) inked(length int) bool {
	return !(s == Dashed && length%6 >= 4 || s == Dotted && length%3 != 0)
}

func (t Theme) lineGlyph(stroke Stroke, dots uint8) string {
	const top, upper, lower, bottom, left, right = 0x09, 0x1b, 0xe4, 0xc0, 0x47, 0xb8
	switch {
	case !t.ASCII:
		return string(rune(0x2800 + int(dots)))
	case stroke == Dashed:
		return "~"
	case stroke == Dotted:
		return "."
	case bits.OnesCount8(dots) > 2 && (dots&left == 0 || dots&right == 0):
		return "|"
	case dots&upper&right != 0 && dots&lower&left != 0:
		return "/"
	case dots&upper&left != 0 && dots&lower&right != 0:
		return `\`
	case dots&^top == 0:
		return "'"
	case dots&^bottom == 0:
		return "_"
	}
	return "-"
}

// marks draws a curve's points and its tag. Tags are staggered, since lines often run close together.
func (g dotGrid) marks(curve Curve, index int) {
	spots := slices.DeleteFunc(slices.Concat(curve.runs(g.x, g.y)...), func(s spot) bool { return !s.inside() })
	if glyph := g.theme.markGlyph(curve); glyph != "" {
		for _, s := range spots {
			g.put(cellOf(g.dot(s.x, s.y)), glyph, curve.Style)
		}
	}
	if len(spots) == 0 {
		return
	}
	s := spots[len(spots)*(2+index*3%7)/10]
	at := cellOf(g.dot(s.x, s.y))
	at.X = min(at.X, g.Width()-len(curve.Tag))
	for _, letter := range curve.Tag {
		g.put(at, g.theme.Clean(string(letter)), curve.Style|Bold)
		at.X++
	}
}

// markGlyph gives each series a shape as well as a colour.
func (t Theme) markGlyph(curve Curve) string {
	shapes, ring, dot := []rune("●■▲◆▼★×"), "○", "•"
	if t.ASCII {
		shapes, ring, dot = []rune("*#+x@%&"), "o", "*"
	}
	switch curve.Stroke {
	case Marked:
		return string(shapes[max(int(curve.Style&^(Bold|Reverse))-int(firstSeries), 0)%len(shapes)])
	case Rings:
		return ring
	case Dots:
		return dot
	}
	return ""
}

// strokeKey returns a sample of a curve for the legend.
func (t Theme) strokeKey(curve Curve) string {
	if mark := t.markGlyph(curve); mark != "" {
		return mark
	}
	keys := map[Stroke]string{Solid: "⠒⠒", Dashed: "⠒⠂⠒", Dotted: "⠂⠂⠂"}
	if t.ASCII {
		keys = map[Stroke]string{Solid: "--", Dashed: "~~", Dotted: ".."}
	}
	return keys[curve.Stroke] + curve.Tag
}

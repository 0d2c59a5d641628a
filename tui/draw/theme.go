// Package draw paints text, heatmaps and charts for a terminal or an image.
//
// Everything for a terminal is drawn on a Canvas, a grid of cells that clips
// what does not fit and adapts colours and glyphs to a Theme.
package draw

import (
	"image/color"
	"strconv"
)

// Depth is how many colours a terminal shows.
type Depth int

// The colour depths.
const (
	NoColor Depth = iota
	Color16
	Color256
	TrueColor
)

// Theme says what a terminal can show. The zero Theme is Unicode with no colour.
type Theme struct {
	Depth Depth
	Light bool // the background is light
	ASCII bool // write nothing outside ASCII
}

// Style is the role of a piece of text, to which Bold and Reverse can be added with |.
type Style uint8

// The roles. Good, Warn and Bad differ in lightness as well as hue, but a
// screen should still pair each with a glyph, since there may be no colour.
const (
	Plain  Style = iota
	Muted        // labels and notes
	Faint        // borders, tracks and axes
	Accent       // the focus, and keys
	Good
	Warn
	Bad
	firstSeries

	Bold    Style = 1 << 6
	Reverse Style = 1 << 7
)

// Series returns the style of the i-th curve or cluster. The colours repeat after seven.
func Series(i int) Style { return firstSeries + Style(uint(i)%uint(len(dark.roles)-int(firstSeries))) }

// rgba returns the colour of a style in an image.
func (t Theme) rgba(s Style) color.RGBA { return t.palette().roles[s&^(Bold|Reverse)].rgba() }

// shade is one colour at each depth.
type shade struct {
	rgb       uint32
	c256, c16 uint8
}

func (s shade) rgba() color.RGBA {
	return color.RGBA{R: uint8(s.rgb >> 16), G: uint8(s.rgb >> 8), B: uint8(s.rgb), A: 0xff}
}

// blend moves from s towards other by the share t. Only true colour has shades in between.
func (s shade) blend(other shade, t float64) shade {
	mixed := s
	if t >= 0.5 {
		mixed = other
	}
	mixed.rgb = 0
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(s.rgb>>shift&0xff), float64(other.rgb>>shift&0xff)
		mixed.rgb |= uint32(from+(to-from)*t+0.5) << shift
	}
	return mixed
}

// ink is a shade at one depth, or 0 for the terminal's own colour.
type ink uint32

func (t Theme) ink(s shade) ink {
	return [...]ink{0, ink(s.c16) + 1, ink(s.c256) + 1, ink(s.rgb) + 1}[t.Depth]
}

// appendInk appends the SGR parameters for a foreground (base 30) or a background (base 40).
func (t Theme) appendInk(out []byte, base int, k ink) []byte {
	value := int(k) - 1
	var parameters []int
	switch {
	case k == 0:
		parameters = []int{base + 9}
	case t.Depth == Color16:
		parameters = []int{base + value/8*60 + value%8}
	case t.Depth == Color256:
		parameters = []int{base + 8, 5, value}
	default:
		parameters = []int{base + 8, 2, value >> 16, value >> 8 & 0xff, value & 0xff}
	}
	for _, p := range parameters {
		out = append(strconv.AppendInt(out, int64(p), 10), ';')
	}
	return out
}

// pen is how a cell is inked.
type pen struct {
	fg, bg ink
	flags  Style
}

func (t Theme) pen(s Style) pen {
	p := pen{flags: s & (Bold | Reverse)}
	// Sixteen colours hold no grey that is legible on every background.
	if role := s &^ p.flags; role != Plain && (role != Muted || t.Depth != Color16) {
		p.fg = t.ink(t.palette().roles[role])
	}
	return p
}

// appendPen appends the escape sequence that changes one pen into another.
func (t Theme) appendPen(out []byte, from, to pen) []byte {
	if from == to {
		return out
	}
	out = append(out, "\x1b["...)
	if from.flags != to.flags || to == (pen{}) {
		out, from = append(out, "0;"...), pen{}
		if to.flags&Bold != 0 {
			out = append(out, "1;"...)
		}
		if to.flags&Reverse != 0 {
			out = append(out, "7;"...)
		}
	}
	if from.fg != to.fg {
		out = t.appendInk(out, 30, to.fg)
	}
	if from.bg != to.bg {
		out = t.appendInk(out, 40, to.bg)
	}
	out[len(out)-1] = 'm'
	return out
}

package draw

import (
	"image/color"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfPage undoes the multiplying by alpha, which gonum's PDF writer leaves in, so that bands keep their hue.
type pdfPage struct{ vg.CanvasWriterTo }

func (p pdfPage) SetColor(c color.Color) {
	if translucent, ok := c.(color.NRGBA); ok {
		c = color.RGBA(translucent)
	}
	p.CanvasWriterTo.SetColor(c)
}

// outlined draws text as shapes. gonum's PDF fonts have no Greek, and an SVG
// that names a font looks different on each machine that lacks it.
type outlined struct{ vg.CanvasWriterTo }

func (o outlined) FillString(face font.Face, at vg.Point, text string) {
	var buffer sfnt.Buffer
	em := fixed.Int26_6(face.Face.UnitsPerEm())
	unit := face.Font.Size / vg.Length(em)
	var path vg.Path
	var previous sfnt.GlyphIndex
	for _, r := range text {
		// The font is built in, so a look-up fails only for a pair with no kerning.
		glyph, _ := face.Face.GlyphIndex(&buffer, r)
		kern, _ := face.Face.Kern(&buffer, previous, glyph, em, xfont.HintingNone)
		advance, _ := face.Face.GlyphAdvance(&buffer, glyph, em, xfont.HintingNone)
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, em, nil)
		at.X += unit * vg.Length(kern)
		var last vg.Point
		for _, segment := range segments {
			point := func(i int) vg.Point {
				return at.Add(vg.Point{X: vg.Length(segment.Args[i].X), Y: -vg.Length(segment.Args[i].Y)}.Scale(unit))
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				last = point(0)
				path.Move(last)
			case sfnt.SegmentOpLineTo:
				last = point(0)
				path.Line(last)
			case sfnt.SegmentOpQuadTo: // PDF has cubic curves only
				control := point(0).Scale(2.0 / 3)
				path.CubeTo(control.Add(last.Scale(1.0/3)), control.Add(point(1).Scale(1.0/3)), point(1))
				last = point(1)
			}
		}
		at.X, previous = at.X+unit*vg.Length(advance), glyph
	}
	if len(path) > 0 {
		o.Fill(path)
	}
}

package draw

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// The measures of an image, in its own pixels.
const (
	imageSide   = 1200
	imageMargin = 84
	bandWidth   = 18
	bandGap     = 6
	fontSize    = 24
)

// Image returns the heatmap with its title, bands and legend, about 1400 pixels
// across. Of the theme only Light matters.
func (h Heatmap) Image(ctx context.Context, theme Theme) (image.Image, error) {
	// Up to 600 nodes each pair has a square of its own.
	spans, widest := h.Spans(), max(1, h.aspect())
	side := max(1, min(max(spans.Y, int(float64(spans.X)/h.aspect())), int(imageSide/2/widest)))
	p, err := h.Sample(ctx, side)
	if err != nil {
		return nil, err
	}
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: fontSize, DPI: 72})
	if err != nil {
		return nil, err
	}
	unit := imageSide / max(side, p.wide)
	s := sheet{image.NewRGBA(image.Rect(0, 0, max(side, p.wide)*unit+2*imageMargin, side*unit+5*imageMargin/2)), theme, face}
	s.fill(s.Bounds(), theme.palette().paper.rgba())
	s.text(imageMargin, imageMargin-2*bandWidth-bandGap, Plain.Text(h.Title))
	s.pixels(p, unit)
	s.legend(p, imageMargin+side*unit+2*fontSize)
	return s.RGBA, nil
}

// sheet is an image being drawn.
type sheet struct {
	*image.RGBA
	theme Theme
	face  font.Face
}

func (s sheet) fill(r image.Rectangle, colour color.RGBA) {
	draw.Draw(s.RGBA, r, image.NewUniform(colour), image.Point{}, draw.Src)
}

// text writes on the baseline y and returns where it ends.
func (s sheet) text(x, y int, span Span) int {
	d := font.Drawer{Dst: s.RGBA, Src: image.NewUniform(s.theme.rgba(span.Style)), Face: s.face, Dot: fixed.P(x, y)}
	for _, r := range (Theme{}).Clean(span.Text) {
		if _, drawn := s.face.GlyphAdvance(r); drawn {
			d.DrawString(string(r))
		} else {
			d.DrawString(spell(r))
		}
	}
	return d.Dot.X.Ceil()
}

func (s sheet) pixels(p *Picture, unit int) {
	const band = imageMargin - bandGap - bandWidth
	h := p.heatmap
	for k := range p.side {
		at := imageMargin + k*unit
		for x, level := range p.levels[k*p.wide:][:p.wide] {
			s.fill(image.Rect(0, 0, unit, unit).Add(image.Pt(imageMargin+x*unit, at)), s.theme.heat(h.Scale, level).rgba())
		}
		if cluster := p.down.cluster(h.Left, k, p.side); cluster >= 0 {
			s.fill(image.Rect(band, at, band+bandWidth, at+unit), s.theme.rgba(Series(cluster)))
		}
		if first := p.down.firstMark(k, p.side); first >= 0 {
			s.text(band-fontSize, at+unit/2+fontSize/3, h.Marks[first].Glyph)
		}
	}
	for k := range p.wide {
		at, cluster := imageMargin+k*unit, p.across.cluster(h.Top, k, p.wide)
		if cluster >= 0 {
			s.fill(image.Rect(at, band, at+unit, band+bandWidth), s.theme.rgba(Series(cluster)))
		}
	}
	for _, m := range p.across.marked {
		s.text(imageMargin+m.place*p.wide*unit/p.across.span-fontSize/4, band, h.Marks[m.mark].Glyph)
	}
}

func (s sheet) legend(p *Picture, y int) {
	const spanUnit = fontSize // the width of one cell of a ramp
	for row, line := range []Line{p.scaleLegends(Theme{Depth: TrueColor})[0], p.edgeLegends(p.side)[0]} {
		x, baseline := imageMargin, y+row*3*fontSize/2
		for _, span := range line {
			if span.Style != rampStyle && span.Style != missingStyle {
				x = s.text(x, baseline, span)
				continue
			}
			width := len(span.Text) * spanUnit
			for k := range width {
				level := math.NaN()
				if span.Style == rampStyle {
					level = float64(k) / float64(width-1)
				}
				s.fill(image.Rect(x+k, baseline-fontSize*5/6, x+k+1, baseline+fontSize/6), s.theme.heat(p.heatmap.Scale, level).rgba())
			}
			x += width
		}
	}
}

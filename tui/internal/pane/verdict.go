package pane

import (
	"fmt"
	"time"

	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// DrawVerdict says how the solve is going, or how it came out, with a remark if there is room.
func (p *Pane) DrawVerdict(c draw.Canvas, remark string) {
	c, v := widget.Pad(c), &p.solve
	if readout := p.viewer.Readout(); readout != "" {
		var line draw.Canvas
		line, c = c.SplitY(1)
		line.PrintFit(0, 0, (draw.Warn | draw.Bold).Text("+ "), draw.Plain.Text(readout))
	}
	switch {
	case v.err != nil:
		announce(c, draw.Bad.Text("✗"), "Not solved", draw.Plain.Text(v.err.Error()))
	case !v.allowed:
		expected, bytes := cost(p.setting)
		announce(c, draw.Accent.Text("▸"), fmt.Sprintf("Press space to solve: up to about %s and %s", words.Duration(expected), words.Memory(bytes)))
	case p.look.Concealed:
		announce(c, draw.Muted.Text("?"), "The verdict is hidden")
	case v.result == nil:
		p.drawProgress(c)
	default:
		took := words.Duration(time.Duration(v.result.Answer.Seconds * float64(time.Second)))
		notes := draw.Line{draw.Warn.Text(remark), draw.Muted.Textf("Solved in %s.", took)}
		if cause := v.result.Cause(); cause != "" {
			notes = append(draw.Line{draw.Plain.Text(cause + ". ")}, notes...)
		}
		announce(c, outcomeOf(v.result).Glyph(), v.result.Headline(), notes...)
	}
}

// announce writes a headline that can be read across a room, and under it as many of the notes as fit.
func announce(c draw.Canvas, glyph draw.Span, headline string, notes ...draw.Span) {
	style := glyph.Style | draw.Bold
	_, text := c.SplitX(c.Print(0, 0, (style|draw.Reverse).Text(" "+glyph.Text+" ")) + 1)
	_, text = text.SplitY(text.Paragraph(0, style.Text(headline)))
	for len(notes) > 1 && len(c.Theme().Wrap(text.Width(), notes...)) > text.Height() {
		notes = notes[:len(notes)-1]
	}
	text.Paragraph(0, notes...)
}

func (p *Pane) drawProgress(c draw.Canvas) {
	x, v := c.Print(0, 0, draw.Muted.Text("Solving… ")), &p.solve
	if v.graph == nil || time.Since(v.started) < beat {
		return
	}
	bar := c.Sub(x, 0, min(c.Width()-x-12, 60), 1)
	widget.Bar(bar, v.progress.Fraction, draw.Accent)
	c.Print(x+bar.Width(), 0, draw.Muted.Textf(" %2.0f%%  %s", 100*v.progress.Fraction, time.Since(v.started).Truncate(time.Second)))
}

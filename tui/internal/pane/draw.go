package pane

import (
	"strings"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/trialview"
)

// Title says what the picture shows.
func (p *Pane) Title() string {
	switch subject, _, _ := strings.Cut(p.caption, ","); {
	case p.caption != "" && p.viewer.Sorted() == 0:
		return subject + ", shuffled"
	case p.caption != "" && p.viewer.Sorted() < 1:
		return subject + ", sorting…"
	case p.caption != "":
		return p.caption
	case p.Waiting():
		return "Not solved yet"
	}
	return "Updating…"
}

// DrawPicture draws the picture alone.
func (p *Pane) DrawPicture(c draw.Canvas) { p.viewer.Draw(c) }

// DrawFramed draws the picture in a panel with its title.
func (p *Pane) DrawFramed(c draw.Canvas) {
	title := p.Title()
	for _, word := range []string{" sorted", " the", " snapshots"} {
		if len(title)+5 > c.Width() {
			title = strings.Replace(title, word, "", 1)
		}
	}
	p.DrawPicture(widget.Panel(c, title))
	p.DrawWarning(c)
}

// DrawWarning writes on the lower edge of a panel, if the picture would mislead.
func (p *Pane) DrawWarning(frame draw.Canvas) {
	if !p.blocksFromNoise() {
		return
	}
	warning := draw.Warn.Text(" " + trialview.NoiseWarning + " ")
	if frame.Width() < 39 {
		warning.Text = " These blocks are noise "
	}
	frame.PrintCentre(frame.Height()-1, warning)
}

// DrawCaption is for a picture that has no frame. It returns the row after the last.
func (p *Pane) DrawCaption(c draw.Canvas) int {
	y := c.Paragraph(0, draw.Bold.Text(p.Title()), draw.Muted.Text("\n"+p.setting.PartitionWords()))
	if p.blocksFromNoise() {
		y = c.Paragraph(y, draw.Warn.Text(trialview.NoiseWarning))
	}
	return y
}

func (p *Pane) blocksFromNoise() bool { return p.caption != "" && p.Matrix().FromNoise() }

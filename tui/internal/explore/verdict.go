package explore

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/planted-explorer/planted/model/theory"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

func (s *Screen) drawVerdict(c draw.Canvas) {
	c, v := widget.Pad(c), &s.solve
	if readout := s.viewer.Readout(); readout != "" {
		var line draw.Canvas
		line, c = c.SplitY(1)
		line.PrintFit(0, 0, (draw.Warn | draw.Bold).Text("+ "), draw.Plain.Text(readout))
	}
	switch {
	case v.err != nil:
		badge(c, draw.Bad.Text("✗ Not solved"), draw.Plain.Text(v.err.Error()))
	case v.waiting():
		expected, bytes := cost(s.Setting())
		badge(c, draw.Accent.Text("space to solve"), draw.Plain.Textf("It may take %s and %s.", duration(expected), memory(bytes)))
	case s.scene.Concealed:
		badge(c, draw.Muted.Text("? Hidden"), draw.Muted.Text("The verdict waits for your prediction."))
	case v.result == nil:
		s.drawProgress(c)
	default:
		kind := outcomeOf(v.result)
		name := outcomeGlyphs[kind]
		name.Text += [...]string{exact: " Exact", refinedOnly: " Close", wrong: " Wrong"}[kind]
		took := draw.Muted.Text(" " + duration(time.Duration(v.result.Solution.Seconds*float64(time.Second))))
		badge(c, name, draw.Plain.Text(v.result.Verdict()), draw.Warn.Text(s.surprise()), took)
	}
}

// badge writes a name that can be read across a room, and then some sentences. The last ones go if there is no room.
func badge(c draw.Canvas, name draw.Span, sentences ...draw.Span) {
	end := c.Print(0, 0, (name.Style | draw.Bold | draw.Reverse).Text(" "+name.Text+" "))
	_, text := c.SplitX(end + 1)
	if c.Height() > 3 {
		_, text = c.SplitY(2)
	}
	for len(sentences) > 1 && len(c.Theme().Wrap(text.Width(), sentences...)) > text.Height() {
		sentences = sentences[:len(sentences)-1]
	}
	text.Paragraph(0, sentences...)
}

// surprise says so when the theory on screen and this graph disagree.
func (s *Screen) surprise() string {
	o, recovered := &s.outlook, s.solve.result.Recovered
	holds := slices.ContainsFunc(o.facts.conditions, func(c theory.Condition) bool { return c.Holds && !c.Converse })
	switch {
	case !o.forecastFresh:
	case !recovered && holds:
		return " A theorem holds at this c, but the true c is unknown."
	case recovered == (o.regime >= theory.Recovers):
	case math.IsNaN(o.forecast) || o.forecast > 0.2 && o.forecast < 0.8:
		return " Near an edge, graphs go either way."
	default:
		return fmt.Sprintf(" The forecast, a heuristic, gave recovery %s.", percent(o.forecast))
	}
	return ""
}

func (s *Screen) drawProgress(c draw.Canvas) {
	p := s.solve.progress
	x := c.Print(0, 0, draw.Muted.Text(" Solving… "))
	if p.Iterations == 0 {
		return
	}
	words := draw.Muted.Textf(" %2.0f%%  %s", 100*p.Fraction, duration(time.Since(s.solve.started).Truncate(time.Second/2)+time.Second/2))
	bar := c.Sub(x, 0, min(c.Width()-x-12, 60), 1)
	widget.Bar(bar, p.Fraction, draw.Accent)
	c.Print(x+bar.Width(), 0, words)
}

package theory

import (
	"math"
	"strings"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

func (s *Screen) drawLimits(c draw.Canvas) {
	c = widget.Panel(c, "Limits", draw.Muted.Text("threshold 1, no c"))
	o := s.outlook
	if o == nil {
		return
	}
	var text []draw.Line
	for _, limit := range []struct {
		name         string
		ratio        float64
		above, below string
	}{
		{"detection", o.limits.Detection, "guessing is beaten", "no fast method helps"},
		{"information", o.limits.Information, "exact is possible", "nothing is exact"},
		{"program", o.limits.Program, "nodes stay put", "some node leaves"},
	} {
		mark, meaning := draw.Good.Text("✓ "), limit.above
		if limit.ratio < 1 {
			mark, meaning = draw.Bad.Text("✗ "), limit.below
		}
		ratio := number(limit.ratio)
		gap := strings.Repeat(" ", max(1, 17-len(limit.name)-c.Theme().Width(draw.Plain.Text(ratio))))
		text = append(text, draw.Line{mark, draw.Plain.Text(limit.name + gap), draw.Bold.Text(ratio), draw.Muted.Text(" " + meaning)})
	}
	forecast := draw.Line{draw.Muted.Text("The forecast is for psd only.")}
	if !math.IsNaN(o.forecast) {
		forecast = draw.Line{draw.Plain.Text("Forecast "), draw.Bold.Textf("%.0f%%", 100*o.forecast), draw.Muted.Text(" recovered, a heuristic")}
	}
	text = append(text,
		draw.Line{draw.Muted.Text("These hold as n grows, for equal clusters and the best weights. At this size they are bands, not walls.")}, nil,
		forecast, draw.Line{draw.Plain.Text("Regime: "), draw.Bold.Text(o.regime.String())}, nil,
		draw.Line{draw.Muted.Text(s.setting.PartitionWords())})
	scroll := new(int)
	if s.page == limitsPage {
		scroll = &s.scroll
	}
	drawText(c, text, scroll)
}

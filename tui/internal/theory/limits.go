package theory

import (
	"math"

	"github.com/planted-explorer/planted/model/theory"
	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/trialview"
)

func (s *Screen) drawLimits(c draw.Canvas) {
	c = widget.Panel(c, "Limits", draw.Muted.Text("threshold 1, no c"))
	o := s.outlook
	if o == nil {
		return
	}
	var text []draw.Line
	for _, limit := range o.limits.Explain(s.setting) {
		text = append(text, trialview.Limit(limit, c.Width()-2, true)...)
	}
	forecast := draw.Line{draw.Muted.Text("The forecast is for psd only.")}
	if !math.IsNaN(o.forecast) {
		forecast = draw.Line{draw.Plain.Text("Forecast "), draw.Bold.Text(words.Estimate(o.forecast)), draw.Muted.Text(" recovered, a heuristic")}
	}
	text = append(text,
		draw.Line{draw.Muted.Text("For the best weights, these are " + theory.LimitsCaveat + ".")}, nil,
		forecast, draw.Line{draw.Plain.Text("Regime: "), draw.Bold.Text(o.regime.String())}, nil,
		draw.Line{draw.Muted.Text(s.setting.PartitionWords())})
	scroll := new(int)
	if s.page == limitsPage {
		scroll = &s.scroll
	}
	drawText(c, text, scroll)
}

package explore

import (
	"fmt"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model/theory"
	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/tui/draw"
)

func (s *Screen) drawVerdict(c draw.Canvas) { s.pane.DrawVerdict(c, s.surprise()) }

// surprise says so when the theory on screen and this graph disagree.
func (s *Screen) surprise() string {
	if s.Result() == nil {
		return ""
	}
	o, recovered := &s.outlook, s.Result().Recovered
	holds := slices.ContainsFunc(o.facts.conditions, func(c theory.Condition) bool { return c.Holds && !c.Converse })
	switch {
	case !o.forecastFresh:
	case !recovered && holds:
		return "A theorem holds at this c, but the true c is unknown. "
	case recovered == (o.regime >= theory.Recovers):
	case math.IsNaN(o.forecast) || o.forecast > 0.2 && o.forecast < 0.8:
		return "The ruler's edges are only estimates. "
	default:
		return fmt.Sprintf("The forecast, a heuristic, gave recovery %s. ", words.Estimate(o.forecast))
	}
	return ""
}

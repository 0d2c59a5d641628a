package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/solver"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// Spectrum is a histogram of the bulk of eigenvalues, with a pin for each of those that the method used.
type Spectrum struct {
	*solver.Spectrum
	Nodes int
}

// past returns how far a value lies beyond the edge, on the informative side.
func (s Spectrum) past(value float64) float64 {
	if s.Lowest {
		return s.Edge - value
	}
	return value - s.Edge
}

// captions say how many eigenvalues have left the bulk, from the fullest to the shortest.
func (s Spectrum) captions() []string {
	out := 0
	for _, value := range s.Leading {
		if s.past(value) > 0 {
			out++
		}
	}
	short := fmt.Sprintf("● %d of %d past the edge", out, len(s.Leading))
	why := ": such eigenvalues carry the clusters"
	first, last := s.Bulk[0], s.Bulk[len(s.Bulk)-1]
	// The edge of a random matrix's bulk wanders by about this much (Tracy and Widom).
	wander := (last - first) * math.Pow(float64(s.Nodes), -2.0/3)
	switch {
	case max(s.past(first), s.past(last)) > max(wander, 0.02*(last-first)):
		why = ", but so is some of the bulk: hubs can do that"
	case out == 0:
		why = ": inside the bulk, an eigenvector is mostly noise"
	case s.past(s.Leading[0]) < wander:
		why = ", but barely: noise can do that"
	}
	if s.Estimated {
		return []string{short + why + ". The bulk's shape is estimated", short + why, short}
	}
	return []string{short + why, short}
}

// Draw implements Figure.
func (s Spectrum) Draw(c draw.Canvas) {
	all := slices.Concat(s.Bulk, s.Leading, []float64{s.Edge})
	low, high := slices.Min(all), slices.Max(all)
	if len(s.Bulk) == 0 || !(high-low > 1e-9) {
		Note("There is no bulk of eigenvalues to show.").Draw(c)
		return
	}
	plot, axis := captioned(c, s.captions()...).SplitY(-1)
	if plot.Width() < 4 {
		return
	}
	column := func(value float64) int { return widget.Column(plot, 0.02+0.96*(value-low)/(high-low)) }
	heading, plot := plot.SplitY(1)
	edge := column(s.Edge)
	plot.Sub(edge, 0, 1, plot.Height()).Fill(draw.Faint.Text("┊"))
	heading.Print(max(0, min(edge-2, heading.Width()-4)), 0, draw.Muted.Text("edge"))
	s.drawBulk(plot, column)
	s.drawPins(plot, column)

	axis.Fill(draw.Faint.Text("─"))
	first := axis.Print(0, 0, draw.Muted.Text(words.Number(low, 2)+" "))
	last := axis.PrintRight(0, draw.Muted.Text(" "+words.Number(high, 2)))
	if zero := column(0); low < 0 && zero > first+1 && zero < last-2 {
		axis.Print(zero-1, 0, draw.Muted.Text(" 0 "))
	}
}

func (s Spectrum) drawBulk(plot draw.Canvas, column func(float64) int) {
	counts := make([]int, plot.Width())
	for _, value := range s.Bulk {
		counts[column(value)]++
	}
	tallest := float64(slices.Max(counts))
	for x, count := range counts {
		widget.Rise(plot.Sub(x, 0, 1, plot.Height()), 0.85*float64(count)/tallest, draw.Series(5))
	}
}

// drawPins stacks the heads of pins that share a column.
func (s Spectrum) drawPins(plot draw.Canvas, column func(float64) int) {
	stacked, top := map[int]int{}, int(math.Round(0.55*float64(plot.Height())))
	for _, value := range s.Leading {
		x, style := column(value), draw.Warn
		if s.past(value) > 0 {
			style = draw.Good
		}
		if stacked[x] == 0 {
			plot.Sub(x, top+1, 1, plot.Height()).Fill(style.Text("│"))
		}
		plot.Print(x, top-stacked[x], style.Text("●"))
		stacked[x]++
	}
}

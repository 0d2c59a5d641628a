package sweepchart

import (
	"cmp"
	"math"
	"slices"

	"github.com/planted-explorer/planted/sample/sweep"
	"github.com/planted-explorer/planted/tui/draw"
)

// Of returns the chart of a sweep against one of its Measures: a phase diagram
// for a plane against its own parameter, and otherwise recovery curves. With
// extras each curve has the refined rate and the forecast beside it.
func Of(s *sweep.Sweep, x Measure, extras bool) draw.Chart {
	axes, points := s.Axes(), s.Points()
	if s.Plane() && x.ID == axes[0].Param.Name {
		return phase(s)
	}
	chart := draw.Chart{Title: "Exact recovery against " + x.Label, Subtitle: subtitle(s), X: x.axis(points), Y: RateAxis(false)}
	if s.Plane() || len(axes) == 0 {
		if len(axes) == 0 && len(points) > 1 {
			chart.Subtitle = "" // the points share no setting
		}
		chart.Curves = []draw.Curve{{Style: Hue(0), Stroke: draw.Dots, Points: measured(points, x)}}
		for i := range chart.Curves[0].Points {
			if p := &chart.Curves[0].Points[i]; len(points) > 1 {
				p.Low, p.High = 0, 0 // so many intervals would hide the points
			}
		}
		return withThreshold(chart, x, points)
	}
	chart.Y = RateAxis(true)
	along, _ := s.Rows()
	// The keys go in the legend. Beside several curves they are grey, and each curve's own take its colour.
	keys := []draw.Curve{{Name: "refined", Style: Hue(1), Stroke: draw.Dashed}, {Name: "forecast (heuristic)", Style: draw.Muted, Stroke: draw.Dotted}}
	if x.names != nil {
		keys[0].Stroke, keys[1].Stroke = draw.Rings, draw.Dots
	}
	var beside []draw.Curve
	for r, row := range Rows(s) {
		var line []sweep.Point
		refined, forecast := draw.Curve{Style: keys[0].Style, Stroke: keys[0].Stroke}, draw.Curve{Style: keys[1].Style, Stroke: keys[1].Stroke}
		for _, i := range row {
			p := points[i]
			if line = append(line, p); p.Trials > 0 {
				refined.Points = append(refined.Points, draw.Point{X: x.Of(p), Y: p.RefinedRate()})
			}
			forecast.Points = append(forecast.Points, draw.Point{X: x.Of(p), Y: p.Forecast()})
		}
		program := draw.Curve{Name: "program", Style: Hue(r), Points: measured(line, x)}
		if len(axes) == 2 {
			program.Name = Name(axes[1-along].Param, line[0].Values[1-along])
			refined.Style, forecast.Style, keys[0].Style = program.Style, program.Style, draw.Muted
		}
		chart.Curves, beside = append(chart.Curves, program), append(beside, refined, forecast)
	}
	if !slices.ContainsFunc(points, func(p sweep.Point) bool { return !math.IsNaN(p.Forecast()) }) {
		keys = keys[:1]
	}
	if extras {
		chart.Curves = slices.Concat(chart.Curves, beside, keys)
	}
	return withThreshold(chart, x, points)
}

// RateAxis returns the axis of a recovery rate.
func RateAxis(intervals bool) draw.Axis {
	if intervals {
		return draw.Axis{Label: "recovered exactly, with 95% interval", Percent: true, Max: 1}
	}
	return draw.Axis{Label: "graphs recovered exactly", Percent: true, Max: 1}
}

// Hue returns the colour of the i-th curve, starting with those that differ most.
func Hue(i int) draw.Style {
	order := []int{1, 0, 3, 2, 6, 5, 4}
	return draw.Series(order[i%len(order)])
}

// Rows is s.Rows with the rows, and the points of each, in the order of a chart's axes.
func Rows(s *sweep.Sweep) [][]int {
	along, rows := s.Rows()
	points := s.Points()
	order := func(axis int) func(a, b int) int {
		m := parameter(s, axis)
		return func(a, b int) int { return cmp.Compare(m.Of(points[a]), m.Of(points[b])) }
	}
	if len(s.Axes()) > 0 {
		within := order(along)
		for _, row := range rows {
			slices.SortFunc(row, within)
		}
	}
	if len(rows) > 1 {
		between := order(1 - along)
		slices.SortFunc(rows, func(a, b []int) int { return between(a[0], b[0]) })
	}
	return rows
}

// measured returns the rate and 95% interval of each point that has a trial.
func measured(points []sweep.Point, x Measure) []draw.Point {
	var rates []draw.Point
	for _, p := range points {
		if p.Trials > 0 {
			low, high := p.Interval()
			rates = append(rates, draw.Point{X: x.Of(p), Y: p.Rate(), Low: low, High: high})
		}
	}
	return rates
}

// withThreshold fixes the x axis, so that it stays put while the points fill
// in, and marks the measure's threshold if that is in view.
func withThreshold(chart draw.Chart, x Measure, points []sweep.Point) draw.Chart {
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		if v := x.Of(p); math.Abs(v) < math.MaxFloat64 {
			low, high = min(low, v), max(high, v)
		}
	}
	chart.X.Min, chart.X.Max = low, high
	if x.threshold == nil {
		return chart
	}
	if at := x.threshold(points[0].Setting); low < at && at < high {
		line := draw.Curve{Name: x.line.Name, Style: draw.Faint, Stroke: draw.Solid, Points: []draw.Point{{X: at}, {X: at, Y: 1}}}
		if x.line.Stroke == draw.Solid {
			line.Name += " starts to hold"
		}
		chart.Curves = append(chart.Curves, line)
	}
	return chart
}

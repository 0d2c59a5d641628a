package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/sample/sweep"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/sweepchart"
)

// Value is a parameter's value: in JSON a number, a list of numbers or a name.
type Value string

// MarshalJSON implements json.Marshaler. Values come from model, so need no escapes.
func (v Value) MarshalJSON() ([]byte, error) {
	if _, err := strconv.ParseFloat(string(v), 64); err == nil {
		return []byte(v), nil
	}
	if strings.Contains(string(v), ",") {
		return []byte("[" + v + "]"), nil
	}
	return []byte(`"` + v + `"`), nil
}

func newValues(axes []sweep.Axis, values []string) map[string]Value {
	named := map[string]Value{}
	for a, axis := range axes {
		named[axis.Param.Name] = Value(values[a])
	}
	return named
}

// Point is the outcome of the trials at one setting.
type Point struct {
	Values           map[string]Value `json:"values"`
	Trials           int              `json:"trials"`
	Recovered        int              `json:"recovered"`
	RefinedRecovered int              `json:"refined_recovered"`
	Certified        int              `json:"certified"`
	Unfinished       int              `json:"unfinished"`
	Rate             Number           `json:"rate"`
	Low              Number           `json:"low"`
	High             Number           `json:"high"`
	Forecast         Number           `json:"forecast"`
	Predictors       Predictors       `json:"predictors"`
	Limits           Limits           `json:"limits"`
	Flags            string           `json:"flags"`
}

func newPoint(axes []sweep.Axis, p sweep.Point) Point {
	low, high := p.Interval()
	t := p.Theory()
	return Point{
		newValues(axes, p.Values), p.Trials, p.Recovered, p.Refined, p.Certified, p.Unfinished,
		Number(p.Rate()), Number(low), Number(high), Number(p.Forecast()), NewPredictors(t.Predictors),
		Limits{Number(t.Limits.Detection), Number(t.Limits.Information), Number(t.Limits.Program)}, p.Setting.String(),
	}
}

// Crossing is where a curve passes a rate, with each theorem's critical c there.
type Crossing struct {
	Rate      float64           `json:"rate"`
	Values    map[string]Value  `json:"values"`
	CriticalC map[string]Number `json:"critical_c"`
	// The 95% intervals of the crossing and of each c. An open end is null.
	Low           Number            `json:"low"`
	High          Number            `json:"high"`
	CriticalCLow  map[string]Number `json:"critical_c_low"`
	CriticalCHigh map[string]Number `json:"critical_c_high"`
}

// Sweep is the result of "planted sweep" and "planted merge".
type Sweep struct {
	Format    int        `json:"format"`
	Points    []Point    `json:"points"`
	Crossings []Crossing `json:"crossings"`
}

// NewSweep describes s as it stands.
func NewSweep(s *sweep.Sweep) Sweep {
	out, points, axes := Sweep{Format: Format, Crossings: []Crossing{}}, s.Points(), s.Axes()
	for _, p := range points {
		out.Points = append(out.Points, newPoint(axes, p))
	}
	along, rows := s.Rows()
	for r, row := range rows {
		for _, c := range s.Crossings(r, 0.5, 0.95) {
			crossing := Crossing{
				Rate: c.Rate, Values: newValues(axes, points[row[0]].Values), Low: Number(c.Low), High: Number(c.High),
				CriticalC: map[string]Number{}, CriticalCLow: map[string]Number{}, CriticalCHigh: map[string]Number{},
			}
			crossing.Values[axes[along].Param.Name] = Value(strconv.FormatFloat(c.Value, 'g', 6, 64))
			for _, constant := range c.Constants {
				crossing.CriticalC[constant.Condition.ID] = Number(constant.C)
				crossing.CriticalCLow[constant.Condition.ID] = Number(constant.Low)
				crossing.CriticalCHigh[constant.Condition.ID] = Number(constant.High)
			}
			out.Crossings = append(out.Crossings, crossing)
		}
	}
	return out
}

// Chart adds a chart, in about the shape of a slide.
func (p *Page) Chart(c draw.Chart) {
	p.Line()
	p.Raw(c.Text(p.theme, p.width, 10+p.width/6))
}

// table adds rows under their headings, with each column as wide as it needs and set to the right.
func (p *Page) table(headings []string, rows []draw.Line) {
	var head draw.Line
	for _, heading := range headings {
		head = append(head, draw.Muted.Text(heading))
	}
	rows = append([]draw.Line{head}, rows...)
	widths := make([]int, len(headings))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], p.theme.Width(cell))
		}
	}
	for _, row := range rows {
		var line draw.Line
		for i, cell := range row {
			line = append(line, draw.Plain.Text(strings.Repeat(" ", 2+widths[i]-p.theme.Width(cell))), cell)
		}
		p.Line(line...)
	}
}

func plain(texts ...string) draw.Line {
	var line draw.Line
	for _, text := range texts {
		line = append(line, draw.Plain.Text(text))
	}
	return line
}

func symbols(axes []sweep.Axis) []string {
	var names []string
	for _, axis := range axes {
		names = append(names, axis.Param.Symbol)
	}
	return names
}

var tallyHeadings = []string{"recovered", "rate", "95% interval", "refined", "unfinished"}

func tallyCells(t sweep.Tally) draw.Line {
	unfinished := draw.Muted.Text("0")
	if t.Unfinished > 0 {
		unfinished = draw.Warn.Textf("%d", t.Unfinished)
	}
	return draw.Line{
		draw.Plain.Textf("%d/%d", t.Recovered, t.Trials), draw.Bold.Text(sweepchart.Percent(t.Rate())),
		draw.Muted.Text(sweepchart.Interval(t)), draw.Plain.Text(sweepchart.Percent(t.RefinedRate())), unfinished,
	}
}

// Sweep adds the chart of s, its table, and the critical c at its crossings.
func (p *Page) Sweep(s *sweep.Sweep, chart draw.Chart) {
	points, axes := s.Points(), s.Axes()
	if chart.Subtitle != "" {
		p.Paragraph(draw.Bold.Text(chart.Subtitle))
	}
	if len(points) > 1 {
		p.Chart(chart)
	}
	p.Line()
	total := pooled(points)
	var rows []draw.Line
	headings := symbols(axes)
	for _, row := range sweepchart.Rows(s) {
		for _, i := range row {
			point := points[i]
			if len(axes) == 0 {
				headings, point.Values = []string{"KL sum"}, []string{figure(point.Theory().Predictors.KLSum)}
			}
			rows = append(rows, slices.Concat(plain(point.Values...), tallyCells(point.Tally), plain(sweepchart.Percent(point.Forecast()))))
		}
	}
	if s.Plane() {
		p.Paragraph(draw.Muted.Textf("%d trials at %d points, of which --csv and --json list every one.", total.Trials, len(points)))
	} else {
		p.table(slices.Concat(headings, tallyHeadings, []string{"forecast"}), rows)
		p.Indented(2, draw.Muted.Text("Refinement is told the number of clusters. The forecast is a heuristic."))
	}
	p.unfinished(total)
	p.crossings(s)
}

func pooled(points []sweep.Point) (total sweep.Tally) {
	for _, p := range points {
		total = total.Plus(p.Tally)
	}
	return total
}

func (p *Page) unfinished(total sweep.Tally) {
	if total.Unfinished > 0 {
		p.Indented(2, draw.Warn.Textf("%d of %d trials hit the solver's limit, and were judged on where it stopped.", total.Unfinished, total.Trials))
	}
}

func (p *Page) crossings(s *sweep.Sweep) {
	along, rows := s.Rows()
	axes, points := s.Axes(), s.Points()
	var crossings []sweep.Crossing
	var theorems []string
	for r := range rows {
		for _, c := range s.Crossings(r, 0.5, 0.95) {
			crossings = append(crossings, c)
			for _, constant := range c.Constants {
				if !slices.Contains(theorems, constant.Condition.Short) {
					theorems = append(theorems, constant.Condition.Short)
				}
			}
		}
	}
	if crossings == nil {
		return
	}
	var lines []draw.Line
	for _, c := range crossings {
		estimates := plain(append([]string{sweepchart.Percent(c.Rate)}, points[rows[c.Row][0]].Values...)...)
		estimates = append(estimates, slices.Repeat(plain("–"), len(theorems))...)
		intervals := make(draw.Line, len(estimates))
		put := func(column int, style draw.Style, value, low, high float64) {
			estimate, interval := sweepchart.Measured(value, low, high)
			estimates[column], intervals[column] = style.Text(estimate), draw.Muted.Text(interval)
		}
		put(1+along, draw.Plain, c.Value, c.Low, c.High)
		for _, constant := range c.Constants {
			put(1+len(axes)+slices.Index(theorems, constant.Condition.Short), draw.Bold, constant.C, constant.Low, constant.High)
		}
		lines = append(lines, estimates, intervals)
	}
	p.Heading("The unknown c, measured", "critical c where the rate crosses, with 95% intervals")
	p.table(slices.Concat([]string{"rate"}, symbols(axes), theorems), lines)
}

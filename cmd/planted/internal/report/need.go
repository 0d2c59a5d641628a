package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/sweep"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/sweepchart"
)

// Question is what "planted need" was asked, and its answers so far.
type Question struct {
	Param   model.Param
	Target  float64
	Grid    *sweep.Sweep // the settings asked about; it runs no trials
	Answers []Answer     // one for each point of Grid
}

// Answer is what one setting needs.
type Answer struct {
	Need             *sweep.Need
	Forecast         float64
	Program, Refined sweep.Threshold
}

// Need is the result of "planted need".
type Need struct {
	Format    int          `json:"format"`
	Parameter string       `json:"parameter"`
	Target    float64      `json:"target"`
	Results   []NeedResult `json:"results"`
	Slopes    []Slope      `json:"slopes"`
}

// NeedResult is an Answer. A value is null where none is enough.
type NeedResult struct {
	Values        map[string]Value `json:"values"`
	Value         Number           `json:"value"`
	Low           Number           `json:"low"`
	High          Number           `json:"high"`
	ForecastValue Number           `json:"forecast_value"`
	RefinedValue  Number           `json:"refined_value"`
	RefinedLow    Number           `json:"refined_low"`
	RefinedHigh   Number           `json:"refined_high"`
	Pairs         Number           `json:"pairs"`
	RefinedPairs  Number           `json:"refined_pairs"`
	Trials        int              `json:"trials"`
	Unfinished    int              `json:"unfinished"`
	Remedies      []string         `json:"remedies"`
}

// Slope is that of one source's answers on log axes.
type Slope struct {
	Values        map[string]Value `json:"values"`
	Source        string           `json:"source"`
	Slope         Number           `json:"slope"`
	StandardError Number           `json:"standard_error"`
}

// pairs returns how many pairs are observed at a value, on average, over all snapshots.
func (a Answer) pairs(value float64) float64 {
	if math.IsNaN(value) {
		return value
	}
	s := a.Need.Setting(value)
	return math.Round(s.Obs * allPairs(s))
}

func allPairs(s model.Setting) float64 { return float64(s.N()*(s.N()-1)/2) * float64(s.Snapshots) }

func (a Answer) total() sweep.Tally { return a.Program.Tally.Plus(a.Refined.Tally) }

func (a Answer) remedies() []sweep.Remedy {
	if a.Need.Assured(a.Program) {
		return nil
	}
	return a.Need.Remedies(a.Program.End)
}

// NewNeed describes the answers to q.
func NewNeed(q Question) Need {
	out, axes, points := Need{Format, q.Param.Name, q.Target, nil, []Slope{}}, q.Grid.Axes(), q.Grid.Points()
	for i, a := range q.Answers {
		remedies := []string{}
		for _, r := range a.remedies() {
			remedies = append(remedies, r.Setting.String())
		}
		out.Results = append(out.Results, NeedResult{
			newValues(axes, points[i].Values), Number(a.Program.Value), Number(a.Program.Low), Number(a.Program.High), Number(a.Forecast),
			Number(a.Refined.Value), Number(a.Refined.Low), Number(a.Refined.High), Number(a.pairs(a.Program.Value)), Number(a.pairs(a.Refined.Value)),
			a.total().Trials, a.total().Unfinished, remedies,
		})
	}
	along, _ := q.Grid.Rows()
	for _, line := range q.scalings() {
		for _, t := range line.trends {
			if slope, standardError := t.Slope(line.x); !math.IsNaN(slope) {
				values := newValues(axes, points[line.row[0]].Values)
				delete(values, axes[along].Param.Name)
				out.Slopes = append(out.Slopes, Slope{values, t.ID, Number(slope), Number(standardError)})
			}
		}
	}
	return out
}

// grouped writes a whole number with commas.
func grouped(v float64) string {
	text := strconv.FormatFloat(v, 'f', 0, 64)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// exact writes a value as its flag would take it.
func exact(v float64) string {
	if math.IsNaN(v) {
		return "none"
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func bounds(t sweep.Threshold) string {
	switch {
	case math.IsNaN(t.Low) && math.IsNaN(t.High):
		return ""
	case math.IsNaN(t.High):
		return exact(t.Low) + " or more"
	case math.IsNaN(t.Low):
		return exact(t.High) + " or less"
	}
	return exact(t.Low) + " to " + exact(t.High)
}

// amount says what a value comes to: its pairs, and its clusters if it changes them.
func (q Question) amount(a Answer, value float64) string {
	s := a.Need.Setting(value)
	words := grouped(a.pairs(value)) + " of " + grouped(allPairs(s)) + " pairs"
	if s.Snapshots > 1 {
		words += fmt.Sprintf(" over %d snapshots", s.Snapshots)
	}
	if q.Param.Name == "size" {
		return s.PartitionWords() + ", " + words
	}
	return words
}

func (q Question) words() string {
	varied := []string{q.Param.Name}
	for _, axis := range q.Grid.Axes() {
		varied = append(varied, axis.Param.Name)
	}
	return sweepchart.Words(q.Grid.Base(), varied...)
}

func (q Question) title() string {
	symbol, words, _ := strings.Cut(sweepchart.Label(q.Param), ", ")
	return fmt.Sprintf("The %s (%s) needed to recover %s%% of graphs", words, symbol, figure(100*q.Target))
}

// Forecasts adds the question, and the answers that take no trial.
func (p *Page) Forecasts(q Question) {
	p.Paragraph(draw.Bold.Text(q.title()))
	p.Paragraph(draw.Muted.Text(q.words()))
	p.Heading("Forecast", "a heuristic, which trials now check")
	switch a := q.Answers[0]; {
	case len(q.Grid.Axes()) > 0:
		var rows []draw.Line
		for i, point := range q.Grid.Points() {
			rows = append(rows, append(plain(point.Values...), draw.Bold.Text(exact(q.Answers[i].Forecast))))
		}
		p.table(append(symbols(q.Grid.Axes()), q.Param.Symbol), rows)
	case q.Grid.Base().Program != model.PSD:
		p.Indented(2, draw.Plain.Textf("There is none for the %s program.", q.Grid.Base().Program))
	case math.IsNaN(a.Forecast):
		p.Indented(2, draw.Plain.Textf("No %s is enough.", q.Param.Symbol))
	default:
		p.Indented(2, draw.Bold.Text(q.Param.Symbol+" = "+exact(a.Forecast)), draw.Plain.Text(", which is "+q.amount(a, a.Forecast)))
	}
}

// Answers adds what the trials found.
func (p *Page) Answers(q Question) {
	var total sweep.Tally
	for _, a := range q.Answers {
		total = total.Plus(a.total())
	}
	p.Heading("Measured", grouped(float64(total.Trials))+" graphs; refinement is told the number of clusters")
	if len(q.Grid.Axes()) > 0 {
		p.manyAnswers(q)
	} else {
		p.oneAnswer(q, q.Answers[0])
	}
	p.unfinished(total)
}

func (p *Page) oneAnswer(q Question, a Answer) {
	end := q.Param.Symbol + " = " + exact(a.Program.End)
	for i, t := range []sweep.Threshold{a.Program, a.Refined} {
		name := p.Cell(11, draw.Plain.Text([]string{"  program", "  refined"}[i]))
		switch successes := []int{t.AtEnd.Recovered, t.AtEnd.Refined}[i]; {
		case bounds(t) == "":
			p.Line(name, draw.Bad.Textf("No %s is enough", q.Param.Symbol), draw.Plain.Textf(": at %s, %d of %d graphs were recovered", end, successes, t.AtEnd.Trials))
		case !a.Need.Assured(t):
			p.Line(name, draw.Warn.Text(q.Param.Symbol+" = "+bounds(t)+", and none may be enough"))
			if !math.IsNaN(t.Value) {
				p.Indented(11, draw.Plain.Text("The best guess is "+exact(t.Value)+", which is "+q.amount(a, t.Value)+"."))
			}
			if t.AtEnd.Trials > 0 {
				p.Indented(11, draw.Plain.Textf("At %s, %d of %d graphs were recovered.", end, successes, t.AtEnd.Trials))
			}
		default:
			p.Line(name, (draw.Good | draw.Bold).Text(q.Param.Symbol+" = "+exact(t.Value)), draw.Muted.Text("  95% interval "+bounds(t)))
			p.Indented(11, draw.Plain.Text(q.amount(a, t.Value)))
		}
	}
	remedies := a.remedies()
	if remedies == nil && (a.Need.Assured(a.Program) || !math.IsNaN(a.Forecast)) {
		return
	}
	p.Heading("What would help", "by the forecast, with "+end)
	for _, r := range remedies {
		change := "--" + r.Param.Name + " " + r.Param.Get(r.Setting)
		if r.Param.Name == "size" {
			change = r.Setting.PartitionWords()
		}
		label := sweepchart.Label(r.Param)
		if label == r.Param.Name {
			label = ""
		}
		p.Line(draw.Plain.Text("  "), p.Cell(24, draw.Bold.Text(change)), draw.Muted.Text(label))
	}
	if remedies == nil {
		p.Indented(2, draw.Plain.Text("No one change is enough. Try laws μ and ν that differ more, larger clusters and more snapshots together."))
	}
}

func (p *Page) manyAnswers(q Question) {
	var rows []draw.Line
	for i, point := range q.Grid.Points() {
		a := q.Answers[i]
		pairs := strings.Replace(grouped(a.pairs(a.Program.Value)), "NaN", "", 1)
		rows = append(rows, slices.Concat(plain(point.Values...), draw.Line{
			draw.Bold.Text(exact(a.Program.Value)), draw.Muted.Text(bounds(a.Program)), draw.Plain.Text(pairs),
			draw.Plain.Text(exact(a.Refined.Value)), draw.Muted.Text(bounds(a.Refined)),
		}))
	}
	p.table(append(symbols(q.Grid.Axes()), q.Param.Symbol, "95% interval", "pairs", "refined", "95% interval"), rows)
	if slices.ContainsFunc(q.Answers, func(a Answer) bool { return !a.Need.Assured(a.Program) }) {
		p.Indented(2, draw.Muted.Text("Where an interval has no end, none may be enough: ask about that setting alone to see what would help."))
	}
	if len(q.Answers) > 1 {
		chart := q.Chart()
		if len(q.Grid.Axes()) == 1 { // a terminal has room for one theorem's line, and the table has the rest
			chart.Curves = chart.Curves[:min(len(chart.Curves), 3)]
		}
		p.Chart(chart)
		p.slopes(q)
	}
}

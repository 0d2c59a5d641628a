package sweep

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/planted-explorer/planted/sample/sweep"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/sweepchart"
)

// where names the cursor's point.
func (s *Screen) where() string {
	var names []string
	for a, axis := range s.sweep.Axes() {
		names = append(names, sweepchart.Name(axis.Param, s.point().Values[a]))
	}
	return strings.Join(names, ", ")
}

// rowName names the cursor's curve or row, if there are several.
func (s *Screen) rowName() string {
	along, _ := s.sweep.Rows()
	if len(s.rows) == 1 {
		return ""
	}
	return sweepchart.Name(s.sweep.Axes()[1-along].Param, s.point().Values[1-along])
}

// fitting joins as many of the pieces as fit across c, and always the first.
func fitting(c draw.Canvas, pieces []draw.Line) draw.Line {
	line := pieces[0]
	for _, piece := range pieces[1:] {
		if c.Theme().Width(line...)+c.Theme().Width(piece...) > c.Width() {
			break
		}
		line = append(line, piece...)
	}
	return line
}

// printPieces writes a row of whole pieces, between margins.
func printPieces(c draw.Canvas, y int, pieces []draw.Line) {
	c = widget.Pad(c)
	c.PrintFit(0, y, fitting(c, pieces)...)
}

// readout describes the cursor's point, the most useful first.
func (s *Screen) readout() []draw.Line {
	p := s.point()
	pieces := []draw.Line{{(draw.Accent | draw.Bold).Text(s.where())}, {draw.Muted.Text("  no graph yet")}}
	if p.Trials > 0 {
		pieces = append(pieces[:1], draw.Line{draw.Bold.Text("  " + sweepchart.Percent(p.Rate())), draw.Muted.Textf(" of %d", p.Trials)},
			draw.Line{draw.Muted.Text(" (" + sweepchart.Interval(p.Tally) + ")")},
			draw.Line{draw.Muted.Text("  refined "), draw.Plain.Text(sweepchart.Percent(p.RefinedRate()))})
	}
	if p.Unfinished > 0 {
		pieces = slices.Insert(pieces, 2, draw.Line{draw.Warn.Textf(", %d unfinished", p.Unfinished)})
	}
	return append(pieces, draw.Line{draw.Muted.Text("  forecast "), draw.Plain.Text(sweepchart.Percent(p.Forecast()))})
}

const pointRows = 8

func (s *Screen) drawPoint(c draw.Canvas) {
	p := s.point()
	c.PrintFit(0, 0, (draw.Accent | draw.Bold).Text(s.where()))
	row := func(y int, name string, value draw.Span, note string) {
		c.Print(0, y, draw.Muted.Text(name))
		c.Sub(0, 0, 17, c.Height()).PrintRight(y, value)
		c.PrintFit(19, y, draw.Muted.Text(note))
	}
	row(1, "recovered", draw.Bold.Text(sweepchart.Percent(p.Rate())), fmt.Sprintf("%d of %d", p.Recovered, p.Trials))
	row(2, "interval", draw.Plain.Text(sweepchart.Interval(p.Tally)), "95% Wilson")
	row(3, "refined", draw.Plain.Text(sweepchart.Percent(p.RefinedRate())), "given r")
	row(4, "forecast", draw.Plain.Text(sweepchart.Percent(p.Forecast())), "heuristic")
	row(5, "certified", draw.Plain.Textf("%d", p.Certified), "")
	unfinished := draw.Plain.Textf("%d", p.Unfinished)
	if p.Unfinished > 0 {
		unfinished.Style = draw.Warn
	}
	row(6, "unfinished", unfinished, "")
	if len(s.measures) > 1 {
		m := s.measures[max(s.measure, 1)]
		row(7, m.Short, draw.Plain.Text(sweepchart.Figure(m.Of(p))), "")
	}
}

// crossing returns the first place where the cursor's row passes a rate.
func (s *Screen) crossing(rate float64) (sweep.Crossing, bool) {
	i := slices.IndexFunc(s.crossings, func(c sweep.Crossing) bool { return c.Rate == rate })
	if i < 0 {
		return sweep.Crossing{Value: math.NaN()}, false
	}
	return s.crossings[i], true
}

func (s *Screen) crossingLine(rate float64) []draw.Line {
	crossing, found := s.crossing(rate)
	if !found {
		return []draw.Line{{draw.Muted.Text(sweepchart.Percent(rate) + " not crossed")}}
	}
	measured := func(name string, value, low, high float64) draw.Line {
		estimate, interval := sweepchart.Measured(value, low, high)
		if interval != "" {
			interval = " (" + interval + ")"
		}
		return draw.Line{draw.Muted.Text(name), draw.Plain.Text(estimate), draw.Muted.Text(interval)}
	}
	pieces := []draw.Line{measured(sweepchart.Percent(rate)+" at "+s.measures[0].Short+" = ", crossing.Value, crossing.Low, crossing.High)}
	before := "  critical c: "
	for _, c := range crossing.Constants {
		pieces = append(pieces, measured(before+c.Condition.Short+" ", c.C, c.Low, c.High))
		before = " · "
	}
	return pieces
}

// constantRows tabulates each theorem's critical c, with its interval, where the cursor's row passes a rate.
func (s *Screen) constantRows(rate float64) [][3]draw.Span {
	name := "at " + sweepchart.Percent(rate)
	crossing, found := s.crossing(rate)
	if !found {
		return [][3]draw.Span{{draw.Plain.Text(name), {}, draw.Muted.Text("not crossed")}}
	}
	row := func(name draw.Span, style draw.Style, value, low, high float64) [3]draw.Span {
		estimate, interval := sweepchart.Measured(value, low, high)
		return [3]draw.Span{name, style.Text(estimate), draw.Muted.Text(interval)}
	}
	rows := [][3]draw.Span{row(draw.Plain.Text(s.measures[0].Short+" "+name), draw.Plain, crossing.Value, crossing.Low, crossing.High)}
	for _, c := range crossing.Constants {
		rows = append(rows, row(draw.Muted.Text("c of "+c.Condition.Short), draw.Bold, c.C, c.Low, c.High))
	}
	return rows
}

func (s *Screen) constantTable() [][3]draw.Span {
	head := [][3]draw.Span{{draw.Accent.Text(s.rowName()), {}, draw.Muted.Text("95% interval")}}
	return slices.Concat(head, s.constantRows(0.5), s.constantRows(0.95))
}

func (s *Screen) drawConstants(c draw.Canvas) {
	rows, right := s.constantTable(), 0
	for _, row := range rows {
		right = max(right, c.Theme().Width(row[2])+1)
	}
	left := c.Sub(0, 0, c.Width()-right, c.Height())
	for y, row := range rows {
		end := left.PrintRight(y, row[1])
		left.Sub(0, 0, end-1, c.Height()).PrintFit(0, y, row[0])
		c.PrintRight(y, row[2])
	}
	note := draw.Muted.Text("The paper never gives c. With these values each theorem would start to hold just where the curve crosses.")
	if len(rows)+1+len(c.Theme().Wrap(c.Width(), note)) <= c.Height() {
		c.Paragraph(len(rows)+1, note)
	}
}

// drawNumbers shows the cursor's row as a table, with the constants beside or below it.
func (s *Screen) drawNumbers(c draw.Canvas) {
	table, constants := c.SplitX(-sideWidth)
	if c.Width() < 78 {
		table, constants = c.SplitY(-len(s.constantTable()) - 2)
		if table.Height() < 5 {
			table, constants = c.SplitY(1)
			printPieces(table, 0, s.readout())
		}
	}
	s.drawConstants(widget.Pad(widget.Panel(constants, "The unknown c, measured")))
	head, body := widget.Panel(table, strings.TrimSpace("Numbers "+s.rowName()), s.state()).SplitY(1)
	write := func(c draw.Canvas, y int, style draw.Style, cells ...string) {
		right := 0
		for i, width := range []int{8, 7, 6, 9, 9, 10, 11, 12} {
			if right += width; right <= c.Width() {
				c.Sub(1, 0, right-1, c.Height()).PrintRight(y, style.Text(cells[i]))
			}
		}
	}
	write(head, 0, draw.Muted, s.measures[0].Short, "graphs", "rate", "95%", "refined", "forecast", "certified", "unfinished")
	along, _ := s.sweep.Rows()
	row := s.rows[s.row]
	first := widget.Scroll(s.column, len(row), body.Height())
	for k, i := range row {
		p := s.points[i]
		pointer, style := widget.Pointer(k == s.column)
		body.Print(0, k-first, pointer)
		write(body, k-first, style, p.Values[along], strconv.Itoa(p.Trials), sweepchart.Percent(p.Rate()), sweepchart.Interval(p.Tally),
			sweepchart.Percent(p.RefinedRate()), sweepchart.Percent(p.Forecast()), strconv.Itoa(p.Certified), strconv.Itoa(p.Unfinished))
	}
	widget.More(body, first, len(row))
	s.zones.Click(body, func(_, y int) { s.column = min(first+y, len(row)-1) })
}

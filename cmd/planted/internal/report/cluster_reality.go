package report

import (
	"fmt"

	"github.com/planted-explorer/planted/cmd/planted/internal/reality"
	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/tui/draw"
)

// Reality is the result of "planted figure reality-mining".
type Reality struct {
	Format int    `json:"format"`
	Name   string `json:"figure"`
	*reality.Result
}

// Reality adds a chart and a table for each scheme.
func (p *Page) Reality(r *reality.Result) {
	p.Paragraph(draw.Bold.Text("Reality Mining: pair accuracy against training size"))
	p.Paragraph(draw.Muted.Text(r.Chart(reality.Schemes[0]).Subtitle))
	for _, scheme := range reality.Schemes {
		p.Heading(scheme.Title, "")
		p.Chart(r.Chart(scheme))
		p.Line()
		headings := []string{"weeks", "fit"}
		for _, size := range scheme.Sizes {
			headings = append(headings, fmt.Sprint(size))
		}
		var rows []draw.Line
		for _, period := range r.Periods {
			for colour, kind := range reality.Fits {
				row := draw.Line{draw.Plain.Textf("%d", period.Weeks), draw.Series(colour).Text(string(kind))}
				for _, size := range scheme.Sizes {
					cell := draw.Muted.Text("–")
					if point, ok := r.Find(scheme, period.Weeks, kind, size); ok {
						cell = draw.Plain.Textf("%.3f", point.Mean)
					}
					row = append(row, cell)
				}
				rows = append(rows, row)
			}
		}
		p.table(headings, rows)
	}
	p.Heading("The degree fit", "not in the paper, and with no training")
	for _, period := range r.Periods {
		p.Indented(2, draw.Bold.Textf("%.3f", period.Degree), draw.Plain.Textf(" over weeks %s to %s, with %s", period.From, period.To, words.Count(period.Nodes, "subject")))
	}
}

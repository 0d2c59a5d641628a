package theory

import (
	"fmt"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

func (s *Screen) drawHistogram(c draw.Canvas) {
	m := s.margins
	note := fmt.Sprintf("seed %d", s.setting.Seed)
	if m != nil && m.hard > 0 {
		note = "certain = ±" + number(m.hard) + " · " + note
	}
	if m != nil && len(m.own) < m.nodes {
		note = words.Whole(len(m.own)) + " of " + words.Count(m.nodes, "node") + " · " + note
	}
	c = widget.Pad(widget.Panel(c, "Each node's total weight", draw.Muted.Text(note)))
	if m == nil {
		c.PrintCentre(c.Height()/2, draw.Muted.Text("Drawing the graph…"))
		return
	}
	caption := draw.Plain.Textf("Every node prefers its own cluster; the weakest weighs %s to it.", number(slices.Min(m.own)))
	if trouble := m.trouble(); trouble != "" {
		caption = draw.Warn.Text(trouble)
	}
	plot, foot := c.SplitY(-len(c.Theme().Wrap(c.Width(), caption)))
	foot.Paragraph(0, caption)

	plot, ruler := plot.SplitY(-1)
	own, rival := plot.SplitY((plot.Height() + 1) / 2)
	b := newBins(slices.Concat(m.own, m.rival), plot.Width())
	plot.Sub(b.zero(), 0, 1, plot.Height()).Fill(draw.Faint.Text("┊"))
	b.drawBars(own, m.own, "to its own cluster", draw.Series(1), true)
	b.drawBars(rival, m.rival, "to its best rival", draw.Series(0), false)
	b.drawAxis(ruler)
}

// bins divides the weights among a row of columns. Bin k holds (k·width, (k+1)·width],
// so that 0 is an edge, and one column between bins −1 and 0 is left for its line.
type bins struct {
	first, count, columns int // columns is the number given to each bin
	width                 float64
}

func newBins(values []float64, columns int) bins {
	b := bins{columns: 1 + columns/50}
	b.count = max(3, (columns-1)/b.columns)
	low, high := min(0, slices.Min(values)), max(0, slices.Max(values))
	if low == high {
		low, high = -1, 1
	}
	b.width = (high - low) / float64(b.count-2)
	b.first = b.of(low)
	return b
}

func (b bins) of(value float64) int { return int(math.Ceil(value/b.width)) - 1 }

func (b bins) zero() int { return -b.first * b.columns }

// drawBars draws one histogram. With wantPositive, bars at or below 0 are in the colour of trouble.
func (b bins) drawBars(c draw.Canvas, values []float64, name string, style draw.Style, wantPositive bool) {
	counts := make([]int, b.count)
	for _, v := range values {
		counts[min(b.of(v)-b.first, b.count-1)]++
	}
	tallest, headroom := slices.Max(counts), 1-0.25/float64(c.Height())
	for k, count := range counts {
		x, barStyle := k*b.columns, style
		if k+b.first >= 0 {
			x++
		} else if wantPositive {
			barStyle = draw.Bad
		}
		widget.Rise(c.Sub(x, 0, b.columns, c.Height()), headroom*float64(count)/float64(tallest), barStyle)
	}
	style |= draw.Bold
	if slices.Index(counts, tallest) > b.count/2 {
		c.Print(0, (c.Height()-1)/2, style.Text(name+" ▸"))
	} else {
		c.PrintRight(c.Height()/2, style.Text("◂ "+name))
	}
}

// drawAxis marks round values about a dozen columns apart.
func (b bins) drawAxis(c draw.Canvas) {
	c.Fill(draw.Faint.Text("─"))
	perColumn := b.width / float64(b.columns)
	step := math.Pow10(int(math.Floor(math.Log10(8 * perColumn))))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < 8*perColumn {
			step *= factor
		}
	}
	for k := -c.Width(); k <= c.Width(); k++ {
		label := draw.Muted.Text(" " + number(float64(k)*step) + " ")
		width := c.Theme().Width(label)
		if x := b.zero() + int(math.Round(float64(k)*step/perColumn)) - width/2; x >= -1 && x+width <= c.Width()+1 {
			c.Print(x, 0, label)
		}
	}
}

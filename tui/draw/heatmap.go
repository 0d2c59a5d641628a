package draw

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Heatmap describes a picture of a symmetric matrix over the nodes of a graph.
type Heatmap struct {
	Title string // shown in images only
	Nodes int
	// At returns the value of the pair i ≠ j, or NaN if it was not observed.
	At    func(i, j int) float64
	Order []int // the node at each place along an edge; nil for 0, 1, 2, …

	Scale     Scale
	Low, High float64 // the ends of the scale; if they are equal it adapts to the values
	Legend    Legend

	Top, Left Band     // clusterings, shown as colours along two edges
	Marks     []Mark   // nodes to point out
	Names     []string // shown beside the rows when each node has one

	Window Window
}

// Legend names what the colours stand for.
type Legend struct {
	Low, High string // words for the ends of the scale, such as "none" and "edge"
	Unit      string // what the numbers are, where the words do not say
	Missing   string // the word for NaN, such as "unseen"; empty if there is none
	WordsOnly bool   // leave the numbers out
}

// Band gives each node's cluster, numbered from 0. A negative one is left blank.
type Band struct {
	Name     string
	Clusters []int
}

// Mark points out some nodes with a glyph.
type Mark struct {
	Name  string
	Glyph Span
	Nodes []int
}

// Window is a square of Span places, from Row and Column. The zero Window shows everything.
type Window struct{ Row, Column, Span int }

// OrderBy returns the nodes sorted by cluster, and otherwise as they were.
func OrderBy(clusters []int) []int {
	order := identity(len(clusters))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(uint(clusters[a]), uint(clusters[b])) })
	return order
}

func identity(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	return order
}

// Picture is a Heatmap reduced to pixels, which is quick to draw.
type Picture struct {
	heatmap   Heatmap
	side      int
	levels    []float64 // row after row, from 0 to 1; NaN where no pair was observed
	low, high float64
}

// Text returns the heatmap and its legend as lines of at most width by height cells.
func (h Heatmap) Text(ctx context.Context, theme Theme, width, height int) (string, error) {
	p, err := h.Sample(ctx, h.Side(width, height))
	if err != nil {
		return "", err
	}
	f := h.frame(width, height)
	c := NewCanvas(theme, width, f.top+(p.side+1)/2+f.legend)
	p.paint(c, f, p.side, 0, 0, Look{})
	return c.String(), nil
}

// maxSamples bounds the rows, and the columns, that one pixel averages.
const maxSamples = 24

// Sample averages the observed pairs under each of side × side pixels. Where a
// pixel covers more than 24 × 24 pairs it takes that many, evenly spread.
func (h Heatmap) Sample(ctx context.Context, side int) (*Picture, error) {
	if h.Order == nil {
		h.Order = identity(h.Nodes)
	}
	h.Window.Span = h.span()
	p := &Picture{heatmap: h, side: side, levels: make([]float64, side*side)}
	rows, columns := h.bins(h.Window.Row, side), h.bins(h.Window.Column, side)
	for y := range side {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x := range side {
			if x < y && h.Window.Row == h.Window.Column {
				p.levels[y*side+x] = p.levels[x*side+y]
			} else {
				p.levels[y*side+x] = h.mean(rows[y], columns[x])
			}
		}
	}
	p.normalise()
	return p, nil
}

func (h Heatmap) span() int { return cmp.Or(h.Window.Span, h.Nodes) }

// under returns the nodes under the k-th of side pixels, counting from a place.
func (h Heatmap) under(first, k, side int) []int {
	from := k * h.span() / side
	return h.Order[first+from : first+max(from+1, (k+1)*h.span()/side)]
}

// bins returns the nodes that each pixel averages. Where the order sorts a band,
// the nearest edge of a pixel moves to each edge of a cluster, which keeps blocks crisp.
func (h Heatmap) bins(first, side int) [][]int {
	span, nodes := h.span(), h.Order[first:]
	edges := make([]int, side+1)
	for k := range edges {
		edges[k] = k * span / max(side, 1)
	}
	for _, band := range []Band{h.Top, h.Left} {
		if band.Clusters == nil || span < 2*side || !slices.IsSortedFunc(h.Order, func(a, b int) int { return band.Clusters[a] - band.Clusters[b] }) {
			continue
		}
		for place := 1; place < span; place++ {
			if k := (2*place*side + span) / (2 * span); k > 0 && k < side && band.Clusters[nodes[place]] != band.Clusters[nodes[place-1]] {
				edges[k] = place
			}
		}
	}
	bins := make([][]int, side)
	for k := range bins {
		bins[k] = spread(nodes[edges[k]:max(edges[k]+1, edges[k+1])])
	}
	return bins
}

func spread(nodes []int) []int {
	if len(nodes) <= maxSamples {
		return nodes
	}
	some := make([]int, maxSamples)
	for k := range some {
		some[k] = nodes[k*len(nodes)/maxSamples]
	}
	return some
}

// huge stands for an infinite value, so that +∞ and −∞ in one pixel cancel.
const huge = 1e30

// mean returns NaN if no pair was observed, and −∞ for a pixel of the diagonal, which has no pairs.
func (h Heatmap) mean(rows, columns []int) float64 {
	if len(rows) == 1 && len(columns) == 1 && rows[0] == columns[0] {
		return math.Inf(-1)
	}
	var sum, count float64
	for _, i := range rows {
		for _, j := range columns {
			if i == j {
				continue
			}
			if v := h.At(i, j); !math.IsNaN(v) {
				sum += min(max(v, -huge), huge)
				count++
			}
		}
	}
	return sum / count
}

// normalise chooses the ends of the scale and turns the means into levels.
func (p *Picture) normalise() {
	diverging := p.heatmap.Scale == Diverging
	if p.low, p.high = p.heatmap.Low, p.heatmap.High; p.low == p.high {
		p.low, p.high = adapt(p.levels, diverging)
	}
	for i, v := range p.levels {
		switch {
		case math.IsInf(v, -1) && diverging:
			v = 0.5
		case !diverging:
			v = (v - p.low) / (p.high - p.low)
		case v < 0:
			v = 0.5 - 0.5*v/p.low
		default:
			v = 0.5 + 0.5*v/p.high
		}
		p.levels[i] = min(max(v, 0), 1)
	}
}

// adapt returns round ends that hold all but the outlying values. Being round,
// they stay put while a setting changes a little.
func adapt(values []float64, diverging bool) (low, high float64) {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool {
		return !(math.Abs(v) < huge/1e6) || diverging && v == 0
	})
	if slices.Sort(values); len(values) > 0 {
		outliers := len(values) / 100
		if low, high = values[outliers], values[len(values)-1-outliers]; low == high {
			low, high = values[0], values[len(values)-1]
		}
	}
	if diverging {
		reach := roundUp(cmp.Or(max(-low, high), 1))
		return -reach, reach
	}
	if low == high {
		return min(low, 0), max(high, 1)
	}
	step := roundUp((high - low) / 5)
	return math.Floor(low/step+1e-9) * step, math.Ceil(high/step-1e-9) * step
}

// roundUp returns the least round number that is at least v > 0.
func roundUp(v float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, digits := range []float64{1, 2, 2.5, 5} {
		if v <= digits*unit*(1+1e-9) {
			return digits * unit
		}
	}
	return 10 * unit
}

package fitview

import (
	"fmt"
	"math"
	"slices"

	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/fit"
	"github.com/planted-explorer/planted/tui/draw"
)

// Layer is what a heatmap shows of each pair.
type Layer int

// The layers.
const (
	Data     Layer = iota // what the graph lists
	Weights               // W
	Solution              // the relaxed Y
)

// Order is how a heatmap's nodes are sorted.
type Order int

// The orders. ByTruth needs a Score.
const (
	ByClusters Order = iota
	AsRead
	ByTruth
)

func (o Order) String() string {
	return [...]string{"by the clusters found", "as read", "by the known groups"}[o]
}

// Unsorted returns the heatmap of a graph that has not been clustered yet. The options must be resolved.
func Unsorted(g *sample.Network, o fit.Options) draw.Heatmap {
	h := dataHeatmap(g, o)
	h.Nodes, h.At = g.Nodes(), fit.Evidence(g, o)
	for _, name := range g.Names {
		h.Names = append(h.Names, sample.Printable(name))
	}
	return h
}

// dataHeatmap returns the title, scale and legend for what fit.Evidence gives.
func dataHeatmap(g *sample.Network, o fit.Options) (h draw.Heatmap) {
	if o.Unlisted == fit.Unobserved || slices.ContainsFunc(g.Contacts, func(c sample.Contact) bool { return !c.Observed() }) {
		h.Legend.Missing = "unseen"
	}
	counts := o.Kind == fit.Degree || o.Kind == fit.Independent || o.Kind == fit.Markov
	switch {
	case counts && g.T() > 1:
		h.Title = "Snapshots with a link"
	case o.Kind == fit.Union || counts && (o.Kind != fit.Degree || g.Snapshots != nil) ||
		g.Categories == nil && !slices.ContainsFunc(g.Contacts, func(c sample.Contact) bool { return c.Value < 0 || c.Value > 0 && c.Value != 1 }):
		h.Title, h.Legend.Low, h.Legend.High = "Links", "none", "link"
	case g.Categories != nil:
		h.Title, h.Legend.Low, h.Legend.High = "Labels", sample.Printable(g.Categories[0]), sample.Printable(g.Categories[len(g.Categories)-1])
		h.High = float64(len(g.Categories) - 1)
	case g.Values == sample.Labelled:
		h.Title = "Labels"
	default:
		h.Title = "Values"
	}
	if slices.ContainsFunc(g.Contacts, func(c sample.Contact) bool { return c.Value < 0 }) {
		h.Scale = draw.Diverging
	}
	return h
}

// Plainest returns the layer that shows the clusters best: the data, unless
// they are categories, whose mean over a pixel says little.
func (v *View) Plainest() Layer {
	if v.Options.Kind == fit.Labels && (len(v.Laws) > 2 || v.Network.Categories != nil) {
		return Weights
	}
	return Data
}

// Heatmap returns a layer, with the clusters and the known groups along its edges.
func (v *View) Heatmap(layer Layer, order Order) draw.Heatmap {
	h := dataHeatmap(v.Network, v.Options)
	switch layer {
	case Data:
		h.At = v.data
	case Weights:
		h = draw.Heatmap{Title: "Weights", Scale: draw.Diverging, Legend: draw.Legend{Low: "apart", High: "together", Missing: h.Legend.Missing}}
		h.At = func(i, j int) float64 {
			if w := v.Problem.W[i*v.Problem.N+j]; w != 0 || !math.IsNaN(v.data(i, j)) {
				return w
			}
			return math.NaN()
		}
	case Solution:
		h = draw.Heatmap{Title: "Solution Y", At: v.Solution.Y.At, High: 1, Legend: draw.Legend{Low: "apart", High: "together"}}
	}
	h.Nodes = len(v.Nodes)
	for i := range v.Nodes {
		h.Names = append(h.Names, v.Label(i))
	}
	h.Top = draw.Band{Name: "found", Clusters: v.Clusters}
	if h.Left = h.Top; v.Score != nil {
		h.Left = draw.Band{Name: "known", Clusters: v.aligned}
		h.Marks = []draw.Mark{{Name: "differs", Glyph: draw.Bad.Text("✗"), Nodes: v.Score.Misplaced}}
	}
	switch order {
	case ByClusters:
		h.Order = v.sortedBy(v.Clusters)
	case ByTruth:
		h.Order = v.sortedBy(v.aligned)
	}
	return h
}

func (v *View) data(i, j int) float64 { return v.evidence(v.Nodes[i], v.Nodes[j]) }

// Pair describes the pair i ≠ j in a line.
func (v *View) Pair(i, j int) string {
	node := func(i int) string {
		if v.Group(i) != "" {
			return fmt.Sprintf("%s (%d, %s)", v.Label(i), v.Clusters[i], v.Group(i))
		}
		return fmt.Sprintf("%s (%d)", v.Label(i), v.Clusters[i])
	}
	return fmt.Sprintf("%s and %s: %s · weight %s · Y %.2f", node(i), node(j),
		Value(v.Network, v.Options, v.data(i, j)), Number(v.Problem.W[i*v.Problem.N+j]), max(0, v.Solution.Y.At(i, j)))
}

// Value words what fit.Evidence gives for a pair.
func Value(g *sample.Network, o fit.Options, value float64) string {
	reads := o.Kind != fit.Labels && o.Kind != fit.Gaussian && o.Kind != fit.Weights
	switch {
	case math.IsNaN(value):
		return "unobserved"
	case g.Categories != nil && value != math.Round(value):
		return "several labels"
	case g.Categories != nil && int(value) == len(g.Categories):
		return "unlisted"
	case g.Categories != nil:
		return sample.Printable(g.Categories[int(value)])
	case reads && value == 0:
		return "no link"
	case reads && g.T() > 1 && o.Kind != fit.Union:
		return fmt.Sprintf("linked in %.0f of %d snapshots", value, g.T())
	case reads && (o.Kind != fit.Degree || g.Values == sample.Unweighted):
		return "linked"
	}
	return "value " + Number(value)
}

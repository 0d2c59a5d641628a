package fitview

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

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
	h.Nodes, h.Rows, h.At = g.Nodes(), g.Rows, fit.Evidence(g, o)
	h.Names = printable(g.Names)
	if isSparse(g) {
		listed := sync.OnceValue(func() sample.Pairs { return listedPairs(g, nil) })
		h.Listed = func(i int) []uint32 { return listed().Of(i) }
	}
	return h
}

// printable returns the names as they are safe to show: the same slice, if they all are.
func printable(names []string) []string {
	unusual := func(name string) bool {
		return strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' })
	}
	if !slices.ContainsFunc(names, unusual) {
		return names
	}
	safe := make([]string, len(names))
	for i, name := range names {
		safe[i] = sample.Printable(name)
	}
	return safe
}

// isSparse reports whether a picture must be binned from the links, since a sample of pairs would miss them.
func isSparse(g *sample.Network) bool { return g.Nodes() > 400 && g.Len() < g.Nodes()*g.Nodes()/20 }

// listedPairs returns the listed pairs among some nodes, or among all if that is nil.
func listedPairs(g *sample.Network, nodes []int) sample.Pairs {
	if nodes != nil && len(nodes) < g.Nodes() {
		g, _ = g.Among(func(node int) bool {
			_, found := slices.BinarySearch(nodes, node)
			return found
		})
	}
	next := make([]uint32, g.Nodes()+2)
	for links := range g.ByPair() {
		next[links[0].I+2]++
		next[links[0].J+2]++
	}
	for i := range g.Nodes() {
		next[i+2] += next[i+1]
	}
	others := make([]uint32, next[g.Nodes()+1])
	for links := range g.ByPair() {
		i, j := links[0].I, links[0].J
		others[next[i+1]], others[next[j+1]] = j, i
		next[i+1]++
		next[j+1]++
	}
	return sample.Pairs{Start: next[:g.Nodes()+1], Other: others}
}

// anyLink reports whether some link passes a test.
func anyLink(g *sample.Network, test func(sample.Link) bool) bool {
	for l := range g.Links() {
		if test(l) {
			return true
		}
	}
	return false
}

// countsSnapshots reports whether fit.Evidence gives the number of snapshots with a link.
func countsSnapshots(g *sample.Network, o fit.Options) bool {
	return o.Kind == fit.Independent || o.Kind == fit.Markov || o.Kind == fit.Degree && g.Values == sample.Unweighted
}

// dataHeatmap returns the title, scale and legend for what fit.Evidence gives.
func dataHeatmap(g *sample.Network, o fit.Options) (h draw.Heatmap) {
	if o.Unlisted == fit.Unobserved || anyLink(g, func(l sample.Link) bool { return !l.Observed() }) {
		h.Legend.Missing = "unseen"
	}
	counts := countsSnapshots(g, o)
	switch {
	case counts && g.T() > 1:
		h.Title = "Snapshots with a link"
	case o.Kind == fit.Union || counts ||
		g.Categories == nil && !anyLink(g, func(l sample.Link) bool { return l.Value < 0 || l.Value > 0 && l.Value != 1 }):
		h.Title, h.Legend.Low, h.Legend.High = "Links", "none", "link"
	case g.Categories != nil:
		h.Title, h.Legend.Low, h.Legend.High = "Labels", sample.Printable(g.Categories[0]), sample.Printable(g.Categories[len(g.Categories)-1])
		h.High = float64(len(g.Categories) - 1)
	case g.Values == sample.Labelled:
		h.Title = "Labels"
	default:
		h.Title = "Values"
	}
	if anyLink(g, func(l sample.Link) bool { return l.Value < 0 }) {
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
	h := v.plain
	switch layer {
	case Data:
		h.At = v.data
	case Weights:
		h = draw.Heatmap{Title: "Weights", Scale: draw.Diverging, Legend: draw.Legend{Low: "apart", High: "together", Missing: h.Legend.Missing}}
		h.At = func(i, j int) float64 {
			if w := v.Weight(i, j); w != 0 || !math.IsNaN(v.data(i, j)) {
				return w
			}
			return math.NaN()
		}
	case Solution:
		h = draw.Heatmap{Title: "Solution Y", At: v.Solution.Y.At, UnitDiagonal: true, High: 1, Legend: draw.Legend{Low: "apart", High: "together"}}
	}
	if layer != Solution && isSparse(v.Network) {
		h.Listed = func(i int) []uint32 { return v.listed().Of(i) }
	}
	h.Nodes, h.Rows, h.Names = len(v.Nodes), v.rows(), printable(v.Names())
	h.Top = draw.Band{Name: "found", Clusters: v.Clusters}
	h.Left = h.Top
	if v.Score != nil {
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
		Value(v.Network, v.Options, v.data(i, j)), Number(v.Weight(i, j)), max(0, v.Solution.Y.At(i, j)))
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
	case countsSnapshots(g, o) && g.T() > 1:
		return fmt.Sprintf("linked in %.0f of %d snapshots", value, g.T())
	case reads && (o.Kind != fit.Degree || g.Values == sample.Unweighted):
		return "linked"
	}
	return "value " + Number(value)
}

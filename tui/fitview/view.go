// Package fitview puts the clustering of an observed graph into pictures and
// sentences, for a report and a screen alike.
package fitview

import (
	"slices"
	"sync"

	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/fit"
	"github.com/planted-explorer/planted/sample/graphfile"
	"github.com/planted-explorer/planted/sample/score"
	"github.com/planted-explorer/planted/tui/draw"
)

// Graph is a file to show, and how to fit it at first.
type Graph struct {
	Name  string
	File  *graphfile.File
	Truth *graphfile.Truth // or nil
	Fit   fit.Options
	// Command returns the command line for some options and range of time. An
	// end of the range is empty while it is that of the file.
	Command func(o fit.Options, from, to string) string
}

// View is a fit's result, and what is worked out from it once.
type View struct {
	*fit.Result
	Doubts []fit.Doubt // the least certain node first, and those with no link last
	Score  *Score      // nil if fewer than two of the nodes have known groups

	count      int          // of the clusters that have a linked node
	plain      draw.Heatmap // the title, scale and legend of the data
	rowNames   map[string]bool
	listed     func() sample.Pairs
	evidence   func(i, j int) float64
	gap        float64
	groups     []int // of the nodes clustered; −1 where unknown
	groupNames []string
	aligned    []int // groups, numbered after the clusters that they match
}

// Score compares the clusters with the known groups, over the nodes that have one.
type Score struct {
	PairAccuracy, ARI, NMI float64
	Nodes                  int
	Misplaced              []int // the fewest nodes that must move for the two to agree
}

// New prepares a view. Groups gives each node of the network an index into
// names, or −1; it is nil when no truth is known.
func New(r *fit.Result, groups []int, names []string) *View {
	v := &View{Result: r, Doubts: r.Doubts(), evidence: fit.Evidence(r.Network, r.Options), gap: r.Gap(), groupNames: names}
	v.listed = sync.OnceValue(func() sample.Pairs { return listedPairs(r.Network, r.Nodes) })
	v.plain = dataHeatmap(r.Network, r.Options)
	v.setUnlinkedApart()
	v.rowNames = make(map[string]bool, r.Network.Rows)
	for _, name := range r.Network.Names[:r.Network.Rows] {
		v.rowNames[name] = true
	}
	if groups == nil {
		return v
	}
	var known, found, truth []int
	for i, node := range r.Nodes {
		v.groups = append(v.groups, groups[node])
		if groups[node] >= 0 {
			known, found, truth = append(known, i), append(found, r.Clusters[i]), append(truth, groups[node])
		}
	}
	if len(known) < 2 {
		return v
	}
	v.Score = &Score{score.PairAccuracy(found, truth), score.ARI(found, truth), score.NMI(found, truth), len(known), nil}
	for _, k := range score.Misplaced(found, truth) {
		v.Score.Misplaced = append(v.Score.Misplaced, known[k])
	}
	v.aligned = slices.Repeat([]int{-1}, len(r.Nodes))
	for k, group := range score.Align(truth, found) {
		v.aligned[known[k]] = group
	}
	return v
}

func (v *View) setUnlinkedApart() {
	var apart []fit.Doubt
	hasLink := make([]bool, slices.Max(v.Clusters)+1)
	v.Doubts = slices.DeleteFunc(v.Doubts, func(d fit.Doubt) bool {
		if v.IsUnlinked(d.Node) {
			apart = append(apart, d)
			return true
		}
		if c := v.Clusters[d.Node]; !hasLink[c] {
			hasLink[c] = true
			v.count++
		}
		return false
	})
	v.Doubts = append(v.Doubts, apart...)
}

// IsUnlinked reports whether a node has no link.
func (v *View) IsUnlinked(node int) bool {
	_, found := slices.BinarySearch(v.Unlinked, node)
	return found
}

// LeastCertain returns Doubts without the nodes that have no link.
func (v *View) LeastCertain() []fit.Doubt { return v.Doubts[:len(v.Doubts)-len(v.Unlinked)] }

func (v *View) firmestFirst() []fit.Doubt {
	doubts := slices.Clone(v.Doubts)
	slices.Reverse(doubts[:len(v.LeastCertain())])
	return doubts
}

// Count returns the number of clusters, leaving out those that are only a node with no link.
func (v *View) Count() int { return v.count }

// Name returns a node's name. In a two-mode graph, a column that shares a row's name is marked as the column.
func (v *View) Name(node int) string {
	name := v.Result.Name(node)
	if v.Nodes[node] >= v.Network.Rows && v.rowNames[name] {
		return name + " (column)"
	}
	return name
}

// Names returns every node's Name.
func (v *View) Names() []string {
	names := make([]string, len(v.Nodes))
	for node := range names {
		names[node] = v.Name(node)
	}
	return names
}

// Label returns a node's name as it is safe to show.
func (v *View) Label(node int) string { return sample.Printable(v.Name(node)) }

// Group returns the name of a node's known group as it is safe to show, or "".
func (v *View) Group(node int) string {
	if v.groups == nil || v.groups[node] < 0 {
		return ""
	}
	return sample.Printable(v.groupNames[v.groups[node]])
}

// Cluster describes one of the clusters found.
type Cluster struct {
	Nodes   []int  // the firmest member first
	Group   string // the known group with most members in it, if any
	InGroup int    // how many those are
}

// Members returns the clusters, in the order of their numbers.
func (v *View) Members() []Cluster {
	clusters := make([]Cluster, slices.Max(v.Clusters)+1)
	counts := map[[2]int]int{}
	for _, d := range v.firmestFirst() {
		c := &clusters[v.Clusters[d.Node]]
		c.Nodes = append(c.Nodes, d.Node)
		if v.groups == nil || v.groups[d.Node] < 0 {
			continue
		}
		both := [2]int{v.Clusters[d.Node], v.groups[d.Node]}
		counts[both]++
		if counts[both] > c.InGroup {
			c.Group, c.InGroup = v.Group(d.Node), counts[both]
		}
	}
	return clusters
}

// rows counts the rows among the nodes of a two-mode graph. They come first.
func (v *View) rows() int {
	rows, _ := slices.BinarySearch(v.Nodes, v.Network.Rows)
	return rows
}

// sortedBy returns the nodes by cluster, the firmest of each first, and those in none last. Any rows come before the columns.
func (v *View) sortedBy(clusters []int) []int {
	nodes, inTurn, rows := make([]int, len(clusters)), make([]int, len(clusters)), v.rows()
	nextRow, nextOther := 0, rows
	for _, d := range v.firmestFirst() {
		next := &nextOther
		if d.Node < rows {
			next = &nextRow
		}
		nodes[*next], inTurn[*next] = d.Node, clusters[d.Node]
		*next++
	}
	order := draw.OrderSides(inTurn, rows)
	for k, place := range order {
		order[k] = nodes[place]
	}
	return order
}

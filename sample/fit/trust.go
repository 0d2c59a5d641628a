package fit

import (
	"math"
	"slices"

	"github.com/planted-explorer/planted/sample/score"
)

// Sizes returns the size of each cluster.
func (r *Result) Sizes() []int { return sizesOf(r.Clusters) }

// Name returns the name of the i-th node that was clustered.
func (r *Result) Name(i int) string { return r.Network.Names[r.Nodes[i]] }

// Names returns the names of all the nodes that were clustered.
func (r *Result) Names() []string {
	names := make([]string, len(r.Nodes))
	for i := range names {
		names[i] = r.Name(i)
	}
	return names
}

// Weight returns the weight of the i-th and j-th nodes that were clustered.
func (r *Result) Weight(i, j int) float64 {
	if r.Problem.W != nil {
		return r.Problem.At(i, j)
	}
	g := r.scorer.graph
	i, j = r.Nodes[i], r.Nodes[j]
	if i == j || !g.canPair(i, j) {
		return 0
	}
	return r.scorer.weigher()(i, j, g.linksOf(nil, i, j))
}

// Signs reports whether any pair's weight is positive, and whether any is negative.
func (r *Result) Signs() (positive, negative bool) {
	if r.Problem.W != nil {
		return slices.Max(r.Problem.W) > 0, slices.Min(r.Problem.W) < 0
	}
	g, weigh := r.scorer.graph, r.scorer.weigher()
	factor, _ := r.scorer.background()
	positive, negative = factor > 0, factor < 0
	for links := range g.ByPair() {
		w := weigh(int(links[0].I), int(links[0].J), links)
		positive, negative = positive || w > 0, negative || w < 0
		if positive && negative {
			break
		}
	}
	return positive, negative
}

// Certified reports whether a bound proves that, under the fitted weights, no clustering
// outweighs Clusters: none at all, or if Proof is AtMostR none with no more clusters.
// It says nothing of whether the weights suit the graph.
func (r *Result) Certified() bool {
	if !r.Solution.Certified || score.Same(r.Clusters, r.Solution.Clusters) {
		return r.Solution.Certified
	}
	return r.Solution.Weight-r.weight() <= 1e-12*math.Abs(r.Solution.Weight) // a tie
}

// weight returns that of Clusters.
func (r *Result) weight() float64 {
	if r.Problem.W == nil { // nothing was solved
		return r.Solution.Weight
	}
	return r.Problem.Weight(r.Clusters)
}

// Gap returns how far the weight of Clusters lies below the bound on every
// clustering, as a share of the larger of the two in size.
func (r *Result) Gap() float64 {
	weight, bound := r.weight(), r.Solution.UpperBound
	if bound <= weight {
		return 0
	}
	return (bound - weight) / max(math.Abs(bound), math.Abs(weight))
}

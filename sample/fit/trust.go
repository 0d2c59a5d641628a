package fit

import (
	"cmp"
	"math"
	"slices"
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

// Certified reports whether a dual bound proves that, under the last round's
// weights, no clustering at all outweighs Clusters. It says nothing of whether
// the weights suit the graph.
func (r *Result) Certified() bool {
	return r.Solution.Certified && slices.Equal(r.Clusters, bySize(r.Solution.Clusters))
}

// Gap returns how far the weight of Clusters lies below the bound on every
// clustering, as a share of the larger of the two in size.
func (r *Result) Gap() float64 {
	weight, bound := r.Problem.Weight(r.Clusters), r.Solution.UpperBound
	if bound <= weight {
		return 0
	}
	return (bound - weight) / max(math.Abs(bound), math.Abs(weight))
}

// Doubt says how firmly a node belongs to its cluster.
type Doubt struct {
	Node int // an index into Result.Nodes
	// Rival is the cluster that would suit it next best, or −1 for one of its
	// own, which is an option only when the number of clusters is free.
	Rival int
	// Lead is its weight to its own cluster less that to Rival, summed over the
	// snapshots. With estimated laws it is the log of the odds between the two.
	Lead float64
}

// Doubts returns every node, the least certain first.
func (r *Result) Doubts() []Doubt {
	n, sizes := r.Problem.N, r.Sizes()
	doubts, pull := make([]Doubt, n), make([]float64, len(sizes))
	for i, own := range r.Clusters {
		clear(pull)
		for j, w := range r.Problem.W[i*n : (i+1)*n] {
			pull[r.Clusters[j]] += w
		}
		rival, best := -1, math.Inf(-1)
		if len(sizes) == 1 || r.Options.Clusters == 0 && sizes[own] > 1 {
			best = 0
		}
		for c, w := range pull {
			if c != own && w > best {
				rival, best = c, w
			}
		}
		doubts[i] = Doubt{i, rival, (pull[own] - best) * r.draws()}
	}
	slices.SortStableFunc(doubts, func(a, b Doubt) int { return cmp.Compare(a.Lead, b.Lead) })
	return doubts
}

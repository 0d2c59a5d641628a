// Package sample holds labelled graphs: those drawn from a model.Setting, with
// their weight matrices, and those read from users' files.
package sample

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model"
)

// Graph is a graph drawn from a Setting. It stores no labels: each is a
// function of the seed and the pair, the same on every machine and in every
// release. It is safe for concurrent use.
type Graph struct {
	setting    model.Setting
	labeller   model.Labeller
	hidesWhole bool
	truth      []int
}

// Draw returns the graph of a valid setting, with its nodes in shuffled order.
func Draw(s model.Setting) *Graph {
	order := make([]int, s.N())
	for i := range order {
		order[i] = i
	}
	place := func(i int) float64 { return pairKey(s.Seed, i, i).uniform(0, shuffleStream) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(place(a), place(b)) })

	truth := make([]int, len(order))
	for cluster, size := range s.Partition() {
		for _, node := range order[:size] {
			truth[node] = cluster
		}
		order = order[size:]
	}
	labeller := s.Labeller()
	return &Graph{s, labeller, labeller.HidesWhole(), truth}
}

// Setting returns the setting that the graph was drawn from.
func (g *Graph) Setting() model.Setting { return g.setting }

// Nodes returns the number of nodes.
func (g *Graph) Nodes() int { return len(g.truth) }

// Truth returns each node's cluster.
func (g *Graph) Truth() []int { return slices.Clone(g.truth) }

// Cluster returns the cluster of one node.
func (g *Graph) Cluster(node int) int { return g.truth[node] }

// Labels appends the labels of the pair i ≠ j to dst, one for each snapshot.
func (g *Graph) Labels(dst []model.Label, i, j int) []model.Label {
	key, inside := pairKey(g.setting.Seed, min(i, j), max(i, j)), g.truth[i] == g.truth[j]
	label, seen := model.Unobserved(), false
	for t := range g.setting.Snapshots {
		if t == 0 || !g.hidesWhole {
			seen = key.uniform(t, hideStream) < g.setting.Obs
		}
		if seen {
			label = g.labeller.Draw(inside, label, key.uniform(t, labelStream))
		} else {
			label = model.Unobserved()
		}
		dst = append(dst, label)
	}
	return dst
}

// Weigh returns the weight of a pair with these labels: the mean over its
// snapshots, or ±Inf for hard evidence. Contradictory hard evidence, which only
// wrong weights can give, goes to the majority.
func (g *Graph) Weigh(labels []model.Label) float64 {
	sum, votes, previous := 0.0, 0, model.Unobserved()
	for _, label := range labels {
		switch w := g.labeller.Weigh(previous, label); {
		case w > math.MaxFloat64:
			votes++
		case w < -math.MaxFloat64:
			votes--
		default:
			sum += w
		}
		previous = label
	}
	if votes != 0 {
		return math.Inf(votes)
	}
	return sum / float64(len(labels))
}

// Hard returns the finite weight that stands for hard evidence in Weights, or 0
// if the setting has none. It exceeds every other weight, and is several
// standard deviations of the sum of a node's other weights, so it outvotes them.
func (g *Graph) Hard() float64 {
	law := g.setting.Law()
	m := law.Moments()
	if !math.IsInf(m.Bound, 0) {
		return 0
	}
	largest := 0.0
	for _, o := range law.Outcomes {
		if !math.IsInf(o.Weight, 0) {
			largest = max(largest, math.Abs(o.Weight))
		}
	}
	spread := math.Sqrt(float64(g.Nodes()) * max(m.VarMu+m.MeanMu*m.MeanMu, m.VarNu+m.MeanNu*m.MeanNu))
	if largest == 0 {
		return 1
	}
	return 2*largest + 4*spread
}

// Weights returns the symmetric weight matrix, row after row, with a zero
// diagonal and hard evidence at ±Hard. It fails only if ctx is cancelled.
func (g *Graph) Weights(ctx context.Context) ([]float64, error) {
	const band = 32 // rows drawn together, so that their mirror images share cache lines
	n, hard := g.Nodes(), g.Hard()
	w := make([]float64, n*n)
	var labels []model.Label
	for top := 0; top < n; top += band {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for j := top + 1; j < n; j++ {
			for i := top; i < min(top+band, j); i++ {
				labels = g.Labels(labels[:0], i, j)
				weight := g.Weigh(labels)
				if math.IsInf(weight, 0) {
					weight = math.Copysign(hard, weight)
				}
				w[i*n+j], w[j*n+i] = weight, weight
			}
		}
	}
	return w, nil
}

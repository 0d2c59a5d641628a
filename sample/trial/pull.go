package trial

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/planted-explorer/planted/solver"
)

// pull is a sum of weights. One hard weight outweighs any number of the others.
type pull struct {
	hard int // those of +∞, less those of −∞
	soft float64
}

func (p *pull) add(w, hard float64, times int) {
	switch {
	case hard == 0 || math.Abs(w) < hard:
		p.soft += w * float64(times)
	case w > 0:
		p.hard += times
	default:
		p.hard -= times
	}
}

// compare returns −1, 0 or +1 as p is below, within noise of, or above q.
func (p pull) compare(q pull, noise float64) int {
	if p.hard == q.hard && math.Abs(p.soft-q.soft) <= noise {
		return 0
	}
	return cmp.Or(cmp.Compare(p.hard, q.hard), cmp.Compare(p.soft, q.soft))
}

// pullsOn sets node i's total weight to each cluster. sizes are those of the clusters.
func pullsOn(pulls []pull, w solver.Weights, i int, clusters, sizes []int) {
	clear(pulls)
	switch w := w.(type) {
	case solver.Problem:
		for j, weight := range w.W[i*w.N : (i+1)*w.N] {
			pulls[clusters[j]].add(weight, w.Hard, 1)
		}
	case *solver.Sparse:
		for c, size := range sizes {
			pulls[c].add(w.Background, w.Hard, size)
		}
		pulls[clusters[i]].add(w.Background, w.Hard, -1)
		for e := w.Start[i]; e < w.Start[i+1]; e++ {
			p := &pulls[clusters[w.Other[e]]]
			p.add(w.Background, w.Hard, -1)
			p.add(float64(w.Weight[e]), float64(float32(w.Hard)), 1)
		}
	}
}

// weightOf returns the weight inside a clustering's clusters.
func weightOf(p solver.Problem, clusters []int) (total pull) {
	for i, c := range clusters {
		for j, w := range p.W[i*p.N:][:i] {
			if clusters[j] == c {
				total.add(w, p.Hard, 2)
			}
		}
	}
	return total
}

// genie gives each node its likeliest cluster under the true laws, given every other
// node's true cluster, and the sizes as a prior. It lives here so that the solver never sees the truth.
func (t *Trial) genie(ctx context.Context) (*solver.Answer, error) {
	start, s, w := time.Now(), t.Graph.Setting(), t.weights()
	if !s.HasTrueWeights() {
		right, err := (&shared{}).weigh(ctx, t.Graph.WithTrueWeights())
		if err != nil {
			return nil, err
		}
		w = right.Weights
	}
	truth, sizes := t.Graph.Truth(), s.AllSizes()
	priors, pulls := logSizes(s, s.Partition()), make([]pull, len(sizes))
	a := &solver.Answer{Clusters: make([]int, len(truth)), Converged: true, Fraction: 1}
	for i := range truth {
		if i%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if i == s.N() {
			priors = logSizes(s, s.ColumnPartition())
		}
		pullsOn(pulls, w, i, truth, sizes)
		for c, prior := range priors {
			pulls[c].soft += prior
			if pulls[c].compare(pulls[a.Clusters[i]], 0) > 0 {
				a.Clusters[i] = c
			}
		}
	}
	a.Seconds = time.Since(start).Seconds()
	return a, nil
}

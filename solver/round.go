package solver

import (
	"math/rand/v2"
	"slices"
)

// components returns the connected components of the graph on n nodes with these links.
func components(n int, linked func(i, j int) bool) []int {
	clusters, waiting := make([]int, n), singletons(n)
	for c := 0; len(waiting) > 0; c++ {
		queue := []int{waiting[0]}
		waiting = waiting[1:]
		for at := 0; at < len(queue); at++ {
			i := queue[at]
			clusters[i] = c
			waiting = slices.DeleteFunc(waiting, func(j int) bool {
				if linked(i, j) {
					queue = append(queue, j)
					return true
				}
				return false
			})
		}
	}
	return clusters
}

// pivots goes through the nodes in order, and lets each that is still free claim
// the free nodes with Y above the threshold. If Y rounds to a cluster matrix,
// any order gives its clusters.
func pivots(y Solution, order []int, threshold float64) []int {
	clusters, waiting := make([]int, len(order)), slices.Clone(order)
	for c := 0; len(waiting) > 0; c++ {
		pivot := waiting[0]
		clusters[pivot] = c
		waiting = slices.DeleteFunc(waiting[1:], func(j int) bool {
			clusters[j] = c
			return y.At(pivot, j) > threshold
		})
	}
	return clusters
}

var pivotThresholds = []float64{0.5, 0.3, 0.7}

// roundAtHalf returns the clusters of Y rounded at ½, or nil if it has none.
func roundAtHalf(y Solution, n int) []int {
	clusters := pivots(y, singletons(n), 0.5)
	for i, c := range clusters {
		for j, other := range clusters[:i] {
			if y.At(i, j) > 0.5 != (c == other) {
				return nil
			}
		}
	}
	return clusters
}

// unglue splits each cluster into the parts that positive weights hold together.
// That loses no weight, and leaves no nodes together by luck.
func (p Problem) unglue(clusters []int) []int {
	parts, used := make([]int, p.N), 0
	for _, nodes := range members(clusters) {
		for k, part := range components(len(nodes), func(a, b int) bool { return p.row(nodes[a])[nodes[b]] > 0 }) {
			parts[nodes[k]] = used + part
		}
		used += len(nodes)
	}
	return renumber(parts)
}

// heaviestRounding rounds Y in several ways that need no number of clusters,
// improves each by local search, and returns the heaviest.
func (j *job) heaviestRounding(y Solution) []int {
	best := j.partition(components(j.N, func(a, b int) bool { return y.At(a, b) > 0.5 }))
	best.climb(j.ctx)
	rng := rand.New(rand.NewPCG(1, 1))
	for try := 0; try < restarts(j.N, 24) && j.ctx.Err() == nil; try++ {
		p := j.partition(pivots(y, rng.Perm(j.N), pivotThresholds[try%len(pivotThresholds)]))
		if p.climb(j.ctx); p.weight() > best.weight()+best.noise {
			best = p
		}
	}
	return j.unglue(best.of)
}

// restarts scales down a number of tries that suits n = 500 or less.
func restarts(n, most int) int { return min(most, max(3, most*500/n)) }

package search

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planted-explorer/planted/solver/internal/weights"
)

// Refine returns r clusters, for r from 1 to N. It starts from k-means on the rows
// of Y's factor and from roundings of Y, moves single nodes while that raises the
// weight, and keeps the heaviest. It is a heuristic, and uses knowledge that the program lacks.
func Refine(ctx context.Context, w weights.Dense, y Solution, r int) []int {
	var best *Partition
	try := func(part *Partition) (repeat bool) {
		part.Resize(r)
		part.Polish(ctx)
		repeat = best != nil && math.Abs(part.Weight()-best.Weight()) <= best.noise
		if best == nil || !repeat && part.Weight() > best.Weight() {
			best = part
		}
		return repeat || ctx.Err() != nil
	}
	try(NewPartition(w, Pivots(y, Singletons(w.N), 0.5)))
	if v := y.Embedding(); v != nil {
		rng := rand.New(rand.NewPCG(2, 2))
		// Three starts that end in the best clustering so far are enough.
		for start, repeats := 0, 0; start < restarts(max(w.N, w.N*r/20), 12) && repeats < 2; start++ {
			if try(NewPartition(w, KMeans(ctx, v, r, rng))) {
				repeats++
			}
		}
		// Free to split and merge first, a start can find a small cluster that k-means overlooks.
		for start := range restarts(w.N, 6) {
			free := NewPartition(w, Pivots(y, rng.Perm(w.N), pivotThresholds[start%len(pivotThresholds)]))
			free.Climb(ctx)
			if try(free) {
				break
			}
		}
	}
	return Renumber(best.Of)
}

// Resize brings the number of clusters to r, losing as little weight as it can see how to.
func (p *Partition) Resize(r int) {
	bySize := slices.DeleteFunc(Singletons(len(p.size)), func(c int) bool { return p.size[c] == 0 })
	slices.SortStableFunc(bySize, func(a, b int) int { return cmp.Compare(p.size[b], p.size[a]) })
	kept := bySize[:min(r, len(bySize))]
	for _, c := range bySize[len(kept):] {
		for i := range p.Of {
			if p.Of[i] == c {
				p.move(i, slices.MaxFunc(kept, func(a, b int) int { return cmp.Compare(p.Pull[a][i], p.Pull[b][i]) }))
			}
		}
	}
	for count := len(kept); count < r; count++ {
		weakest := -1
		for i, c := range p.Of {
			if p.size[c] > 1 && (weakest < 0 || p.Pull[c][i] < p.Pull[p.Of[weakest]][weakest]) {
				weakest = i
			}
		}
		p.move(weakest, p.open())
	}
}

package solver

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/planted-explorer/planted/solver/internal/kernel"
)

// refine returns r clusters, for r from 1 to N. It starts from k-means on the rows
// of Y's factor and from roundings of Y, moves single nodes while that raises the
// weight, and keeps the heaviest. It is a heuristic, and uses knowledge that the program lacks.
func (p Problem) refine(ctx context.Context, y Solution, r int) []int {
	var best *partition
	try := func(part *partition) (repeat bool) {
		part.resize(r)
		part.polish(ctx)
		repeat = best != nil && math.Abs(part.weight()-best.weight()) <= best.noise
		if best == nil || !repeat && part.weight() > best.weight() {
			best = part
		}
		return repeat || ctx.Err() != nil
	}
	try(p.partition(pivots(y, singletons(p.N), 0.5)))
	if v := y.embedding(); v != nil {
		rng := rand.New(rand.NewPCG(2, 2))
		// Three starts that end in the best clustering so far are enough.
		for start, repeats := 0, 0; start < restarts(max(p.N, p.N*r/20), 12) && repeats < 2; start++ {
			if try(p.partition(kMeans(v, r, rng))) {
				repeats++
			}
		}
		// Free to split and merge first, a start can find a small cluster that k-means overlooks.
		for start := range restarts(p.N, 6) {
			free := p.partition(pivots(y, rng.Perm(p.N), pivotThresholds[start%len(pivotThresholds)]))
			if free.climb(ctx); try(free) {
				break
			}
		}
	}
	return renumber(best.of)
}

// resize brings the number of clusters to r, losing as little weight as it can see how to.
func (p *partition) resize(r int) {
	bySize := singletons(len(p.size))
	slices.SortStableFunc(bySize, func(a, b int) int { return cmp.Compare(p.size[b], p.size[a]) })
	kept := bySize[:min(r, len(bySize))]
	for _, c := range bySize[len(kept):] {
		for i := range p.of {
			if p.of[i] == c {
				p.move(i, slices.MaxFunc(kept, func(a, b int) int { return cmp.Compare(p.pull[a][i], p.pull[b][i]) }))
			}
		}
	}
	for count := len(kept); count < r; count++ {
		weakest := -1
		for i, c := range p.of {
			if p.size[c] > 1 && (weakest < 0 || p.pull[c][i] < p.pull[p.of[weakest]][weakest]) {
				weakest = i
			}
		}
		p.move(weakest, p.open())
	}
}

// kMeans is Lloyd's algorithm from greedy k-means++ centres. It may leave clusters empty.
func kMeans(v *points, r int, rng *rand.Rand) []int {
	k := kernel.Best
	centres, clusters := seedCentres(v, r, rng), make([]int, v.n)
	halfNorms, sizes := make([]float32, r), make([]int, r)
	for round, changed := 0, true; changed && round < 20; round++ {
		changed = round == 0
		for c := range halfNorms {
			halfNorms[c] = k.Dot(centres.row(c), centres.row(c)) / 2
		}
		for i := range clusters {
			nearest, closeness := 0, float32(math.Inf(-1))
			for c, half := range halfNorms {
				if x := k.Dot(v.row(i), centres.row(c)) - half; x > closeness {
					nearest, closeness = c, x
				}
			}
			changed = changed || nearest != clusters[i]
			clusters[i] = nearest
		}
		clear(sizes)
		for i, c := range clusters { // running means
			sizes[c]++
			share := 1 / float32(sizes[c])
			k.Combine(centres.row(c), centres.row(c), v.row(i), 1-share, share)
		}
	}
	return clusters
}

// seedCentres draws a few candidates for each centre, in proportion to their squared
// distance from the centres so far, and keeps the one that most lowers the total.
func seedCentres(v *points, r int, rng *rand.Rand) *points {
	k, centres := kernel.Best, newPoints(r, v.width)
	norms, distance, trial, kept := make([]float32, v.n), make([]float32, v.n), make([]float32, v.n), make([]float32, v.n)
	const far = 4 // rows lie in the unit ball
	for i := range norms {
		norms[i], distance[i] = k.Dot(v.row(i), v.row(i)), far
	}
	total := float32(far * v.n)
	for c := range r {
		least := float32(math.Inf(1))
		for range 3 {
			pick := 0
			for left := rng.Float32()*total - distance[0]; left > 0 && pick < v.n-1; left -= distance[pick] {
				pick++
			}
			var sum float32
			for i := range trial {
				trial[i] = min(distance[i], max(0, norms[i]+norms[pick]-2*k.Dot(v.row(i), v.row(pick))))
				sum += trial[i]
			}
			if sum < least {
				least, trial, kept = sum, kept, trial
				copy(centres.row(c), v.row(pick))
			}
		}
		total, distance, kept = least, kept, distance
	}
	return centres
}

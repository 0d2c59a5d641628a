package search

import (
	"math"
	"math/rand/v2"

	"github.com/planted-explorer/planted/solver/internal/kernel"
	"github.com/planted-explorer/planted/solver/internal/linalg"
)

// KMeans is Lloyd's algorithm from greedy k-means++ centres. It may leave clusters empty.
func KMeans(v *linalg.Points, r int, rng *rand.Rand) []int {
	k := kernel.Best
	centres, clusters := seedCentres(v, r, rng), make([]int, v.N)
	halfNorms, sizes := make([]float32, r), make([]int, r)
	for round, changed := 0, true; changed && round < 20; round++ {
		changed = round == 0
		for c := range halfNorms {
			halfNorms[c] = k.Dot(centres.Row(c), centres.Row(c)) / 2
		}
		for i := range clusters {
			nearest, closeness := 0, float32(math.Inf(-1))
			for c, half := range halfNorms {
				if x := k.Dot(v.Row(i), centres.Row(c)) - half; x > closeness {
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
			k.Combine(centres.Row(c), centres.Row(c), v.Row(i), 1-share, share)
		}
	}
	return clusters
}

// seedCentres draws a few candidates for each centre, in proportion to their squared
// distance from the centres so far, and keeps the one that most lowers the total.
func seedCentres(v *linalg.Points, r int, rng *rand.Rand) *linalg.Points {
	k, centres := kernel.Best, linalg.NewPoints(r, v.Width)
	norms, distance, trial, kept := make([]float32, v.N), make([]float32, v.N), make([]float32, v.N), make([]float32, v.N)
	const far = 4 // rows lie in the unit ball
	for i := range norms {
		norms[i], distance[i] = k.Dot(v.Row(i), v.Row(i)), far
	}
	total := float32(far * v.N)
	for c := range r {
		least := float32(math.Inf(1))
		for range 3 {
			pick := 0
			for left := rng.Float32()*total - distance[0]; left > 0 && pick < v.N-1; left -= distance[pick] {
				pick++
			}
			var sum float32
			for i := range trial {
				trial[i] = min(distance[i], max(0, norms[i]+norms[pick]-2*k.Dot(v.Row(i), v.Row(pick))))
				sum += trial[i]
			}
			if sum < least {
				least, trial, kept = sum, kept, trial
				copy(centres.Row(c), v.Row(pick))
			}
		}
		total, distance, kept = least, kept, distance
	}
	return centres
}

// Package rival holds the method that the 2017 paper sets its program against, and the
// k-means in which that comparison ends every method. They are plain, and meant for small graphs.
package rival

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/planted-explorer/planted/sample"
)

// MaxNodes bounds Spectral, which takes time n³.
const MaxNodes = 2000

// Spectral clusters by the leading eigenvectors of the mean over snapshots of D^(−½) A D^(−½), which are the
// lowest of the mean normalised Laplacian. Each link is an edge, whatever its value. It is told the number of clusters.
func Spectral(nodes int, edges []sample.Link, clusters int) ([]int, error) {
	if nodes > MaxNodes {
		return nil, fmt.Errorf("the paper's spectral clustering takes at most %d nodes, not %d", MaxNodes, nodes)
	}
	end := func(node uint32, e sample.Link) int { return int(e.Snapshot)*nodes + int(node) }
	degrees := map[int]float64{}
	for _, e := range edges {
		degrees[end(e.I, e)]++
		degrees[end(e.J, e)]++
	}
	sum := mat.NewSymDense(nodes, nil)
	for _, e := range edges {
		i, j := int(e.I), int(e.J)
		sum.SetSym(i, j, sum.At(i, j)+1/math.Sqrt(degrees[end(e.I, e)]*degrees[end(e.J, e)]))
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(sum, true) {
		return nil, fmt.Errorf("the eigenvectors of %d nodes did not converge", nodes)
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	rows := make([][]float64, nodes)
	for i := range rows {
		rows[i] = vectors.RawRowView(i)[nodes-clusters:]
	}
	return Group(rows, clusters), nil
}

// Group scales each row to length 1, in place, and returns the best of ten runs of k-means.
func Group(rows [][]float64, clusters int) []int {
	const runs, negligible = 10, 1e-9
	for _, row := range rows {
		if length := floats.Norm(row, 2); length > negligible {
			floats.Scale(1/length, row)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	var best []int
	least := math.Inf(1)
	for range runs {
		found, cost := lloyd(rows, seeds(rows, clusters, random))
		if cost < least {
			best, least = found, cost
		}
	}
	return best
}

func squaredDistance(a, b []float64) (sum float64) {
	for k := range a {
		sum += (a[k] - b[k]) * (a[k] - b[k])
	}
	return sum
}

// seeds chooses centres by greedy k-means++: each is the best of a few rows, drawn by their squared distance to the others.
func seeds(rows [][]float64, count int, random *rand.Rand) [][]float64 {
	const candidates = 4
	var centres [][]float64
	nearest := slices.Repeat([]float64{4}, len(rows)) // no two unit rows are farther apart
	for range count {
		below := floats.CumSum(make([]float64, len(rows)), nearest)
		var centre, best []float64
		for range candidates {
			pick, _ := slices.BinarySearch(below, random.Float64()*below[len(rows)-1])
			after := make([]float64, len(rows))
			for i, row := range rows {
				after[i] = min(nearest[i], squaredDistance(row, rows[pick]))
			}
			if best == nil || floats.Sum(after) < floats.Sum(best) {
				centre, best = rows[pick], after
			}
		}
		centres, nearest = append(centres, slices.Clone(centre)), best
	}
	return centres
}

// lloyd moves the centres to the means of their rows until no row changes its centre.
func lloyd(rows, centres [][]float64) (clusters []int, cost float64) {
	const mostRounds = 100
	clusters, distances := make([]int, len(rows)), make([]float64, len(centres))
	for round := range mostRounds {
		moved := round == 0
		cost = 0
		for i, row := range rows {
			for c, centre := range centres {
				distances[c] = squaredDistance(row, centre)
			}
			nearest := floats.MinIdx(distances)
			moved = moved || nearest != clusters[i]
			clusters[i], cost = nearest, cost+distances[nearest]
		}
		if !moved {
			break
		}
		sizes := make([]float64, len(centres))
		for i, c := range clusters { // a running mean, which leaves an empty cluster's centre where it is
			sizes[c]++
			floats.Scale(1-1/sizes[c], centres[c])
			floats.AddScaled(centres[c], 1/sizes[c], rows[i])
		}
	}
	return clusters, cost
}

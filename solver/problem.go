package solver

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Problem is a symmetric matrix of finite weights with a zero diagonal. A positive
// weight draws two nodes into one cluster, and a negative one parts them.
type Problem struct {
	N int
	W []float64 // row after row; the solver never changes it
	// Hard, if not 0, is the size of the weights that stand in for ±∞.
	Hard float64
}

// maxWeight keeps sums of squares of weights finite.
const maxWeight = 1e100

func (p Problem) row(i int) []float64 { return p.W[i*p.N : (i+1)*p.N] }

// Weight returns ⟨W,Y⟩ for a clustering: the weight inside clusters, every pair counted twice.
func (p Problem) Weight(clusters []int) float64 {
	return p.sumInside(clusters, func(w float64) float64 { return w })
}

// softWeight is the size of a clustering's weight with the hard weights left out.
func (p Problem) softWeight(clusters []int, weight float64) float64 {
	if p.Hard != 0 {
		weight = p.sumInside(clusters, func(w float64) float64 {
			if math.Abs(w) >= p.Hard {
				return 0
			}
			return w
		})
	}
	return math.Abs(weight)
}

func (p Problem) sumInside(clusters []int, term func(w float64) float64) float64 {
	total := 0.0
	for _, nodes := range members(renumber(clusters)) {
		for at, i := range nodes {
			row, sum := p.row(i), 0.0
			for _, j := range nodes[:at] {
				sum += term(row[j])
			}
			total += sum
		}
	}
	return 2 * total
}

// Margins returns each node's total weight to its own cluster, and to the other
// cluster that draws it most (−Inf if there is none).
func (p Problem) Margins(clusters []int) (own, rival []float64) {
	part := p.partition(clusters)
	own, rival = make([]float64, p.N), make([]float64, p.N)
	for i, c := range part.of {
		own[i] = part.pull[c][i]
		_, rival[i] = part.bestRival(i)
	}
	return own, rival
}

// survey is what one pass over W tells.
type survey struct {
	attraction []float64 // each node's positive weights, summed
	positive   float64   // the sum of those, which no Y in [0,1] can exceed
	largest    float64   // max |W|
}

func (p Problem) survey(c *crew) (survey, error) {
	if p.N < 1 || len(p.W) != p.N*p.N {
		return survey{}, fmt.Errorf("%d weights do not make a matrix of %d rows and columns", len(p.W), p.N)
	}
	const band = 64 // rows compared together, so that their mirror images share cache lines
	s, bands := survey{attraction: make([]float64, p.N)}, (p.N+band-1)/band
	largest, faults := make([]float64, bands), make([]error, bands)
	c.each(bands, func(b int) {
		top, end := b*band, min((b+1)*band, p.N)
		for i := top; i < end; i++ {
			var size float64
			s.attraction[i], size = attraction(p.row(i))
			largest[b] = max(largest[b], size)
		}
		faults[b] = p.check(top, end)
	})
	s.positive, s.largest = floats.Sum(s.attraction), slices.Max(largest)
	return s, cmp.Or(faults...)
}

// attraction returns the sum of a row's positive weights, and its largest in size.
func attraction(row []float64) (sum, largest float64) {
	for _, w := range row {
		size := math.Abs(w)
		if sum += w + size; size > largest {
			largest = size
		}
	}
	return sum / 2, largest
}

// check looks for a fault in the rows from top to end, right of the diagonal, and in their mirror image.
func (p Problem) check(top, end int) error {
	for j := top; j < p.N; j++ {
		for k, w := range p.row(j)[top:min(end, j+1)] {
			if i := top + k; w != p.W[i*p.N+j] || math.Abs(w) > maxWeight || i == j && w != 0 {
				return fmt.Errorf("row %d, column %d is %v: weights must be symmetric, at most %g in size, and 0 on the diagonal", j+1, i+1, w, maxWeight)
			}
		}
	}
	return nil
}

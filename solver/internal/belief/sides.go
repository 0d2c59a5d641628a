package belief

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/solver/internal/linalg"
	"github.com/planted-explorer/planted/solver/internal/weights"
)

// sides holds the clusters' shares of a rectangle's rows, and of the other nodes. A square graph has no rows.
type sides struct {
	rows         int
	ofRows, rest []float64
}

// newSides takes the clusters' sizes, and how many of each are rows, or nil.
func newSides(sizes, rowSizes []int) sides {
	s := sides{ofRows: make([]float64, len(sizes)), rest: make([]float64, len(sizes))}
	others := 0
	for k, size := range sizes {
		s.rest[k] = float64(size)
		others += size
	}
	for k, size := range rowSizes {
		s.ofRows[k] = float64(size)
		s.rest[k] -= float64(size)
		s.rows += size
	}
	for k := range sizes {
		s.ofRows[k] /= float64(max(1, s.rows))
		s.rest[k] /= float64(others - s.rows)
	}
	return s
}

// prior returns a node's chance of each cluster, before any evidence.
func (s sides) prior(node int) []float64 {
	if node < s.rows {
		return s.ofRows
	}
	return s.rest
}

func (s sides) scatter(beliefs []float32, clusters []int, noise float32, rng *rand.Rand) {
	split := s.rows * len(s.rest)
	scatter(beliefs[:split], s.ofRows, clusters, noise, rng)
	scatter(beliefs[split:], s.rest, clusters, noise, rng)
}

// pullOf returns how much a pair with some evidence draws its nodes together, given their prior chance of being so.
func pullOf(together float64) func(w float64) float64 {
	return func(w float64) float64 { return math.Expm1(w) / (1 + together*math.Expm1(w)) }
}

// centre takes the mean attraction off the entries of a rectangle, in dense evidence. Unlike a square
// graph it cannot bear repulsion either: all rows would flee to one cluster, and all columns to another.
func (s sides) centre(evidence *linalg.Matrix) {
	together, columns := floats.Dot(s.ofRows, s.rest), evidence.N-s.rows
	for range 4 {
		table := weights.NewMemo(pullOf(together))
		sum := 0.0
		for i := range s.rows {
			for _, w := range evidence.Row(i)[s.rows:evidence.N] {
				sum += float64(table.At(float64(w)))
			}
		}
		bias := sum / float64(s.rows*columns)
		if math.Abs(bias)*math.Sqrt(float64(s.rows*columns))*together <= 1 {
			return
		}
		step := float32(min(max(bias, -1), 1))
		for i := range s.rows {
			for j := s.rows; j < evidence.N; j++ {
				evidence.Row(i)[j] -= step
				evidence.Row(j)[i] -= step
			}
		}
	}
}

package belief

import "math/rand/v2"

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

func (s sides) scatter(beliefs []float32, clusters []int, rng *rand.Rand) {
	split := s.rows * len(s.rest)
	scatter(beliefs[:split], s.ofRows, clusters, rng)
	scatter(beliefs[split:], s.rest, clusters, rng)
}

package program

import (
	"github.com/planted-explorer/planted/solver/internal/kernel"
	"github.com/planted-explorer/planted/solver/internal/parallel"
)

// streams runs the vector kernels on whole factors. A wide factor is cut into pieces for
// the crew, by its shape alone, so that the number of threads cannot change a sum.
type streams struct {
	crew           *parallel.Crew
	panels, height int // a factor has so many panels, each of so many rows
}

// each calls visit with the nodes and the entries of each piece, and adds up what it returns.
func (s streams) each(visit func(nodes, entries span) float32) (sum float32) {
	const pieces, worthSharing = 8, 1 << 16
	size := s.height * lanes
	if s.height <= wideRank || s.panels*size < worthSharing {
		return visit(span{0, s.panels * lanes}, span{0, s.panels * size})
	}
	var sums [pieces]float32
	s.crew.Chunks(s.panels, (s.panels+pieces-1)/pieces, func(piece, from, to int) {
		sums[piece] = visit(span{from * lanes, to * lanes}, span{from * size, to * size})
	})
	for _, part := range sums {
		sum += part
	}
	return sum
}

type span struct{ from, to int }

func (s span) of(v []float32) []float32 { return v[s.from:s.to] }

func (s streams) dot(a, b []float32) float32 {
	return s.each(func(_, e span) float32 { return kernel.Best.Dot(e.of(a), e.of(b)) })
}

// addDot adds αx to y and returns ⟨y,z⟩.
func (s streams) addDot(y, x, z []float32, alpha float32) float32 {
	return s.each(func(_, e span) float32 { return kernel.Best.AddDot(e.of(y), e.of(x), e.of(z), alpha) })
}

// multiplyDot sets dst to αab, entry by entry, and returns ⟨dst,z⟩.
func (s streams) multiplyDot(dst, a, b, z []float32, alpha float32) float32 {
	return s.each(func(_, e span) float32 {
		kernel.Best.Multiply(e.of(dst), e.of(a), e.of(b), alpha)
		return kernel.Best.Dot(e.of(dst), e.of(z))
	})
}

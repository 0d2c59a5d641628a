package solver

import (
	"slices"

	"github.com/planted-explorer/planted/solver/internal/weights"
)

// Weights is a symmetric matrix of weights with a zero diagonal: a Problem, or a *Sparse.
type Weights interface {
	Nodes() int
	At(i, j int) float64
	source() weights.Source
}

func (p Problem) source() weights.Source { return weights.Dense(p) }

// Sparse holds weights of which nearly all are one number. Its size follows the other pairs.
type Sparse struct {
	N          int
	Background float64 // the weight of every pair that is not listed
	// Node i's listed pairs are with Other[Start[i]:Start[i+1]], in rising order, and
	// Weight follows Other. Every listed pair stands in both of its rows.
	Start, Other []uint32
	Weight       []float32
	Hard         float64 // as in Problem
}

// Nodes returns N.
func (s *Sparse) Nodes() int { return s.N }

// At returns the weight of a pair.
func (s *Sparse) At(i, j int) float64 {
	place, listed := slices.BinarySearch(s.Other[s.Start[i]:s.Start[i+1]], uint32(j))
	switch {
	case listed:
		return float64(s.Weight[int(s.Start[i])+place])
	case i == j:
		return 0
	}
	return s.Background
}

func (s *Sparse) source() weights.Source { return (*weights.Sparse)(s) }

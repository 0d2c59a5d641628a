// Package linalg holds the linear algebra that the methods share: rows of points,
// a dense eigensolver, a proof of definiteness, and the leading eigenvectors of an operator.
package linalg

import "github.com/planted-explorer/planted/solver/internal/kernel"

// Points holds a point for each node, as the rows of a matrix V.
type Points struct {
	N, Width int // Width is padded with zeros to suit the kernels
	V        []float32
}

// NewPoints returns n points at the origin, with at least rank coordinates.
func NewPoints(n, rank int) *Points {
	width := Padded(max(rank, 1))
	return &Points{n, width, make([]float32, n*width)}
}

// Padded rounds n up to whole panels.
func Padded(n int) int { return (n + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes }

// Row returns node i's point.
func (p *Points) Row(i int) []float32 { return p.V[i*p.Width : (i+1)*p.Width] }

// At returns an entry of VVᵀ, with 1 on the diagonal.
func (p *Points) At(i, j int) float64 {
	if i == j {
		return 1
	}
	return float64(kernel.Best.Dot(p.Row(i), p.Row(j)))
}

// Embedding returns p, which is its own factor.
func (p *Points) Embedding() *Points { return p }

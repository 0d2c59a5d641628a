package linalg

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/planted-explorer/planted/solver/internal/kernel"
)

// Ritz returns the eigenvalues, rising, and the unit eigenvectors of a symmetric matrix within
// the span of x's rows, given its products with them. It leaves out what float32 cannot resolve.
func Ritz(ctx context.Context, x, products *Points) (vectors *Points, values []float64) {
	k := x.N
	gram := func(other *Points) *mat.Dense {
		m := mat.NewDense(k, k, nil)
		m.Apply(func(a, b int, _ float64) float64 {
			return float64(kernel.Best.Dot(x.Row(min(a, b)), other.Row(max(a, b))))
		}, m)
		return m
	}
	lengths, whiten := sortedEigen(ctx, gram(x).RawMatrix().Data, k)
	kept := 0
	for kept < k && lengths[kept] > 1e-5*lengths[0] {
		floats.Scale(1/math.Sqrt(lengths[kept]), whiten.RawRowView(kept))
		kept++
	}
	if kept == 0 {
		return nil, nil
	}
	var projected, mix mat.Dense
	basis := whiten.Slice(0, kept, 0, k)
	projected.Product(basis, gram(products), basis.T())
	values, turn := sortedEigen(ctx, projected.RawMatrix().Data, kept)
	mix.Mul(turn, basis)
	slices.Reverse(values)
	vectors = NewPoints(kept, x.Width)
	for c := range kept {
		for from, share := range mix.RawRowView(kept - 1 - c) {
			kernel.Best.Combine(vectors.Row(c), vectors.Row(c), x.Row(from), 1, float32(share))
		}
	}
	return vectors, values
}

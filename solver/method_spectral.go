package solver

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/planted-explorer/planted/solver/internal/linalg"
	"github.com/planted-explorer/planted/solver/internal/search"
)

func init() { methods["spectral"] = method{runSpectral, eigenCost} }

// runSpectral is the textbook method: k-means on the r − 1 leading eigenvectors of
// the weights less their mean. On a very sparse graph the hubs take those vectors.
func runSpectral(ctx context.Context, w Weights, t Task) (*Answer, error) {
	if t.Rows > 0 {
		return runSingular(ctx, w, t)
	}
	crew, err := t.crew(w)
	if err != nil {
		return nil, err
	}
	centred := w.source().Matrix(crew, false, func(weight float64) float64 { return weight })
	squares, _ := centred.Centre(crew)
	// Wigner's semicircle ends at twice a typical row's length, and a hub's eigenvalue is about its own row's.
	edge := 2 * math.Sqrt(stat.Mean(squares, nil))
	a := t.embed(ctx, linalg.NewOperator(centred, nil, crew), max(edge, math.Sqrt(floats.Max(squares))))
	if a.Spectrum != nil {
		a.Spectrum.Edge = edge
	}
	return a, nil
}

// embed runs k-means on an operator's leading eigenvectors. radius guesses how far its bulk reaches.
func (t Task) embed(ctx context.Context, operator *linalg.Operator, radius float64) *Answer {
	due, width := pace(), max(1, t.Clusters-1)
	found := operator.Leading(ctx, width, radius, func(fraction float64) {
		if t.Progress != nil && due() {
			t.Progress(Progress{Fraction: fraction})
		}
	})
	a := &Answer{Embedding: &Table{width, found.Vectors}, Iterations: found.Products, Converged: found.Converged}
	if ctx.Err() != nil {
		return a
	}
	a.Clusters = search.Group(ctx, found.Vectors, width, t.Clusters)
	if t.Explain {
		a.Spectrum = &Spectrum{Leading: found.Values}
		a.Spectrum.Bulk, a.Spectrum.Estimated = operator.Bulk(ctx, width, found.Values[width-1])
	}
	return a
}

// eigenCost allows for a hundred products with four vectors at a time, and for keeping them orthogonal.
func eigenCost(s Shape) (nanoseconds, bytes float64) {
	n, vectors := float64(s.Nodes), float64(s.Clusters+3)
	perEntry := 10.0
	if s.Sparse {
		perEntry = 60
	}
	return perEntry*s.entries()*vectors + 20*n*vectors*vectors, 4*s.entries() + n*(40+12*vectors) + 50*vectors*vectors
}

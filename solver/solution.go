package solver

import "github.com/planted-explorer/planted/solver/internal/kernel"

// Solution is a symmetric matrix Y whose entries say, from 0 to 1, how far two
// nodes belong together. It never changes, and is safe for concurrent use.
type Solution interface {
	At(i, j int) float64
	// embedding returns a point for each node, with Y near their inner products, or nil.
	embedding() *points
}

// blocks is the cluster matrix of a clustering.
type blocks []int

func (b blocks) At(i, j int) float64 {
	if b[i] == b[j] {
		return 1
	}
	return 0
}

func (b blocks) embedding() *points { return nil }

// points is Y = VVᵀ off the diagonal, stored as the rows of V.
type points struct {
	n, width int // width is padded with zeros to suit the kernels
	v        []float32
}

func newPoints(n, rank int) *points {
	width := padded(max(rank, 1))
	return &points{n, width, make([]float32, n*width)}
}

// padded rounds n up to whole panels.
func padded(n int) int { return (n + kernel.Lanes - 1) / kernel.Lanes * kernel.Lanes }

func (p *points) row(i int) []float32 { return p.v[i*p.width : (i+1)*p.width] }

func (p *points) At(i, j int) float64 {
	if i == j {
		return 1
	}
	return float64(kernel.Best.Dot(p.row(i), p.row(j)))
}

func (p *points) embedding() *points { return p }

// dense is Y in full, with its leading eigenvectors.
type dense struct {
	y       []float64
	leading *points
}

func (d dense) At(i, j int) float64 { return d.y[i*d.leading.n+j] }
func (d dense) embedding() *points  { return d.leading }

package solver

import (
	"github.com/planted-explorer/planted/solver/internal/search"
	"github.com/planted-explorer/planted/solver/internal/weights"
)

// Problem is a symmetric matrix of finite weights with a zero diagonal. A positive
// weight draws two nodes into one cluster, and a negative one parts them.
type Problem struct {
	N int
	W []float64 // row after row; the solver never changes it
	// Hard, if not 0, is the size of the weights that stand for ±∞. The programs obey them
	// exactly, unless they contradict one another: then they count as they are written.
	Hard float64
}

// Nodes returns N.
func (p Problem) Nodes() int { return p.N }

// At returns the weight of a pair.
func (p Problem) At(i, j int) float64 { return p.W[i*p.N+j] }

// Weight returns ⟨W,Y⟩ for a clustering: the weight inside clusters, every pair counted twice.
func (p Problem) Weight(clusters []int) float64 { return search.Weight(weights.Dense(p), clusters) }

// Margins returns each node's total weight to its own cluster, and to the other
// cluster that draws it most (−Inf if there is none).
func (p Problem) Margins(clusters []int) (own, rival []float64) {
	part := search.NewPartition(weights.Dense(p), clusters)
	own, rival = make([]float64, p.N), make([]float64, p.N)
	for i, c := range part.Of {
		own[i] = part.Pull[c][i]
		_, rival[i] = part.BestRival(i)
	}
	return own, rival
}

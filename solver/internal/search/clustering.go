// Package search turns a solution or an embedding into clusters, and improves them
// by local search. Everything in it is a heuristic.
package search

import (
	"slices"

	"github.com/planted-explorer/planted/solver/internal/linalg"
	"github.com/planted-explorer/planted/solver/internal/weights"
)

// Solution is a symmetric matrix Y whose entries say, from 0 to 1, how far two nodes belong together.
type Solution interface {
	At(i, j int) float64
	// Embedding returns a point for each node, with Y near their inner products, or nil.
	Embedding() *linalg.Points
}

// Blocks is the cluster matrix of a clustering.
type Blocks []int

// At is 1 for two nodes of one cluster, and otherwise 0.
func (b Blocks) At(i, j int) float64 {
	if b[i] == b[j] {
		return 1
	}
	return 0
}

// Embedding returns nil: a clustering needs none.
func (b Blocks) Embedding() *linalg.Points { return nil }

// Renumber numbers clusters from 0 in order of first appearance.
func Renumber(clusters []int) []int {
	numbers, out := map[int]int{}, make([]int, len(clusters))
	for i, c := range clusters {
		number, seen := numbers[c]
		if !seen {
			number = len(numbers)
			numbers[c] = number
		}
		out[i] = number
	}
	return out
}

// Members lists each cluster's nodes in rising order.
func Members(clusters []int) [][]int {
	groups := make([][]int, slices.Max(clusters)+1)
	for i, c := range clusters {
		groups[c] = append(groups[c], i)
	}
	return groups
}

// Singletons returns 0 … n−1, the clustering that leaves every node alone.
func Singletons(n int) []int {
	clusters := make([]int, n)
	for i := range clusters {
		clusters[i] = i
	}
	return clusters
}

// Weight returns ⟨W,Y⟩ for a clustering: the weight inside clusters, every pair counted twice.
func Weight(w weights.Dense, clusters []int) float64 {
	return SumInside(w, clusters, func(weight float64) float64 { return weight })
}

// SumInside is Weight with term applied to each weight.
func SumInside(w weights.Dense, clusters []int, term func(weight float64) float64) float64 {
	total := 0.0
	for _, nodes := range Members(Renumber(clusters)) {
		for at, i := range nodes {
			row, sum := w.Row(i), 0.0
			for _, j := range nodes[:at] {
				sum += term(row[j])
			}
			total += sum
		}
	}
	return 2 * total
}

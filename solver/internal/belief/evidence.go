package belief

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/solver/internal/linalg"
	"github.com/planted-explorer/planted/solver/internal/parallel"
	"github.com/planted-explorer/planted/solver/internal/weights"
)

// Likeliest returns the cluster in which each node believes most.
func Likeliest(beliefs []float32, r int) []int {
	clusters := make([]int, len(beliefs)/r)
	for i := range clusters {
		row := beliefs[i*r:][:r]
		for k, b := range row {
			if b > row[clusters[i]] {
				clusters[i] = k
			}
		}
	}
	return clusters
}

// logPosterior is that of a clustering, up to a constant, from the exponentiated evidence.
func logPosterior(pairs *linalg.Matrix, shares []float64, clusters []int) float64 {
	total, sizes := 0.0, make([]float64, len(shares))
	table := weights.NewMemo(math.Log1p)
	for i, k := range clusters {
		total += math.Log(shares[k]) + float64(pairs.Background)*sizes[k]
		sizes[k]++
		for e, c := range pairs.Row(i) {
			j := e
			if !pairs.IsDense() {
				j = int(pairs.Other[int(pairs.Start[i])+e])
			}
			if j < i && clusters[j] == k {
				total += float64(table.At(float64(c)))
			}
		}
	}
	return total
}

// attraction returns how much the average pair, in a sample of the rows, draws its nodes
// together. Under the true laws that is 0. Under wrong ones it can draw all nodes into
// one cluster, which the known sizes rule out, so it is taken off every pair.
func attraction(evidence *linalg.Matrix, shares []float64) float64 {
	pull := pullOf(floats.Dot(shares, shares))
	table, sum, rows := weights.NewMemo(pull), 0.0, 0.0
	for i := 0; i < evidence.N; i += 1 + len(evidence.Values)>>17 {
		sum += pull(float64(evidence.Background)) * float64(evidence.Unlisted(i))
		for _, w := range evidence.Row(i) {
			sum += float64(table.At(float64(w)))
		}
		rows++
	}
	return sum / rows / float64(evidence.N)
}

// exponentiate turns each log-likelihood ratio w into eʷ − 1, after taking off the background's.
func exponentiate(evidence *linalg.Matrix, crew *parallel.Crew) {
	background := evidence.Background
	crew.Chunks(len(evidence.Values), 1<<15, func(_, from, to int) {
		table := weights.NewMemo(func(w float64) float64 { return math.Expm1(min(max(w-float64(background), -MaxEvidence), MaxEvidence)) })
		for e, w := range evidence.Values[from:to] {
			evidence.Values[from+e] = table.At(float64(w))
		}
	})
}

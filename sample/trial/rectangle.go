package trial

import (
	"math"

	"github.com/planted-explorer/planted/model"
)

// crossPairError returns the share of a rectangle's entries whose row and column are wrongly together or apart.
func crossPairError(found, truth []int, rows int) float64 {
	together := func(key func(node int) [2]int) (entries int) {
		inRows := map[[2]int]int{}
		for i := range rows {
			inRows[key(i)]++
		}
		for j := rows; j < len(truth); j++ {
			entries += inRows[key(j)]
		}
		return entries
	}
	inFound := together(func(i int) [2]int { return [2]int{found[i]} })
	inTruth := together(func(i int) [2]int { return [2]int{truth[i]} })
	inBoth := together(func(i int) [2]int { return [2]int{found[i], truth[i]} })
	return float64(inFound+inTruth-2*inBoth) / float64(rows*(len(truth)-rows))
}

// overcharged reports whether the penalised objective gains if the truth loses a whole
// bi-cluster, or one row or column. A block of a × b ones costs η√(ab).
func (r *Result) overcharged(truth []int) bool {
	s := r.Graph.Setting()
	rows, columns, eta := s.Partition(), s.ColumnPartition(), s.Penalty()
	pulls, blocks := make([]pull, s.R()), make([]pull, s.R())
	for i, c := range truth {
		pullsOn(pulls, r.Problem, i, truth, nil)
		own, other := float64(columns[c]), float64(rows[c])
		if i < s.N() {
			own, other = other, own
			blocks[c] = pull{blocks[c].hard + pulls[c].hard, blocks[c].soft + pulls[c].soft}
		}
		if pulls[c].compare(pull{soft: eta * math.Sqrt(other) * (math.Sqrt(own) - math.Sqrt(own-1))}, 0) < 0 {
			return true
		}
	}
	for c, weight := range blocks {
		if weight.compare(pull{soft: eta * math.Sqrt(float64(rows[c]*columns[c]))}, 0) < 0 {
			return true
		}
	}
	return false
}

// logSizes returns the genie's prior for a node on a side with these sizes. A weight is a mean over the snapshots.
func logSizes(s model.Setting, sizes []int) []float64 {
	priors := make([]float64, len(sizes))
	for c, size := range sizes {
		priors[c] = math.Log(float64(size)) / float64(s.Snapshots)
	}
	return priors
}

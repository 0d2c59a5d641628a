// Package score compares two clusterings of the same nodes. A clustering gives
// each node any integer; only which nodes share one matters. Both must have the
// same length.
package score

import (
	"maps"
	"math"
	"slices"
)

// table counts the nodes in each found cluster, each true one, and each pair of them.
type table struct {
	n            int
	found, truth map[int]int
	both         map[[2]int]int
}

func tabulate(found, truth []int) table {
	t := table{len(found), map[int]int{}, map[int]int{}, map[[2]int]int{}}
	add := func(c, d, count int) {
		t.found[c] += count
		t.truth[d] += count
		t.both[[2]int{c, d}] += count
	}
	// Small numbers, which are the rule, are counted without a map.
	const small = 32
	var counts [small][small]int
	for i, c := range found {
		if uint(c) < small && uint(truth[i]) < small {
			counts[c][truth[i]]++
		} else {
			add(c, truth[i], 1)
		}
	}
	for c, row := range &counts {
		for d, count := range row {
			if count > 0 {
				add(c, d, count)
			}
		}
	}
	return t
}

func (t table) same() bool { return len(t.both) == len(t.found) && len(t.both) == len(t.truth) }

func pairs(n int) float64 { return float64(n) * float64(n-1) / 2 }

func pairsWithin[K comparable](counts map[K]int) float64 {
	sum := 0.0
	for _, count := range counts {
		sum += pairs(count)
	}
	return sum
}

// entropy adds in sorted order, so that the last bit is the same in every run.
func entropy[K comparable](counts map[K]int, n int) float64 {
	sum := 0.0
	for _, count := range slices.Sorted(maps.Values(counts)) {
		p := float64(count) / float64(n)
		sum -= p * math.Log(p)
	}
	return sum
}

// Same reports whether the two clusterings are one partition.
func Same(found, truth []int) bool { return tabulate(found, truth).same() }

// PairAccuracy returns the share of pairs rightly put together or apart (Rand's index).
func PairAccuracy(found, truth []int) float64 {
	t := tabulate(found, truth)
	if t.same() {
		return 1
	}
	return 1 - (pairsWithin(t.found)+pairsWithin(t.truth)-2*pairsWithin(t.both))/pairs(t.n)
}

// ARI returns Hubert and Arabie's adjusted Rand index: 1 for the same partition,
// and 0 on average for a random one.
func ARI(found, truth []int) float64 {
	t := tabulate(found, truth)
	if t.same() {
		return 1
	}
	a, b := pairsWithin(t.found), pairsWithin(t.truth)
	chance := a * b / pairs(t.n)
	return (pairsWithin(t.both) - chance) / ((a+b)/2 - chance)
}

// NMI returns the mutual information over the mean of the two entropies: 1 for
// the same partition, and 0 for independent ones.
func NMI(found, truth []int) float64 {
	t := tabulate(found, truth)
	if t.same() {
		return 1
	}
	apart := entropy(t.found, t.n) + entropy(t.truth, t.n)
	return max(0, 2*(apart-entropy(t.both, t.n))/apart)
}

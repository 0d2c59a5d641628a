package theory

import (
	"math"
	"slices"
)

// A node with weight B > 0 to another cluster leans towards it by atan(B/A), and
// Y is ½ for two nodes whose leans add up to 30°. When many nodes have B > 0,
// the two clusters lean as a whole, by the τ at which max(B, −τ) has mean 0, and
// that adds to every B. Once the weights between them sum to 0 or more, they merge.

const leanSteps = 6 // from 0° to 30°

// apart returns the chance that no pair between two clusters is rounded to 1.
func apart(c, other *class, across spread) float64 {
	pairs := float64(c.size * other.size)
	mean, variance := across.moments()
	hard, heaviest := math.IsInf(across[0].x, -1), across[len(across)-1].x
	if !hard && mean*pairs+6*math.Sqrt(variance*pairs)+2*heaviest < 0 {
		return 1 - meet(c, other, math.NaN())
	}
	totals := across.sum(c.size * other.size)
	totals = slices.DeleteFunc(slices.Clone(totals), func(total atom) bool { return total.x > -tie })
	if hard || c.rival.floor(0) <= 0.02*math.Sqrt(variance*float64(c.size)) {
		return totals.mass() * (1 - meet(c, other, math.NaN()))
	}
	// τ matters, and depends on the total weight between the two clusters.
	return totals.coarsen(8).expect(func(total float64) float64 { return 1 - meet(c, other, total-mean*pairs) })
}

// meet returns the chance that the two clusters' largest leans add up to 30°,
// given the excess of their total weight over its mean, or NaN if none is given.
func meet(c, other *class, excess float64) float64 {
	mine := c.leans(other, excess)
	theirs := mine
	if other != c {
		theirs = other.leans(c, excess)
	}
	short := mine[0] * theirs[leanSteps]
	for i := 1; i <= leanSteps; i++ {
		short += (mine[i] - mine[i-1]) * (theirs[leanSteps-i] + theirs[leanSteps-i+1]) / 2
	}
	return 1 - short
}

// leans returns the distribution function of the largest lean of a cluster's nodes towards another.
func (c *class) leans(other *class, excess float64) (atMost [leanSteps + 1]float64) {
	// Given the total, each B is scale·(B + shift): it has another mean and a little less spread.
	scale, shift := 1.0, 0.0
	if !math.IsNaN(excess) {
		mean, _ := other.rival.moments()
		scale = math.Sqrt(1 - 1/float64(max(c.size, 2)))
		shift = (mean+excess/float64(c.size))/scale - mean
	}
	shift += floorShare * other.rival.floor(shift)
	finite, _ := c.stayers.split() // a node with a certain link does not lean
	for i := range atMost {
		sin, cos := math.Sincos(math.Pi / 6 * float64(i) / leanSteps)
		further := finite.expect(func(a float64) float64 { return other.rivalAbove(max(a/cos, c.pull)*sin/scale - shift) })
		atMost[i] = math.Pow(max(0, 1-further), float64(c.size))
	}
	return atMost
}

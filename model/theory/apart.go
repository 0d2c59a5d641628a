package theory

import "math"

// A node with weight B > 0 to another cluster leans towards it by atan(B/A), and
// Y is ½ for two nodes whose leans add up to 30°. When many nodes have B > 0,
// the two clusters lean as a whole, by the τ at which max(B, −τ) has mean 0, and
// that adds to every B. Once the weights between them sum to 0 or more, they merge.

const leanSteps = 6 // from 0° to 30°

// apart returns the chance that no pair between two clusters is rounded to 1.
func apart(c, other *class, across spread) float64 {
	pairs, heaviest := c.size*other.size, across[len(across)-1].x
	if heaviest <= 0 { // only a tie can join them
		_, weightless := across.cut(-tie)
		return 1 - math.Pow(weightless.mass(), float64(pairs))
	}
	mine := c.towards(other, across)
	theirs := mine
	if other != c {
		theirs = other.towards(c, across)
	}
	floor := across.reach(pairs)
	home := max(c.home, other.home)
	if min(c.size, other.size) == 1 && home > 0 {
		// A lone node joins a cluster at no cost, once those who object have stepped 30° aside.
		floor = min(floor, home*math.Tan(math.Pi/6))
	}
	across = across.atLeast(-floor)
	mean, variance := across.moments()
	mean *= float64(pairs)
	deviation := math.Sqrt(variance * float64(pairs))
	if mean+6*deviation+2*heaviest < 0 {
		return 1 - meet(mine, theirs, 0)
	}
	totals, _ := across.exactSum(pairs).cut(-1e-9 * heaviest)
	return totals.coarsen(8).expect(func(total float64) float64 { return 1 - meet(mine, theirs, (total-mean)/(deviation+tie)) })
}

// leaning is a cluster, as it is drawn towards one other.
type leaning struct {
	*class
	rival      spread                // B, as far as it counts
	rivalAbove func(float64) float64 // its upper tail
}

func (c *class) towards(other *class, across spread) *leaning {
	// However negative one weight is, its two nodes can step aside at a cost set by their weights at home.
	if c.home > 0 && other.home > 0 {
		share := min(c.at(leanerShare), 1)
		across = across.softened(c.at(evasion) * math.Pow(c.home, share) * math.Pow(other.home, 1-share))
	}
	rival := across.atLeast(-across.reach(other.size)).sum(other.size)
	return &leaning{c, rival, rival.above()}
}

// meet returns the chance that the two clusters' largest leans add up to 30°,
// if their total weight is so many standard deviations above its mean.
func meet(first, second *leaning, excess float64) float64 {
	mine := first.largest(excess)
	theirs := mine
	if second != first {
		theirs = second.largest(excess)
	}
	independent, inStep := 1-mine[0]*theirs[leanSteps], 0.0
	for i := 1; i <= leanSteps; i++ {
		independent -= (mine[i] - mine[i-1]) * (theirs[leanSteps-i] + theirs[leanSteps-i+1]) / 2
		inStep = max(inStep, 1-max(mine[i], theirs[leanSteps-i]))
	}
	// Between tiny clusters one heavy pair makes both lean.
	share := min(1, math.Sqrt(first.at(sharedLeans)*second.at(sharedLeans)))
	return min(1, max(independent, math.Pow(max(0, independent), 1-share)*math.Pow(inStep, share)))
}

// largest returns the distribution function of the largest lean of the cluster's nodes.
func (c *leaning) largest(excess float64) (atMost [leanSteps + 1]float64) {
	_, variance := c.rival.moments()
	shift := c.at(totalShare) * excess * math.Sqrt(variance/float64(c.size))
	shift += c.at(wholeLean) * c.rival.floor(shift)
	finite, _ := c.stayers.split() // a node with a certain link does not lean
	if c.size == 1 {               // and a lone node merges or stays clear
		finite = nil
	}
	step, count := c.at(angle)*math.Pi/6/leanSteps, c.at(leaners)*float64(c.size)
	for i := range atMost {
		sin, cos := math.Sincos(step * float64(i))
		further := finite.expect(func(a float64) float64 { return c.rivalAbove(max(a, 0)*sin/cos - shift) })
		atMost[i] = math.Pow(max(0, 1-further), count)
	}
	return atMost
}

package theory

import (
	"math"
	"slices"
)

// When a node turns away by θ it loses A(1 − cos θ), where A is its weight at
// home. But each other node j follows or flees it by w·g, where g is j's give,
// and that gains χ sin²θ/2, with the pull χ = Σ w²g. So cos θ = A/χ, and the node
// stays if A > χ/2.

// tie is a weight too small to tell from 0. A tied node is undecided, not recovered.
const tie = 1e-12

// settle finds each class's give and pull, which depend on each other: a node's
// give is 1/(A − χ), up to about 1/χ when it starts to turn.
func settle(classes []*class, varInside, n float64) {
	const rounds = 10
	owns := make([]spread, len(classes))
	pulls, variances := make([]float64, len(classes)), make([]float64, len(classes)) // from one cluster of each class
	for i, c := range classes {
		owns[i] = c.own.coarsen(48)
		c.pull = math.Sqrt(float64(c.size-1)*varInside+(n-float64(c.size))*c.noise) + tie
	}
	for range rounds {
		var allPull, allVariance float64
		for i, c := range classes {
			least, size := c.at(stiffness)*c.pull, float64(c.size)
			c.give = c.at(giving) * owns[i].expect(func(a float64) float64 { return 1 / max(a-c.pull, least) })
			give := c.give / (1 + c.at(crowding)*(n/size-1))
			pulls[i], variances[i] = size*c.noise*give, size*c.noiseVariance*give*give
			allPull += float64(c.count) * pulls[i]
			allVariance += float64(c.count) * variances[i]
		}
		for i, c := range classes {
			across := max(0, allPull-pulls[i])
			relativeVariance := max(0, allVariance-variances[i]) / (across*across + 1e-200)
			c.bar = c.at(acrossShare) * across
			c.barWidth = math.Sqrt(math.Log1p(c.at(pullSpread)*relativeVariance + math.Pow(c.at(pullNoise), 2)))
			c.pull = math.Sqrt(c.pull*(across+float64(c.size-1)*varInside*c.give)) + tie // a damped step
		}
	}
}

// raiseBars adapts the picture to the nuclear program, in which every node must
// beat one multiplier, of the order of the spectral norm of the noise.
func raiseBars(classes []*class, varInside, n float64) {
	const bar, insideShare, width = 0.85, 0.35, 0.05
	variance := 0.0
	for _, c := range classes {
		variance = max(variance, insideShare*float64(c.size-1)*varInside+(n-float64(c.size))*c.noise)
	}
	for _, c := range classes {
		c.bar, c.barWidth = bar*math.Sqrt(variance), width
	}
}

// logAllStay returns the log of the chance that one cluster stays whole. Its
// links, the pairs of positive weight, must connect it; and no node may leave.
func (c *class) logAllStay(inside spread) float64 {
	c.stayers = c.own
	if c.size == 1 {
		return 0
	}
	idle, links := inside.cut(0)
	alone := math.Pow(idle.mass(), float64(c.size-1))
	if alone > 1-1e-9 {
		return math.Inf(-1)
	}
	leaves, company := c.leaving(inside, alone)
	gone := alone + (1-alone)*leaves
	if gone > 1-1e-6 {
		return math.Inf(-1)
	}
	stayers, left := slices.Clone(c.own), gone
	for i, a := range stayers {
		cut := min(left, a.p)
		stayers[i].p = (a.p - cut) / (1 - gone)
		left -= cut
	}
	c.stayers = newSpread(stayers).coarsen(32)

	logWhole := logConnected(c.size, links.mass()) - c.weakBridges(idle, links)
	if c.size == 3 {
		logWhole = math.Log(tripleHolds(inside))
	}
	return logWhole + float64(c.size)*math.Log1p(-leaves)/(1+company)
}

// charge returns what a pair's weight is worth once it is charged its own part of χ/2. In a dense
// graph that is what matters: the nodes with the least A have the most missing edges, and the most pull.
func (c *class) charge(inside spread) func(w float64) float64 {
	if c.size <= 3 { // what happens within these is known exactly
		return func(w float64) float64 { return w }
	}
	mean, _ := inside.moments()
	give, centre, share, repelled := c.give, c.at(centring)*mean, c.at(insideShare), c.at(repulsion)
	if c.home > 0 && !math.IsInf(c.home, 0) {
		give /= math.Pow(c.give*c.home, min(1, c.at(steadiness)))
	}
	return func(w float64) float64 {
		return w - min(1, share+repelled*give*max(-w, 0))*give*(w-centre)*(w-centre)
	}
}

// leaving returns the chance that a node with a link leaves, and how many others go with it:
// the two nodes of a pair share its weight. A node has no link with the chance alone.
func (c *class) leaving(inside spread, alone float64) (leaves, company float64) {
	charge, least := c.charge(inside), -inside.reach(c.size-1)
	idle, links := inside.cut(0)
	idle, links = idle.apply(charge).atLeast(least), links.apply(charge).atLeast(least)
	net := newSpread(slices.Concat(idle, links))
	var bothLeave float64
	add := func(pairs, rest spread) {
		for _, pair := range pairs {
			p := c.belowBar(pair.x, rest)
			leaves += pair.p * p / (1 - alone)
			bothLeave += pair.p * p * p / (1 - alone)
		}
	}
	add(links, net.sum(c.size-2))
	add(idle, net.sumBeyond(c.size-2, idle))
	return leaves, c.at(companions) * float64(c.size-1) * max(0, bothLeave-leaves*leaves) / (leaves*(1-leaves) + negligible)
}

// belowBar returns the chance that one pair's weight and the rest fall short of the bar, which is log-normal.
func (c *class) belowBar(pair float64, rest spread) (p float64) {
	for _, a := range rest {
		if pair+a.x <= tie {
			if c.size > 3 { // tripleHolds has counted it
				p += a.p
			}
			continue
		}
		z := math.Log((pair+a.x)/c.bar)/c.barWidth + c.barWidth/2
		if !(z < 6) {
			break
		}
		p += a.p * math.Erfc(z/math.Sqrt2) / 2
	}
	return p
}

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
// give is 1/(A − χ), up to 1/χ when it starts to turn.
func settle(classes []*class, varInside, n float64) {
	const rounds = 10
	owns, pulls := make([]spread, len(classes)), make([]float64, len(classes))
	for i, c := range classes {
		owns[i] = c.own.coarsen(48)
		c.pull = math.Sqrt(float64(c.size-1)*varInside+(n-float64(c.size))*c.noise) + tie
	}
	for range rounds {
		total := 0.0
		for i, c := range classes {
			c.give = owns[i].expect(func(a float64) float64 { return 1 / max(a-c.pull, c.pull) })
			size := float64(c.size)
			pulls[i] = size * c.noise * c.give / (1 + crowding*(n/size-1))
			total += float64(c.count) * pulls[i]
		}
		for i, c := range classes {
			across := max(0, total-pulls[i])
			c.bar = acrossShare * across
			c.pull = math.Sqrt(c.pull*(across+float64(c.size-1)*varInside*c.give)) + tie // a damped step
		}
	}
}

// raiseBars adapts the picture to the nuclear program, in which every node must
// beat one multiplier, of the order of the spectral norm of the noise.
func raiseBars(classes []*class, varInside, n float64) {
	variance := 0.0
	for _, c := range classes {
		variance = max(variance, nuclearInside*float64(c.size-1)*varInside+(n-float64(c.size))*c.noise)
	}
	for _, c := range classes {
		c.bar = nuclearBar * math.Sqrt(variance)
	}
}

// logAllStay returns the log of the chance that every node of one cluster stays.
// It charges each pair its own part of χ/2. In a dense graph that is what
// matters: the nodes with the least A have the most missing edges, and the most pull.
func (c *class) logAllStay(inside spread) float64 {
	if c.stayers = c.own; c.size == 1 {
		return 0
	}
	mean, _ := inside.moments()
	net := inside.apply(func(w float64) float64 {
		share, excess := min(1, 0.5+repulsion*c.give*max(-w, 0)), w-centring*mean
		return w - share*c.give*excess*excess
	})
	// The two nodes of a pair share its weight, so they tend to leave together.
	restAbove := net.sum(c.size - 2).above()
	var leaves, bothLeave float64
	finite, _ := net.split()
	for _, pair := range finite {
		p := restAbove(math.Inf(-1)) - restAbove(c.bar+tie-pair.x)
		leaves, bothLeave = leaves+pair.p*p, bothLeave+pair.p*p*p
	}
	if leaves > 1-1e-6 {
		return math.Inf(-1)
	}
	company := float64(c.size-1) * max(0, bothLeave-leaves*leaves) / (leaves*(1-leaves) + negligible)

	stayers, left := slices.Clone(c.own), leaves
	for i, a := range stayers {
		cut := min(left, a.p)
		stayers[i].p, left = (a.p-cut)/(1-leaves), left-cut
	}
	c.stayers = newSpread(stayers).coarsen(32)
	return float64(c.size) * math.Log1p(-leaves) / (1 + company)
}

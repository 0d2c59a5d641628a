package fit

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// A clustering is judged by description length: it saves what its laws gain in
// log-likelihood over a graph with no clusters, less what it costs to state the
// clusters and the laws. All is in nats.

// account is one way to describe the graph with a clustering.
type account struct{ gain, cost float64 }

// labelCost states the number of clusters, their sizes, and then their members (Peixoto 2017).
// The clusters' names are not stated, which saves log k!.
func labelCost(blocks []block) float64 {
	n, k := total(blocks).size, len(blocks)
	if k == 1 {
		return 0
	}
	cost := math.Log(float64(n)) + logFactorial(n-1) - logFactorial(k-1) - logFactorial(n-k) + logFactorial(n) - logFactorial(k)
	for _, b := range blocks {
		cost -= logFactorial(b.size)
	}
	return cost
}

func logFactorial(n int) float64 {
	value, _ := math.Lgamma(float64(n) + 1)
	return value
}

// lawCost states so many numbers that were estimated from so many observations (Rissanen 1978).
func lawCost(numbers int, observations float64) float64 {
	return float64(numbers) * math.Log(1+observations) / 2
}

// degreeAccounts describes a graph by the two assortative degree-corrected models of Zhang and
// Peixoto (2020): with one rate inside all clusters, and with a rate for each. spread is the
// variance of an amount over its mean, so that a weight counts for as many links as it is worth.
func degreeAccounts(blocks []block, whole block, spread float64) []account {
	expected := func(b block) float64 { return b.cost + b.pairMass + b.loopMass }
	in := total(blocks)
	if len(blocks) == 1 || in.positive*expected(whole) <= (1+1e-6)*whole.positive*expected(in) {
		return nil
	}
	across := surprise(whole.positive-in.positive, expected(whole)-expected(in)) - surprise(whole.positive, expected(whole))
	each := 0.0
	for _, b := range blocks {
		each += surprise(b.positive, expected(b))
	}
	links, k := whole.positive/spread, len(blocks)
	cost := labelCost(blocks) + lawCost(1, links)
	return []account{
		{(surprise(in.positive, expected(in)) + across) / spread, cost},
		{(each + across) / spread, cost + lawCost(k-1, links/float64(k))},
	}
}

// spread returns ΣA²/ΣA over the positive amounts, which is 1 for plain links.
func (s *sparse) spread() float64 {
	sum, squares := 0.0, 0.0
	for _, gain := range s.Weight {
		if a := float64(gain); a > 0 {
			sum, squares = sum+a, squares+a*a
		}
	}
	return squares / sum
}

// familyAccounts describes a graph by the two laws of a fit other than Degree.
func (f *fitter) familyAccounts(clusters []int32, blocks []block) []account {
	in, out := f.tallyClusters(f.inNetwork(clusters))
	gain := f.family.gain(in, out)
	if !(gain > 1e-9) {
		return nil
	}
	laws, observations := f.family.size()-1, floats.Sum(in)+floats.Sum(out)
	switch f.family.(type) {
	case normal:
		laws, observations = 1, in[0]+out[0]
	case chain:
		laws = 2
	}
	return []account{{gain, labelCost(blocks) + lawCost(laws, observations)}}
}

// merit ranks clusterings. Any that saves something beats all that do not, which
// are ranked by the share of their cost that they repay.
type merit struct{ saving, repaid float64 }

// meritOf takes the better account, with the gains divided by the design effect.
func meritOf(accounts []account, design float64) merit {
	if accounts == nil {
		return merit{}
	}
	best := merit{saving: math.Inf(-1)}
	for _, a := range accounts {
		best = merit{max(best.saving, a.gain/design-a.cost), max(best.repaid, a.gain/design/a.cost)}
	}
	return best
}

func (m merit) beats(o merit) bool {
	const rounding = 1 + 1e-9
	if m.saving > 0 && o.saving > 0 {
		return m.saving > rounding*o.saving
	}
	return m.repaid > rounding*o.repaid
}

package sweep

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// posterior is a belief about where a recovery curve reaches a target rate. A
// graph is recovered when each of many nodes is safe, which gives the curve the
// shape of a Gumbel law in x, the log of the signal. Some graphs may be beyond
// any signal, such as those with a node that is never observed, so it has a ceiling:
//
//	rate(x) = ceiling · target ^ exp(−(x − place)/width)
//
// The belief is a table over place, width and ceiling. Trials are made near the
// target, so that the answer leans little on this shape.
type posterior struct {
	target   float64
	places   []float64
	widths   []float64
	ceilings []float64
	logMass  []float64 // the ceiling changes fastest, and the place slowest
}

// ceilingOdds are the odds of failure at each ceiling, over those at the target. Above 1, no value is enough.
var ceilingOdds = []float64{0.3, 0.7, 1.1, 1.5, 3, 10}

// newPosterior starts with a heavy-tailed belief that the place is near guess.
// It may lie somewhat outside the range from low to high that can be tried.
// Doubt is the prior chance that the curve levels off short of 1.
func newPosterior(target, low, high, guess, doubt float64) *posterior {
	const step, overhang, spread = 0.004, 1, 0.25
	p := &posterior{target: target, widths: floats.LogSpan(make([]float64, 14), 0.015, 0.6)}
	p.places = floats.Span(make([]float64, int((high-low+2*overhang)/step)), low-overhang, high+overhang)
	// No outcome is taken for impossible, so that one fluke cannot throw the search.
	p.ceilings = []float64{1 - (1-target)/50}
	logPriors := []float64{math.Log1p(-doubt)}
	for _, odds := range ceilingOdds {
		p.ceilings = append(p.ceilings, target/(target+odds*(1-target)))
		logPriors = append(logPriors, math.Log(doubt/float64(len(ceilingOdds))))
	}
	p.logMass = slices.Repeat(logPriors, len(p.places)*len(p.widths))
	for i, place := range p.places {
		away := (place - guess) / spread
		floats.AddConst(-math.Log1p(away*away), p.at(i))
	}
	return p
}

// at returns the part of the table for place i.
func (p *posterior) at(i int) []float64 {
	size := len(p.widths) * len(p.ceilings)
	return p.logMass[i*size:][:size]
}

// observe takes in some trials at x.
func (p *posterior) observe(x float64, successes, failures int) {
	logCeilings := make([]float64, len(p.ceilings))
	for k, ceiling := range p.ceilings {
		logCeilings[k] = math.Log(ceiling)
	}
	// likelihoods fills in one for each ceiling, where the curve has climbed a share of the way to it.
	likelihoods := func(into []float64, logShare float64) []float64 {
		for k, logCeiling := range logCeilings {
			into[k] = float64(successes) * (logCeiling + logShare)
			if failures > 0 {
				into[k] += float64(failures) * math.Log(-math.Expm1(logCeiling+logShare))
			}
		}
		return into
	}
	logTarget, logLeast := math.Log(p.target), math.Log(p.target/500)
	foot := likelihoods(make([]float64, len(p.ceilings)), logLeast)
	top := likelihoods(make([]float64, len(p.ceilings)), 0)
	between := make([]float64, len(p.ceilings))
	footAt := -math.Log(logLeast / logTarget)
	for i, place := range p.places {
		for j, width := range p.widths {
			likelihood := foot
			switch z := (x - place) / width; {
			case z > 6:
				likelihood = top
			case z > footAt:
				likelihood = likelihoods(between, logTarget*math.Exp(-z))
			}
			floats.Add(p.at(i)[j*len(p.ceilings):][:len(p.ceilings)], likelihood)
		}
	}
}

// quantiles returns the quantile function of where the curve reaches a rate. It is +∞ where it never does.
func (p *posterior) quantiles(rate float64) func(float64) float64 {
	top, step := floats.Max(p.logMass), p.places[1]-p.places[0]
	never := len(p.places)
	var shifts []int
	for _, width := range p.widths {
		for _, ceiling := range p.ceilings {
			shift := never
			if ceiling > rate {
				shift = int(math.Round(width * math.Log(math.Log(p.target)/math.Log(rate/ceiling)) / step))
			}
			shifts = append(shifts, shift)
		}
	}
	mass := make([]float64, never+1)
	for i := range p.places {
		for k, logMass := range p.at(i) {
			if logMass > top-25 {
				mass[min(max(i+shifts[k], 0), never)] += math.Exp(logMass - top)
			}
		}
	}
	floats.CumSum(mass, mass)
	return func(q float64) float64 {
		i, _ := slices.BinarySearch(mass, q*mass[never])
		if i >= never {
			return math.Inf(1)
		}
		return p.places[i]
	}
}

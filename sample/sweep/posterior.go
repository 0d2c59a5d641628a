package sweep

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// posterior is a belief about where a recovery curve reaches a target rate. A
// graph is recovered when each of many nodes is safe, which gives the curve the
// shape of a Gumbel law in x, the log of the signal:
//
//	rate(x) = target ^ exp(−(x − place)/width)
//
// The belief is a table over place and width. Trials are made near the target,
// so that the answer leans little on this shape.
type posterior struct {
	target  float64
	places  []float64
	widths  []float64
	logMass []float64 // of place i and width j at i·len(widths) + j
}

// newPosterior starts with a heavy-tailed belief that the place is near guess.
// It may lie somewhat outside the range from low to high that can be tried.
func newPosterior(target, low, high, guess float64) *posterior {
	const step, overhang, spread = 0.004, 1, 0.25
	p := &posterior{target: target, widths: floats.LogSpan(make([]float64, 14), 0.015, 0.6)}
	p.places = floats.Span(make([]float64, int((high-low+2*overhang)/step)), low-overhang, high+overhang)
	for _, place := range p.places {
		away := (place - guess) / spread
		p.logMass = append(p.logMass, slices.Repeat([]float64{-math.Log1p(away * away)}, len(p.widths))...)
	}
	return p
}

// observe takes in some trials at x.
func (p *posterior) observe(x float64, successes, failures int) {
	// No outcome is taken for impossible, so that one fluke cannot throw the search.
	least, most := p.target/500, 1-(1-p.target)/50
	logLeast, logMost, logTarget := math.Log(least), math.Log(most), math.Log(p.target)
	for i, place := range p.places {
		for j, width := range p.widths {
			logRate, logMiss := logLeast, -least
			switch z := (x - place) / width; {
			case z > 4: // e⁴ > 50
				logRate, logMiss = logMost, math.Log(1-most)
			case z > -12:
				logRate = min(max(logTarget*math.Exp(-z), logLeast), logMost)
				if failures > 0 {
					logMiss = math.Log(-math.Expm1(logRate))
				}
			}
			p.logMass[i*len(p.widths)+j] += float64(successes)*logRate + float64(failures)*logMiss
		}
	}
}

// quantiles returns the quantile function of where the curve reaches target^power.
func (p *posterior) quantiles(power float64) func(float64) float64 {
	top, step := floats.Max(p.logMass), p.places[1]-p.places[0]
	mass := make([]float64, len(p.places))
	for j, width := range p.widths {
		shift := int(math.Round(width * math.Log(power) / step))
		for i := range p.places {
			mass[max(i-shift, 0)] += math.Exp(p.logMass[i*len(p.widths)+j] - top)
		}
	}
	floats.CumSum(mass, mass)
	return func(q float64) float64 {
		i, _ := slices.BinarySearch(mass, q*mass[len(mass)-1])
		return p.places[min(i, len(mass)-1)]
	}
}

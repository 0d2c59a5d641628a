package model

import "math"

// Weighting names a rule that turns labels into weights.
type Weighting string

// The weightings. Unobserved pairs weigh 0 except under NoPartial.
const (
	MLE       Weighting = "mle"        // log μ/ν
	Linear    Weighting = "linear"     // (μ−ν)/(μ+ν)
	Uniform   Weighting = "uniform"    // the sign of μ−ν
	NoPartial Weighting = "no-partial" // MLE, with an unobserved pair taken for "no edge"
	Assumed   Weighting = "assumed"    // MLE for another pair of laws
)

// weigh returns the weight of a label with the given probabilities.
func (w Weighting) weigh(mu, nu float64) float64 {
	switch {
	case mu == nu:
		return 0
	case w == Linear:
		return (mu - nu) / (mu + nu)
	case w == Uniform:
		return math.Copysign(1, mu-nu)
	}
	return logRatio(mu, nu)
}

// logRatio is log μ/ν, with 0/0 taken as no evidence.
func logRatio(mu, nu float64) float64 {
	if mu == nu {
		return 0
	}
	return math.Log(mu) - math.Log(nu)
}

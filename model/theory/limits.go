package theory

import "github.com/planted-explorer/planted/model"

// Limits holds three ratios whose threshold is 1. They have no unknown
// constant, but they hold as n grows and for equal clusters, so at a few
// hundred nodes they are bands rather than walls. They ignore the weights.
type Limits struct {
	Detection   float64 // above 1, efficient methods beat guessing (Kesten–Stigum)
	Information float64 // below 1, no method recovers exactly
	Program     float64 // below 1, the truth is not the program's optimum under MLE weights
}

// LimitsOf returns the limits of a setting.
func LimitsOf(s model.Setting) Limits { return factsOf(s).limits() }

func (f facts) limits() Limits {
	p := f.law.Predictors()
	return Limits{
		Detection:   f.k * f.law.Discrimination(float64(f.R()-1)),
		Information: f.k * p.RenyiHalf / f.logN,
		Program:     f.k * p.Chernoff / f.logN,
	}
}

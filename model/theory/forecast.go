package theory

import (
	"math"

	"github.com/planted-explorer/planted/model"
)

// Forecast estimates the chance that the psd program recovers a graph exactly.
// It is a heuristic, not a theorem. It is NaN for the nuclear program.
func Forecast(s model.Setting) float64 {
	if s.Program != model.PSD {
		return math.NaN()
	}
	return factsOf(s).chance()
}

// chance treats a node's weight to its own cluster as normal.
func (f facts) chance() float64 {
	m := f.law.Moments()
	if m.MeanMu <= 0 || m.MeanNu >= 0 {
		return 0
	}
	pull := (f.k*m.VarMu + (f.n-f.k)*m.VarNu/2) / (f.k * m.MeanMu)
	return math.Pow(math.Erfc((pull/2-f.k*m.MeanMu)/math.Sqrt(2*f.k*m.VarMu))/2, f.n)
}

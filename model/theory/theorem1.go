package theory

import (
	"math"

	"github.com/planted-explorer/planted/model"
)

var theorem1 = theorem{
	id: "theorem1", name: "Theorem 1", short: "Thm 1", topic: "any weights",
	statement: "With any bounded weights, the truth is the program's only optimum, with high probability, " +
		"if the mean weight is far enough below 0 across clusters and above 0 inside them.",
	evaluate: func(f facts) Condition {
		if f.Model == model.Gaussian {
			return Condition{WhyNot: "needs bounded weights"}
		}
		m := f.law.Moments()
		return Condition{
			WhyNot:       unmet(bounded(m.Bound)),
			Inequalities: []Inequality{f.meanAcross(m, "w"), f.meanInside(m, "w")},
			Terms:        momentTerms(m, "w"),
		}
	},
}

func (f facts) meanAcross(m model.Moments, w string) Inequality {
	return Inequality{
		Text: "−Eν[" + w + "] ≥ c (bL + √(K·L·Varν[" + w + "]))/K",
		Left: 0 - m.MeanNu, Right: (m.Bound*f.logN + math.Sqrt(f.k*f.logN*m.VarNu)) / f.k,
	}
}

func (f facts) meanInside(m model.Moments, w string) Inequality {
	return Inequality{
		Text: "Eμ[" + w + "] ≥ c (bL + √(n·L·max Var[" + w + "]))/K",
		Left: m.MeanMu, Right: (m.Bound*f.logN + math.Sqrt(f.n*f.logN*max(m.VarMu, m.VarNu))) / f.k,
	}
}

func momentTerms(m model.Moments, w string) []Term {
	return []Term{{"b", m.Bound}, {"Varμ[" + w + "]", m.VarMu}, {"Varν[" + w + "]", m.VarNu}}
}

package model

import "math"

// Outcome is one label, or a set of labels that carry the same evidence.
type Outcome struct {
	Mu, Nu   float64 // its probability inside and across clusters
	LogRatio float64 // log Mu/Nu, exact even where one of them underflows
	Weight   float64 // ±Inf for hard evidence
}

// Law is what the theory needs to know of a model. A pair's whole label is
// Draws independent draws from Outcomes, and its weight is their mean weight.
// Outcomes includes "unobserved" and omits labels that neither μ nor ν produces.
// A Markov sequence is a single draw.
type Law struct {
	Outcomes []Outcome
	Draws    int
}

// hide returns the law of labels that are seen with probability obs.
func hide(seen []Outcome, obs, unseenWeight float64, draws int) Law {
	law := Law{Draws: draws}
	for _, o := range seen {
		if o.Mu, o.Nu = obs*o.Mu, obs*o.Nu; o.Mu > 0 || o.Nu > 0 {
			law.Outcomes = append(law.Outcomes, o)
		}
	}
	if obs < 1 {
		law.Outcomes = append(law.Outcomes, Outcome{1 - obs, 1 - obs, 0, unseenWeight})
	}
	return law
}

// Moments describes a pair's weight inside (Mu) and across (Nu) clusters.
type Moments struct {
	MeanMu, MeanNu float64
	VarMu, VarNu   float64
	Bound          float64 // the largest |w|, which is +Inf with hard evidence
}

// Moments returns the moments of a pair's weight. In the means and variances an
// infinite weight counts as 0.
func (l Law) Moments() Moments {
	var m Moments
	for _, o := range l.Outcomes {
		m.Bound = max(m.Bound, math.Abs(o.Weight))
		m.MeanMu += o.Mu * finite(o.Weight)
		m.MeanNu += o.Nu * finite(o.Weight)
	}
	for _, o := range l.Outcomes {
		inside, across := finite(o.Weight)-m.MeanMu, finite(o.Weight)-m.MeanNu
		m.VarMu += o.Mu * inside * inside / float64(l.Draws)
		m.VarNu += o.Nu * across * across / float64(l.Draws)
	}
	return m
}

func finite(w float64) float64 {
	if math.IsInf(w, 0) {
		return 0
	}
	return w
}

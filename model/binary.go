package model

import "errors"

var binary = family{
	kind: Binary, mu: []float64{0.7}, nu: []float64{0.1},
	snapshots: 1, maxSnapshots: MaxSnapshots,
	weightings: []Weighting{MLE, Linear, Uniform, NoPartial, Assumed},
	low:        0, high: 1, stops: probabilityStops,
	check: func(law []float64) error {
		if len(law) != 1 {
			return errors.New("the binary model takes one edge probability; a list needs --model labels or markov")
		}
		return checkProbabilities(law)
	},
	labeller: func(s Setting) Labeller {
		return newCategorical(s, 0, func(p []float64) []float64 { return []float64{1 - p[0], p[0]} })
	},
}

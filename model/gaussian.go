package model

import (
	"fmt"
	"math"
)

const maxMean = 10

var gaussian = family{
	kind: Gaussian, mu: []float64{1.5}, nu: []float64{0},
	words:     gaussianWords,
	snapshots: 1, maxSnapshots: 1,
	weightings: []Weighting{MLE, Assumed},
	low:        -maxMean, high: maxMean, stops: evenStops(-4, 4, 0.05),
	check: func(law []float64) error {
		if len(law) != 1 || !(math.Abs(law[0]) <= maxMean) {
			return fmt.Errorf("the gaussian model takes one mean, from -%d to %[1]d", maxMean)
		}
		return nil
	},
	labeller: func(s Setting) Labeller {
		mu, nu := s.AssumedLaws()
		return normal{means{s.Mu[0], s.Nu[0]}, means{mu[0], nu[0]}, s.Obs}
	},
}

type means struct{ mu, nu float64 }

func (m means) logRatio(x float64) float64 { return (m.mu - m.nu) * (x - (m.mu+m.nu)/2) }

// normal labels a pair with a unit-variance normal about one of two means.
type normal struct {
	actual, assumed means
	obs             float64
}

func (g normal) Draw(inside bool, _ Label, u float64) Label {
	mean := g.actual.nu
	if inside {
		mean = g.actual.mu
	}
	// Six decimals hide the last bits of Erfinv, which differ between processors.
	return Label(math.Round((mean+math.Sqrt2*math.Erfinv(2*u-1))*1e6) / 1e6)
}

func (g normal) Weigh(_, label Label) float64 {
	if !label.Observed() {
		return 0
	}
	return g.assumed.logRatio(float64(label))
}

func (g normal) HidesWhole() bool { return false }

// law samples both densities on a grid. For smooth integrands that vanish at
// both ends, such a sum is exact to rounding.
func (g normal) law() Law {
	const step, reach = 1.0 / 32, 9
	mass := func(z float64) float64 { return step * math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) }
	mu, nu := g.actual.mu, g.actual.nu
	var seen []Outcome
	for x := min(mu, nu) - reach; x <= max(mu, nu)+reach; x += step {
		seen = append(seen, Outcome{mass(x - mu), mass(x - nu), g.actual.logRatio(x), g.assumed.logRatio(x)})
	}
	return hide(seen, g.obs, 0, 1)
}

var gaussianWords = familyWords{
	about: "Each pair has a real number, normal about one mean inside clusters and another across them.",
	entry: everyEntry("the mean"),
	describe: func(Setting, Labeller) Description {
		return Description{Continuous: true, One: Shading{Unit: "local mean", Of: meanLabel}}
	},
}

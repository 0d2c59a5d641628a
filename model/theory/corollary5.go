package theory

import (
	"math"

	"github.com/planted-explorer/planted/model"
)

var corollary5 = theorem{
	id: "corollary5", name: "Corollary 5", short: "Cor 5", topic: "Markov",
	statement: "Snapshots of a Markov chain add up as independent ones do, but for a mixing penalty Φ, which is 2 " +
		"for fair coin flips and grows as a chain repeats itself. D is the whole sequence's, divided by T.",
	showcase: flags{"model": "markov", "obs": "1"},
	evaluate: func(f facts) Condition {
		if why := unmet(need{f.Model == model.Markov, "needs the markov model"}, f.mle(), need{f.Obs == 1, "needs every pair observed"}); why != "" {
			return Condition{WhyNot: why}
		}
		d, penalty := chainDivergence(f.Setting), mixingPenalty(f.Mu, f.Nu)
		return Condition{
			Inequalities: f.snapshotInequalities(d, penalty, "Φ "),
			Terms:        append(d.terms(), Term{"T", float64(f.Snapshots)}, Term{"Φ", penalty}),
		}
	},
}

// chainDivergence returns the divergence per snapshot. By the chain rule, the
// first snapshot gives that of the stationary laws and each later one the same step.
func chainDivergence(s model.Setting) divergence {
	kl := func(snapshots int) (float64, float64) {
		short := s
		short.Snapshots = snapshots
		return short.Law().KL()
	}
	firstMuNu, firstNuMu := kl(1)
	twoMuNu, twoNuMu := kl(2)
	stepMuNu, stepNuMu := max(0, twoMuNu-firstMuNu), max(0, twoNuMu-firstNuMu)

	t := float64(s.Snapshots)
	d := divergence{muNu: (firstMuNu + (t-1)*stepMuNu) / t, nuMu: (firstNuMu + (t-1)*stepNuMu) / t}
	const negligible = 1e-12
	for _, pair := range [][2]float64{{firstNuMu, firstMuNu}, {stepNuMu, stepMuNu}} {
		if max(pair[0], pair[1]) >= negligible {
			d.zeta = max(d.zeta, pair[0]/pair[1])
		}
	}
	weights := s.Labeller()
	for _, previous := range []model.Label{model.Unobserved(), 0, 1} {
		d.b = max(d.b, math.Abs(weights.Weigh(previous, 0)), math.Abs(weights.Weigh(previous, 1)))
	}
	return d
}

// mixingPenalty returns Φ = 1/((1−φ)m) of the paper's Appendix I, where φ is the
// largest |1−p₀−p₁| of the chains and m their smallest stationary probability.
func mixingPenalty(chains ...[]float64) float64 {
	gap, rarest := 1.0, 1.0
	for _, p := range chains {
		flips := p[0] + p[1]
		gap, rarest = min(gap, flips, 2-flips), min(rarest, p[0]/flips, p[1]/flips)
	}
	return 1 / (gap * rarest)
}

package solver

import (
	"math"
	"math/rand/v2"

	"github.com/planted-explorer/planted/solver/internal/kernel"
)

var tune = struct {
	sigma, power, unit, alive, grow, kick, gate float64
	memory, inner, rank, limit                  int
	trace                                       func(d *descent, objective, dual, residual float64)
}{sigma: 2, power: 0.5, unit: 4, alive: 0.02, grow: 1.6, kick: 0.05, gate: 1, memory: 4, inner: 12, rank: 12, limit: 20000}

// solvePSD alternates descent in V with ascent in Λ. On the way it tries to guess
// the answer and prove it, which settles most easy problems in a few steps.
func (j *job) solvePSD() *Result {
	rng := rand.New(rand.NewPCG(3, 3))
	d := &descent{lagrangian: newLagrangian(j), scale: 1 / float32(j.N)}
	d.start(d.scatter(tune.rank, 1, rng), tune.rank)
	mass := float64(kernel.Best.Dot(d.radius, d.radius))
	nextGuess, nextFit, nextProof, failures := 0, 2, 0, 0
	for round := 1; ; round++ {
		for range tune.inner {
			if j.ctx.Err() != nil {
				return nil
			}
			d.step()
			j.report(d.gradients, 0, d.solution)
		}
		objective, dual := d.ascend(d.now.v, d.rank), 0.0
		for _, x := range d.now.d {
			dual += float64(x) * d.unit
		}
		residual := math.Sqrt(float64(kernel.Best.Dot(d.now.gradient, d.now.gradient))*mass) * d.unit
		if tune.trace != nil {
			tune.trace(d, objective, dual, residual)
		}
		if round >= nextGuess {
			nextGuess = 2 * round
			p := j.partition(pivots(d.solution(), singletons(j.N), 0.5))
			p.climb()
			if gap, ok := j.certify(p); ok {
				r := j.exact(j.unglue(p.of), gap)
				r.Iterations = d.gradients
				return r
			}
		}
		slack := j.slack(objective)
		last := d.gradients >= tune.limit
		shake := false
		if last || round >= nextProof && math.Abs(dual-objective) < slack/2 && residual < tune.gate*slack {
			shift := (objective + 0.99*slack - dual) / mass / d.unit
			proved, ok := j.factoriser.definite(shift, d.dualRows(d.now.d))
			if ok || last {
				r := &Result{Status: Optimal, Y: d.solution(), Objective: objective, Iterations: d.gradients}
				if !ok {
					r.Status, proved = Limit, j.factoriser.leastShift(max(shift, slack/mass/d.unit), d.dualRows(d.now.d))
				}
				r.UpperBound = dual + mass*proved*d.unit
				r.Rounded = roundAtHalf(r.Y, j.N)
				return r
			}
			failures++
			nextProof = round + 1 + round/8
			shake = failures%4 == 0
		}
		d.wakePrivate()
		d.evaluate(&d.now)
		if round >= nextFit || shake {
			nextFit = round + 2 + round/4
			d.fitRank(rng, shake)
		}
	}
}
var extra = map[string]float64{}

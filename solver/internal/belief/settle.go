package belief

import (
	"context"
	"math"
)

// settle sweeps until the beliefs rest. While the change still falls steeply it goes
// on, since the last few nodes of a million decide whether recovery is exact.
// Short loops can keep beliefs circling for ever, and then the likeliest of their short means is the answer.
func settle(ctx context.Context, e engine, n int, sweeps *int, o Options, noise float32,
	likelihood func([]float32) float64,
) (beliefs []float32, converged bool) {
	best, before := 0.0, math.Inf(1)
	full := atRest * float64(n)
	rest := full * float64(noise) / startNoise // until faint beliefs have grown
	var mean []float32
	for left := maxSweeps; left > 0; left-- {
		change := e.sweep(ctx)
		if ctx.Err() != nil {
			return e.beliefs(), false
		}
		*sweeps++
		o.Sweep(*sweeps, e.beliefs)
		if change > full {
			rest = full
		}
		if change < rest && (change > before/3 || change < 0.01) {
			return e.beliefs(), true
		}
		before = change
		if left > watched {
			continue
		}
		if mean == nil {
			mean = make([]float32, n*len(o.Sizes))
		}
		for at, b := range e.beliefs() {
			mean[at] += b / averaged
		}
		if left%averaged == 1 {
			score := likelihood(mean)
			if beliefs == nil || score > best {
				beliefs, best = mean, score
			}
			mean = nil
		}
	}
	return beliefs, false
}

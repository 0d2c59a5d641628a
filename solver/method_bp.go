package solver

import (
	"context"

	"github.com/planted-explorer/planted/solver/internal/belief"
)

func init() { methods["bp"] = method{runBP, bpCost} }

// everySweep is the most nodes for which Watch sees every sweep.
const everySweep = 5000

// runBP gives each node its likeliest cluster under belief propagation.
func runBP(ctx context.Context, w Weights, t Task) (*Answer, error) {
	crew, err := t.crew(w)
	if err != nil {
		return nil, err
	}
	evidence := w.source().Matrix(crew, true, func(weight float64) float64 {
		return min(max(t.Evidence*weight, -belief.MaxEvidence), belief.MaxEvidence)
	})
	sizes := t.Sizes
	for k := len(sizes); k < t.Clusters; k++ {
		sizes = append(sizes, (w.Nodes()+k)/t.Clusters)
	}
	due := pace()
	o := belief.Options{Sizes: sizes, RowSizes: t.RowSizes, Start: t.Start, Crew: crew}
	o.Sweep = func(sweeps int, beliefs func() []float32) {
		const usualSweeps = 20
		fraction, isDue := float64(sweeps)/float64(sweeps+usualSweeps), due()
		if t.Progress != nil && isDue {
			t.Progress(Progress{Iterations: sweeps, Fraction: fraction})
		}
		if t.Watch != nil && (isDue || w.Nodes() <= everySweep) {
			a := likeliest(beliefs(), t.Clusters)
			a.Iterations, a.Fraction = sweeps, fraction
			t.Watch(a)
		}
	}
	found := belief.Propagate(ctx, evidence, o)
	a := likeliest(found.Beliefs, t.Clusters)
	a.Iterations, a.Converged = found.Sweeps, found.Converged
	return a, nil
}

func likeliest(beliefs []float32, r int) *Answer {
	return &Answer{Beliefs: &Table{r, beliefs}, Clusters: belief.Likeliest(beliefs, r)}
}

// bpCost allows for forty sweeps.
func bpCost(s Shape) (nanoseconds, bytes float64) {
	n, r := float64(s.Nodes), float64(max(4, s.Clusters))
	switch {
	case !s.Sparse:
		return 10 * r * s.entries(), 4*s.entries() + 16*n*r
	case s.Clusters <= 4:
		return 200*s.entries() + 500*n, 20*s.entries() + 80*n
	}
	return 150 * r * (s.entries() + n), (4+4*r)*s.entries() + 20*n*r
}

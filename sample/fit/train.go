package fit

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
)

// train estimates the laws from part of the truth, and solves once.
func (f *fitter) train(ctx context.Context) error {
	// Stored command lines depend on the generator, and on how its numbers are used.
	random := rand.NewPCG(f.Options.Seed, 0x7261696e)
	truth := sameCluster(f.Options.Truth)
	choose := f.choosePairs
	if f.Options.TrainNodes > 0 {
		choose = f.chooseNodes
	}
	chosen, err := choose(random)
	if err != nil {
		return unsuitable{err}
	}
	var coefficients []float64
	f.Laws, coefficients = f.estimate(func(i, j int) relation {
		r := truth(i, j)
		switch {
		case r == unrelated || !chosen(i, j):
			return unrelated
		case r == inside:
			f.TrainedInside++
		default:
			f.TrainedAcross++
		}
		return r
	})
	return f.solveOnce(ctx, coefficients)
}

// selection returns a function that, called total times, says yes a uniformly
// random wanted of them (Knuth's Algorithm S).
func selection(random *rand.PCG, wanted, total int) func() bool {
	return func() bool {
		yes := float64(random.Uint64()>>11)/(1<<53)*float64(total) < float64(wanted)
		if total--; yes {
			wanted--
		}
		return yes
	}
}

func (f *fitter) choosePairs(random *rand.PCG) (func(i, j int) bool, error) {
	known, truth := 0, sameCluster(f.Options.Truth)
	f.tally(func(i, j int) relation {
		if truth(i, j) != unrelated {
			known++
		}
		return unrelated
	})
	if f.Options.Train > known {
		return nil, fmt.Errorf("--train %d: only %d observed pairs have known groups", f.Options.Train, known)
	}
	next := selection(random, f.Options.Train, known)
	return func(int, int) bool { return next() }, nil
}

func (f *fitter) chooseNodes(random *rand.PCG) (func(i, j int) bool, error) {
	known := 0
	for _, group := range f.Options.Truth {
		if group >= 0 {
			known++
		}
	}
	if f.Options.TrainNodes >= known {
		return nil, fmt.Errorf("--train-nodes %d: must be fewer than the %d nodes with known groups", f.Options.TrainNodes, known)
	}
	next, held := selection(random, f.Options.TrainNodes, known), make([]bool, len(f.Nodes))
	for i, group := range f.Options.Truth {
		held[i] = group >= 0 && next()
	}
	f.Nodes = slices.DeleteFunc(f.Nodes, func(i int) bool { return held[i] })
	return func(i, j int) bool { return held[i] != held[j] }, nil
}

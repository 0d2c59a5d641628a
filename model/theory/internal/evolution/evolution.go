// Package evolution forecasts the accuracy of belief propagation by density
// evolution (Decelle, Krzakala, Moore and Zdeborová). On a large graph the
// messages that reach a node are independent, so its belief in cluster c is
//
//	m(c) ∝ λ(c) Π (1 + (eʷ − 1) mⱼ(c))
//
// over its pairs j, each with a fresh label and a fresh belief mⱼ. A population
// of beliefs for each true cluster stands for their law. The few strong labels
// are drawn, and the crowd of others adds a normal vector, so the cost does not
// depend on n. λ holds the mean belief in each cluster at its share of the nodes.
package evolution

import (
	"context"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model"
)

// Start is what belief propagation knows at first.
type Start int

// The starts.
const (
	Uninformed Start = iota
	Truth
)

const (
	fewRounds, mostRounds = 12, 40
	// faintHint is the share of nodes that are revealed at first, since no information would stay none.
	faintHint = 0.03
	// fading is an overlap too small to be stable below the detection limit: it is still on its way to 0.
	fading = 0.15
)

// Accuracy returns the share of nodes placed rightly in the end. It is the same at every call.
func Accuracy(ctx context.Context, s model.Setting, start Start) (float64, error) {
	sizes := s.Partition()
	slices.Sort(sizes)
	guessing := float64(sizes[len(sizes)-1]) / float64(s.N())
	p := problemOf(s, sizes)
	gain, hint, rounds := p.gain(), faintHint, mostRounds
	switch {
	case gain == 0, p.equal && gain <= 1 && (start == Uninformed || len(sizes) <= 3):
		return guessing, ctx.Err()
	case p.equal && gain > 1:
		// There is one fixed point, which is slow to reach when the gain is near 1. So start close to it.
		hint = math.Pow(1-1/gain, 1/float64(len(sizes)-1))
		rounds = int(min(fewRounds+6/(gain-1), mostRounds))
	case start == Truth:
		hint = 1
	}
	accuracy, err := newPopulation(p, hint).settle(ctx, rounds)
	// The overlap is what carries over from a problem with fewer clusters.
	chance := slices.Max(p.sizes) / p.nodes
	overlap := min(max((accuracy-chance)/(1-chance), 0), 1)
	if p.equal && gain <= 1 && overlap < fading {
		overlap = 0
	}
	return 1 - (1-overlap)*(1-guessing), err
}

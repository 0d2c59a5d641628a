package fit

import (
	"context"
	"slices"

	"github.com/planted-explorer/planted/sample"
)

// Scale is the clustering found at one resolution.
type Scale struct {
	Resolution float64
	Clusters   int // of the linked nodes
	// Saving is how much shorter, in nats, these clusters make the description of the graph. It may be negative.
	Saving float64
	Best   bool // it is the one in use unless Options.Resolution is set
}

// choose searches across resolutions, and returns the climber and its choice.
func (f *fitter) choose(ctx context.Context) (*climber, rung) {
	switch {
	case f.Options.Kind == Weights || f.Options.trains():
		return f.takeWeights(ctx)
	case f.Options.Kind == Degree:
		return f.chooseByDegree(ctx)
	}
	return f.alternate(ctx)
}

// told returns the number of clusters asked of the linked nodes, or 0.
func (f *fitter) told() int { return min(f.Options.Clusters, len(f.linked)) }

// takeWeights searches weights that are given, and so have their own scale.
func (f *fitter) takeWeights(ctx context.Context) (*climber, rung) {
	if f.Options.Kind == Weights {
		f.scorer.coefficients = f.family.start(nil)
	}
	own := 1.0
	if f.Options.Kind == Degree {
		own = max(-f.scorer.coefficients[1]/f.scorer.coefficients[0], 1e-9)
	}
	c := f.newClimber(ctx, newLadder(f.sparse()))
	r := c.at(own)
	if f.told() > 0 {
		c.hold(f.told())
		r = c.best()
	}
	f.Rounds, f.Settled = 1, true
	return c, r
}

// chooseByDegree scans the resolutions. It then tries the one that the best clusters' laws
// imply, for as long as that shortens the description.
func (f *fitter) chooseByDegree(ctx context.Context) (*climber, rung) {
	c := f.newClimber(ctx, newLadder(f.sparse()))
	f.Rounds = 1
	c.scan(nil, f.told())
	c.design = c.designEffect(ctx, c.best().of)
	if f.told() > 0 {
		c.hold(f.told())
	}
	best := c.best()
	if best.accounts == nil && f.told() == 0 { // no clusters explain anything
		best = c.rungs[0]
	}
	for !f.Settled && f.Rounds < c.rounds && ctx.Err() == nil {
		if c.implied(best) == best.resolution {
			f.Settled = true
			break
		}
		f.Rounds++
		next := c.search(c.implied(best), best.of, c.passes-1, 0)
		f.Settled = slices.Equal(next.of, best.of)
		if !f.Settled && !c.merit(next).beats(c.merit(best)) {
			break
		}
		c.add(next)
		best = next
	}
	return c, c.prune(best)
}

// alternate scans the resolutions and estimates the laws in turn, for as long as that shortens the description.
func (f *fitter) alternate(ctx context.Context) (*climber, rung) {
	f.scorer.coefficients, f.scorer.constant = f.start(ctx)
	round := func(start []int32) (*climber, rung) {
		f.Rounds++
		c := f.newClimber(ctx, newLadder(f.sparse()))
		c.perOctave = min(c.perOctave, 2)
		c.scan(start, f.told())
		if f.told() > 0 {
			c.hold(f.told())
		}
		return c, c.prune(c.best())
	}
	c, best := round(nil)
	for f.Rounds < c.rounds && ctx.Err() == nil {
		if best.count == 1 || best.count == c.N { // one cluster says nothing of ν, and lone nodes nothing of μ
			f.Settled = true
			break
		}
		scorer, laws := f.scorer, f.Laws
		f.Laws, f.scorer.coefficients = f.family.estimate(f.tallyClusters(f.inNetwork(best.of)))
		f.scorer.constant = 0
		nextClimber, next := round(best.of)
		f.Settled = slices.Equal(next.of, best.of)
		if !f.Settled && (laws != nil || ctx.Err() != nil) && !c.merit(next).beats(c.merit(best)) {
			f.scorer, f.Laws = scorer, laws
			break
		}
		c, best = nextClimber, next
		if f.Settled {
			break
		}
	}
	return c, best
}

// start returns the weights of the first round.
func (f *fitter) start(ctx context.Context) (coefficients []float64, constant float64) {
	total, _ := f.tallyClusters(make([]int32, f.graph.Nodes()))
	natural := f.family.start(total)
	signs := f.graph.Values == sample.Labelled && surveyValues(f.graph.Network).distinct[0] < 0
	switch {
	case signs || f.graph.Rows > 0 || f.Options.Distances:
		return natural, 0
	case f.Options.Kind == Gaussian:
		return orient(ctx, f.graph, f.family, 2, natural) // not the squares
	}
	return orient(ctx, f.graph, f.family, f.family.size(), natural)
}

// adopt makes a rung the result.
func (f *fitter) adopt(c *climber, r rung) {
	f.ladder, f.Resolution, f.Design, f.Scales = c.ladder, r.resolution, c.design, nil
	for _, r := range c.rungs {
		f.Scales = append(f.Scales, Scale{r.resolution, r.count, c.merit(r).saving, r.resolution == c.chosen})
	}
	f.Saving = c.merit(r).saving
	switch {
	case f.Options.Kind != Degree:
		f.scorer.repulsion = r.resolution
	case !f.Options.trains():
		slope := 1.0
		laws, coefficients := c.rates(r)
		if laws != nil {
			slope = coefficients[0]
		}
		f.Laws, f.scorer.coefficients = laws, []float64{slope, -slope * r.resolution}
		f.Settled = c.implied(r) == r.resolution
	default:
		f.scorer.coefficients = []float64{f.scorer.coefficients[0], -f.scorer.coefficients[0] * r.resolution}
	}
	f.setClusters(r.of)
}

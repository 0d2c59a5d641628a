package fit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/planted-explorer/planted/solver"
)

// rung is the heaviest clustering found at one resolution.
type rung struct {
	resolution float64
	of         []int32 // the linked nodes' clusters
	count      int
	inside     block
	accounts   []account // nil if the clusters explain nothing
}

// ladder holds the clusterings of some weights across resolutions.
type ladder struct {
	*sparse
	rungs  []rung // by rising resolution
	told   int    // if not 0, the number of clusters on every rung
	whole  block
	spread float64
	design float64 // the design effect, by which gains are divided
	chosen float64 // the resolution that the search settled on
}

// effort is how hard a ladder is searched. It depends on the graph's size alone, so results do not depend on the machine.
type effort struct {
	perOctave     int     // rungs
	fresh, passes int     // searches from nothing on each rung, and the passes of each search
	reach         float64 // the factor by which to look past the best resolution
	rounds        int     // of estimating the laws
}

func (s *sparse) effort() effort {
	switch size := len(s.Other) + s.N; {
	case size <= 60_000:
		return effort{perOctave: 4, fresh: 2, passes: 4, reach: 8, rounds: 5}
	case size <= 300_000:
		return effort{perOctave: 2, fresh: 1, passes: 2, reach: 4, rounds: 4}
	}
	return effort{perOctave: 1, passes: 2, reach: 2, rounds: 3}
}

func (l *ladder) merit(r rung) merit { return meritOf(r.accounts, l.design) }

// best returns the rung of least description length, and of equals the nearest to resolution 1.
func (l *ladder) best() rung {
	best := l.rungs[0]
	for _, r := range l.rungs[1:] {
		nearer := math.Abs(math.Log(r.resolution)) < math.Abs(math.Log(best.resolution))
		if l.merit(r).beats(l.merit(best)) || nearer && !l.merit(best).beats(l.merit(r)) {
			best = r
		}
	}
	return best
}

// add keeps a rung, in place of any whose resolution reads the same to three digits.
func (l *ladder) add(r rung) {
	l.rungs = slices.DeleteFunc(l.rungs, func(o rung) bool { return roundDigits(o.resolution, 3) == roundDigits(r.resolution, 3) })
	l.rungs = append(l.rungs, r)
	slices.SortFunc(l.rungs, func(a, b rung) int { return cmp.Compare(a.resolution, b.resolution) })
}

// climber searches a ladder.
type climber struct {
	*ladder
	effort
	fitter *fitter
	engine *engine
	ctx    context.Context
}

func (f *fitter) newClimber(ctx context.Context, l *ladder) *climber {
	return &climber{ladder: l, effort: l.effort(), fitter: f, engine: newEngine(l.sparse), ctx: ctx}
}

func newLadder(s *sparse) *ladder {
	return &ladder{sparse: s, whole: s.blocks(make([]int32, s.N))[0], spread: s.spread(), design: 1}
}

// judge makes a rung of a clustering.
func (c *climber) judge(resolution float64, clusters []int32) rung {
	for _, known := range c.rungs {
		if slices.Equal(known.of, clusters) {
			known.resolution = resolution
			return known
		}
	}
	blocks := c.blocks(clusters)
	r := rung{resolution: resolution, of: clusters, count: len(blocks), inside: total(blocks)}
	if c.fitter.Options.Kind == Degree {
		r.accounts = degreeAccounts(blocks, c.whole, c.spread)
	} else {
		r.accounts = c.fitter.familyAccounts(clusters, blocks)
	}
	return r
}

// search returns the heaviest of a search from start, and of so many from nothing.
func (c *climber) search(resolution float64, start []int32, passes, fresh int) rung {
	s := solver.Search{Resolution: resolution, Start: start, Clusters: c.told, Passes: passes, Seed: math.Float64bits(resolution)}
	best := c.engine.run(c.ctx, s)
	weight := func(clusters []int32) float64 { return c.weight(total(c.blocks(clusters)), resolution) }
	for ; fresh > 0 && c.ctx.Err() == nil; fresh-- {
		s.Seed++
		s.Start, s.Clusters, s.Passes = nil, 0, c.passes
		found := c.engine.run(c.ctx, s)
		if c.told > 0 {
			s.Start, s.Clusters = found, c.told
			found = c.engine.run(c.ctx, s)
		}
		if most := weight(best); weight(found) > most+1e-9*math.Abs(most) {
			best = found
		}
	}
	c.fitter.advance()
	return c.judge(resolution, best)
}

// step returns the resolution so many rungs from another.
func (c *climber) step(resolution float64, rungs int) float64 {
	place := math.Round(math.Log2(resolution)*float64(c.perOctave)) + float64(rungs)
	return roundDigits(math.Exp2(place/float64(c.perOctave)), 3)
}

// scan searches from resolution 1, first down until nothing more can merge, and then up until the
// description has lengthened for good and there are at least so many clusters.
func (c *climber) scan(start []int32, least int) {
	first := c.search(1, start, c.passes, c.fresh)
	c.add(first)
	lowest, highest := 1.0/256, 1e7
	if c.fitter.Options.Kind != Degree { // their weights are log-likelihood ratios, and so near the right scale
		lowest, highest = 1.0/16, 16
	}
	passesDown := c.passes * min(c.fresh, 1)
	for r := first; r.resolution > lowest && r.inside.positive < c.whole.positive*(1-1e-9) && c.ctx.Err() == nil; {
		r = c.search(c.step(r.resolution, -1), r.of, passesDown, c.fresh)
		c.add(r)
	}
	for r := first; r.resolution < highest && r.count < c.N && c.ctx.Err() == nil; {
		best, next := c.best(), c.step(r.resolution, 1)
		if r.count >= least && r.count > 1 && r.resolution >= c.reach*max(best.resolution, 1) {
			break
		}
		if c.fresh == 0 && c.fitter.Options.Kind == Degree { // little changes below the resolution that the laws imply
			next = max(next, c.step(min(c.implied(r), 64*r.resolution), 0))
		}
		r = c.search(next, r.of, c.passes-1+min(c.fresh, 1), c.fresh)
		c.add(r)
	}
}

// hold brings the rungs to so many clusters. It keeps only those that had enough, and on a
// large graph only the coarsest and the best of them.
func (c *climber) hold(count int) {
	free := slices.DeleteFunc(slices.Clone(c.rungs), func(r rung) bool { return r.count < count })
	if len(free) == 0 {
		free = []rung{c.best()}
	}
	c.rungs = free
	if best := c.best(); c.fresh == 0 || c.ctx.Err() != nil {
		free = slices.CompactFunc([]rung{best, free[0]}, func(a, b rung) bool { return a.count == b.count })
	}
	c.rungs, c.told = nil, count
	for _, r := range free {
		if c.rungs == nil || c.ctx.Err() == nil {
			c.add(c.search(r.resolution, r.of, c.passes, min(c.fresh, 1)))
		}
	}
}

// at returns the rung at a resolution, which it seeks from the nearest if there is none.
func (c *climber) at(resolution float64) rung {
	if len(c.rungs) == 0 {
		c.add(c.search(resolution, nil, c.passes, 4*c.fresh))
	}
	distance := func(r rung) float64 { return math.Abs(math.Log(r.resolution / resolution)) }
	r := slices.MinFunc(c.rungs, func(a, b rung) int { return cmp.Compare(distance(a), distance(b)) })
	if r.resolution != resolution && roundDigits(r.resolution, 3) != resolution {
		r = c.search(resolution, r.of, c.passes, max(c.fresh, 1))
		c.add(r)
	}
	return r
}

// rates estimates the laws of the Degree fit from a rung. They are nil if its clusters can give none.
func (c *climber) rates(r rung) ([]Parameter, []float64) {
	sums := func(b block) []float64 { return []float64{c.unit * b.positive, c.unit * (b.cost + b.pairMass)} }
	in, out := sums(r.inside), sums(c.whole)
	out[0], out[1] = out[0]-in[0], max(out[1]-in[1], 0)
	laws, coefficients := c.fitter.family.estimate(in, out)
	if r.count == 1 || r.count == c.N || !(coefficients[0] > 1e-9) {
		return nil, nil
	}
	return laws, coefficients
}

// implied returns the resolution at which A − γE is in proportion to log μ/ν under a rung's own laws (Newman 2016).
func (c *climber) implied(r rung) float64 {
	if laws, coefficients := c.rates(r); laws != nil {
		return -coefficients[1] / coefficients[0]
	}
	return r.resolution
}

package fit

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/planted-explorer/planted/solver"
)

// Chance is the outcome of the test against random graphs with the same degrees.
type Chance struct {
	Tested bool // false for a trained fit, or if time ran out
	Likely bool // chance would do as well
	// Graphs counts the random graphs that were searched, and Matched those that did as well.
	// None is needed if the clusters shorten the description by enough.
	Graphs, Matched int
}

// decisive is a saving, in nats, that a graph with no clusters reaches about once in a thousand times:
// no code can save t nats on more than a share e⁻ᵗ of random data.
const decisive = 7

// A graph must outweigh the random ones by so many standard deviations. The margin is wide because
// the resolution was picked to suit the graph, and the heaviest of many clusterings has a long upper tail.
const clearMargin = 4

// tinyGraph is the most nodes at which a graph has so few arrangements that none can be that far out.
// It is enough that no random graph beats it, and that at most a fifth match it.
const tinyGraph = 12

// testChance asks whether random graphs, searched as this one is, have clusterings as heavy.
// They have the same degrees, and the same weights in another order.
func (c *climber) testChance(r rung) Chance {
	if meritOf(r.accounts, 1).saving > decisive {
		return Chance{Tested: true}
	}
	edges, resolution := c.forChance(r)
	observed, graphs := c.heaviest(edges, resolution), min(max(400_000/(len(edges)+c.N), 5), 100)
	rounding, mostMatched := 1e-6*math.Abs(observed), 0
	if c.N <= tinyGraph {
		mostMatched = graphs / 5
	}
	random, result := rand.New(rand.NewPCG(1, 2)), Chance{Tested: true}
	var weights []float64
	for result.Graphs < graphs && !result.Likely {
		rewire(edges, c.N, c.rows > 0, nil, random)
		random.Shuffle(len(edges), func(a, b int) { edges[a].gain, edges[b].gain = edges[b].gain, edges[a].gain })
		weight := c.heaviest(edges, resolution)
		if c.ctx.Err() != nil {
			return Chance{}
		}
		c.fitter.advance()
		weights = append(weights, weight)
		result.Graphs++
		if weight >= observed-rounding {
			result.Matched++
		}
		result.Likely = weight > observed+rounding || result.Matched > mostMatched
	}
	if !result.Likely && c.N > tinyGraph {
		mean, deviation := stat.MeanStdDev(weights, nil)
		result.Likely = observed < mean+clearMargin*deviation
	}
	return result
}

// forChance returns the edges to shuffle, and the resolution at which to compare.
func (c *climber) forChance(r rung) ([]edge, float64) {
	resolution := r.resolution
	if r.accounts == nil {
		resolution = 1
	}
	if c.fitter.Options.Kind == Degree { // the links alone
		return slices.Collect(c.edges(0)), resolution
	}
	return slices.Collect(c.edges(resolution)), resolution
}

// heaviest returns the weight that one search finds among some edges.
func (c *climber) heaviest(edges []edge, resolution float64) float64 {
	s := newSparse(c.N, c.rows, slices.Values(edges))
	s.mass, s.attracts = c.mass, c.attracts
	if c.fitter.Options.Kind == Degree {
		s.mass = make([]float64, c.N)
		for _, e := range edges {
			s.mass[e.i] += float64(max(e.gain, 0))
			s.mass[e.j] += float64(max(e.gain, 0))
		}
		floats.Scale(massPerDegree(s.mass, c.rows), s.mass)
	}
	found := newEngine(s).run(c.ctx, solver.Search{Resolution: resolution, Passes: c.passes})
	return s.weight(total(s.blocks(found)), resolution)
}

// designEffect returns the factor by which links overstate their evidence because they come in
// clumps (Kish 1965). A link's clump is itself and the triangles that it closes. The factor is the
// mean clump, over that of a random graph with the same degrees and clusters. So it is 1 for a block model.
func (l *ladder) designEffect(ctx context.Context, clusters []int32) float64 {
	const negligible = 1.03
	if l.rows > 0 || ctx.Err() != nil {
		return 1
	}
	observed := l.meanClump()
	if observed < negligible {
		return 1
	}
	edges, random := slices.Collect(l.edges(0)), rand.New(rand.NewPCG(3, 4))
	graphs, expected := min(8, 1+50_000/len(edges)), 0.0
	for range graphs {
		rewire(edges, l.N, false, clusters, random)
		expected += newSparse(l.N, 0, slices.Values(edges)).meanClump() / float64(graphs)
	}
	return max(1, observed/expected)
}

// meanClump returns 1 plus the mean number of triangles on a link, whatever the links weigh. On a large graph it samples the rows.
func (s *sparse) meanClump() float64 {
	const budget = 5e6 // entries read
	work := 0.0
	for i := range s.N {
		degree := float64(s.Start[i+1] - s.Start[i])
		work += degree * degree
	}
	beside, triangles, links := make([]bool, s.N), 0, 0
	for i := 0; i < s.N; i += 1 + int(work/budget) {
		from, to := s.Start[i], s.Start[i+1]
		for e := from; e < to; e++ {
			beside[s.Other[e]] = s.Weight[e] > 0
		}
		for _, j := range s.Other[from:to] {
			if !beside[j] {
				continue
			}
			links++
			for e := s.Start[j]; e < s.Start[j+1]; e++ {
				if beside[s.Other[e]] && s.Weight[e] > 0 {
					triangles++
				}
			}
		}
		for _, j := range s.Other[from:to] {
			beside[j] = false
		}
	}
	return 1 + float64(triangles)/float64(max(links, 1))
}

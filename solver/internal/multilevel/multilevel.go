// Package multilevel seeks the clustering of greatest weight in a sparse graph, by the
// moves of the Leiden algorithm (Traag, Waltman and van Eck 2019): nodes move between
// clusters, each cluster is cut into well-knit parts, and the parts become the nodes of
// the next level. It is a heuristic. Time and memory follow the number of listed pairs.
package multilevel

import (
	"context"
	"math/rand/v2"
	"slices"
)

// Options describe one search.
type Options struct {
	Resolution float64
	Start      []int32 // a clustering to improve; nil leaves every node alone
	Clusters   int     // if not 0, the answer has exactly so many
	// Passes is the most times that the levels are climbed. With none, Start's clusters
	// may merge but not split, and if they do then single nodes move.
	Passes int
	Seed   uint64
}

// Searcher keeps the memory of one search for the next. Its zero value is ready for one goroutine.
type Searcher struct {
	levels [2]Graph // each is contracted into the other
	pull   tally
}

// search is one run. Once ctx has ended its methods return early, with a whole clustering.
type search struct {
	*Searcher
	ctx        context.Context
	resolution float64
	fixed      bool // no cluster may open or close
	random     *rand.Rand
}

// Search returns a clustering, numbered in order of first appearance. If ctx ends it returns the best so far.
func (s *Searcher) Search(ctx context.Context, g *Graph, o Options) []int32 {
	if len(s.pull.sum) < g.nodes() {
		s.pull.sum = make([]float32, g.nodes())
	}
	run := search{Searcher: s, ctx: ctx, resolution: o.Resolution, random: rand.New(rand.NewPCG(o.Seed, 1))}
	clusters := slices.Clone(o.Start)
	if clusters == nil {
		clusters = singletons(g.nodes())
	}
	count := renumber(clusters)
	switch {
	case o.Clusters > 0:
		run.fixed = true
		run.resize(g, clusters, o.Clusters)
	case o.Passes == 0 && !run.merge(g, clusters, count):
		return clusters
	}
	for range o.Passes {
		if !run.climb(g, clusters) {
			break
		}
	}
	run.move(g, clusters)
	if !run.fixed && o.Resolution >= 0 {
		return run.unglue(g, clusters)
	}
	renumber(clusters)
	return clusters
}

// climb improves a clustering at every level in turn, and reports whether anything moved.
func (s *search) climb(g *Graph, clusters []int32) (moved bool) {
	above := singletons(g.nodes()) // each node's node at this level
	level, current := g, slices.Clone(clusters)
	for depth := 0; s.ctx.Err() == nil; depth++ {
		moved = s.move(level, current) || moved
		count := renumber(current)
		if count == level.nodes() {
			break
		}
		parts := s.refine(level, current)
		partCount := renumber(parts)
		if partCount > level.nodes()-1-level.nodes()/20 { // too few joined for the levels to shrink
			parts, partCount = current, count
		}
		next := make([]int32, partCount)
		for i, part := range parts {
			next[part] = current[i]
		}
		for i, node := range above {
			above[i] = parts[node]
		}
		s.contract(&s.levels[depth%2], level, parts, partCount)
		level, current = &s.levels[depth%2], next
	}
	for i, node := range above {
		clusters[i] = current[node]
	}
	return moved
}

// merge joins whole clusters while that adds weight, and reports whether any joined.
func (s *search) merge(g *Graph, clusters []int32, count int) bool {
	var coarse Graph
	s.contract(&coarse, g, clusters, count)
	merged := singletons(count)
	if !s.climb(&coarse, merged) {
		return false
	}
	s.climb(&coarse, merged)
	for i, c := range clusters {
		clusters[i] = merged[c]
	}
	return true
}

// unglue splits each cluster where no positive weight crosses, which loses no weight.
func (s *search) unglue(g *Graph, clusters []int32) []int32 {
	joined := forest(singletons(g.nodes()))
	for i, own := range clusters {
		others, weights := g.row(int32(i))
		for e, j := range others {
			if int(j) < i && clusters[j] == own && joined[i] != joined[j] &&
				float64(weights[e]) > s.resolution*g.Mass[i].times(g.Mass[j]) {
				joined.join(int32(i), int32(j))
			}
		}
	}
	parts, _ := joined.clusters()
	return parts
}

package theory

import (
	"context"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/sample"
)

// margins holds, for some or all of a graph's nodes, the total weight to the
// node's true cluster and to the other cluster that draws it most.
type margins struct {
	own, rival []float64
	nodes      int     // in the whole graph
	hard       float64 // the weight that stands for hard evidence, or 0
	loose      int     // nodes that gain nothing by staying with their cluster
	drawn      int     // nodes whose rival weighs at least as much
}

// marginsOf sums one row of weights at a time, so it needs no n×n matrix. On a
// large graph it stops after the first nodes, which are in random order.
func marginsOf(ctx context.Context, g *sample.Graph) (*margins, error) {
	const mostLabels = 30_000_000
	s, truth := g.Setting(), g.Truth()
	m := &margins{nodes: g.Nodes(), hard: g.Hard()}
	sizes, totals := s.Partition(), make([]float64, s.R())
	var labels []model.Label
	for i, cluster := range truth[:min(m.nodes, max(100, mostLabels/(m.nodes*s.Snapshots)))] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		clear(totals)
		for j, other := range truth {
			if j == i {
				continue
			}
			labels = g.Labels(labels[:0], i, j)
			w := g.Weigh(labels)
			if math.IsInf(w, 0) {
				w = math.Copysign(m.hard, w)
			}
			totals[other] += w
		}
		own := totals[cluster]
		totals[cluster] = math.Inf(-1)
		rival := slices.Max(totals)
		m.own, m.rival = append(m.own, own), append(m.rival, rival)
		if own <= 0 && sizes[cluster] > 1 {
			m.loose++
		}
		if rival >= own {
			m.drawn++
		}
	}
	return m, nil
}

// trouble says which nodes stand against the truth, or is empty if none does.
func (m *margins) trouble() string {
	switch {
	case m.drawn > 0:
		return "A rival cluster weighs at least as much for " + words.Count(m.drawn, "node") + "."
	case m.loose > 0:
		return "Home weighs 0 or less for " + words.Count(m.loose, "node") + ": a program not told r can split."
	}
	return ""
}

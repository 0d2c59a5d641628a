package fit

import (
	"cmp"
	"math"
	"slices"
)

// Doubt says how firmly a node belongs to its cluster.
type Doubt struct {
	Node int // an index into Result.Nodes
	// Rival is the cluster that would suit it next best, or −1 for one of its
	// own, which is an option only when the number of clusters is free.
	Rival int
	// Lead is its weight to its own cluster less that to Rival, summed over the
	// snapshots. With estimated laws it is the log of the odds between the two.
	Lead float64
}

// Doubts returns every node, the least certain first. A node with no link has no lead and no rival.
func (r *Result) Doubts() []Doubt {
	doubts := make([]Doubt, len(r.Nodes))
	for i := range doubts {
		doubts[i] = Doubt{Node: i, Rival: -1}
	}
	if r.ladder == nil {
		r.denseDoubts(doubts)
	} else {
		r.sparseDoubts(doubts)
	}
	slices.SortFunc(doubts, func(a, b Doubt) int {
		if a.Lead == b.Lead {
			return a.Node - b.Node
		}
		return cmp.Compare(a.Lead, b.Lead)
	})
	return doubts
}

// alonePull returns the pull of standing alone: 0 if that is an option, and otherwise −Inf.
func (r *Result) alonePull(sizes []int, own int) float64 {
	if len(sizes) == 1 || r.Options.Clusters == 0 && sizes[own] > 1 {
		return 0
	}
	return math.Inf(-1)
}

func (r *Result) denseDoubts(doubts []Doubt) {
	n, sizes := r.Problem.N, r.Sizes()
	pull := make([]float64, len(sizes))
	for i, own := range r.Clusters {
		clear(pull)
		for j, w := range r.Problem.W[i*n : (i+1)*n] {
			pull[r.Clusters[j]] += w
		}
		rival, best := -1, r.alonePull(sizes, own)
		for c, w := range pull {
			if c != own && w > best {
				rival, best = c, w
			}
		}
		doubts[i] = Doubt{i, rival, (pull[own] - best) * r.draws()}
	}
}

// sparseDoubts looks at the clusters that a node has listed pairs with, and at the best of the others.
func (r *Result) sparseDoubts(doubts []Doubt) {
	l, clusters, place := r.ladder, r.ofLinked(r.Clusters), places(r.Nodes, r.Network.Nodes())
	sizes, repulsion, scale := sizesOf(clusters), l.repulsion(r.Resolution), r.perUnit()*r.draws()
	felt, strangers := l.feltMasses(clusters, len(sizes), repulsion)
	listed, seenBy := make([]float64, len(sizes)), slices.Repeat([]int{-1}, len(sizes))
	var met []int32
	for i, own := range clusters {
		meet := func(c int32) {
			if seenBy[c] != i {
				seenBy[c], listed[c], met = i, 0, append(met, c)
			}
		}
		met = met[:0]
		meet(own)
		for e := l.Start[i]; e < l.Start[i+1]; e++ {
			c := clusters[l.Other[e]]
			meet(c)
			listed[c] += l.listed(e, r.Resolution)
		}
		side := l.side(i)
		if k := slices.IndexFunc(strangers[side], func(c int32) bool { return seenBy[c] != i }); k >= 0 {
			meet(strangers[side][k])
		}
		pull := func(c int32) float64 { return listed[c] - repulsion*l.mass[i]*felt[side][c] }
		rival, best, home := -1, r.alonePull(sizes, int(own)), pull(own)
		if l.rows == 0 {
			home += repulsion * l.mass[i] * l.mass[i]
		}
		for _, c := range met[1:] {
			if pull(c) > best {
				rival, best = int(c), pull(c)
			}
		}
		node := int(place[r.linked[i]])
		doubts[node].Rival = rival
		if math.Abs(home-best) > 1e-6*math.Abs(home) { // less is the rounding of float32
			doubts[node].Lead = scale * (home - best)
		}
	}
}

// side is 1 for a row of a two-mode graph, and 0 for any other node.
func (s *sparse) side(i int) int {
	if i < s.rows {
		return 1
	}
	return 0
}

// feltMasses returns each cluster's mass as a node of each side feels it, and the clusters from the least repulsive on.
func (s *sparse) feltMasses(clusters []int32, count int, repulsion float64) (felt [2][]float64, order [2][]int32) {
	felt = [2][]float64{make([]float64, count), make([]float64, count)}
	for i, c := range clusters {
		side := s.side(i)
		if s.rows > 0 {
			side = 1 - side
		}
		felt[side][c] += s.mass[i]
	}
	for side, masses := range felt {
		for c := range count {
			order[side] = append(order[side], int32(c))
		}
		slices.SortStableFunc(order[side], func(a, b int32) int { return cmp.Compare(repulsion*masses[a], repulsion*masses[b]) })
	}
	return felt, order
}

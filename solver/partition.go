package solver

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// renumber numbers clusters from 0 in order of first appearance.
func renumber(clusters []int) []int {
	numbers, out := map[int]int{}, make([]int, len(clusters))
	for i, c := range clusters {
		number, seen := numbers[c]
		if !seen {
			number = len(numbers)
			numbers[c] = number
		}
		out[i] = number
	}
	return out
}

// members lists each cluster's nodes in rising order.
func members(clusters []int) [][]int {
	groups := make([][]int, slices.Max(clusters)+1)
	for i, c := range clusters {
		groups[c] = append(groups[c], i)
	}
	return groups
}

func singletons(n int) []int {
	clusters := make([]int, n)
	for i := range clusters {
		clusters[i] = i
	}
	return clusters
}

// partition is a clustering under local search. Clusters may fall empty.
type partition struct {
	Problem
	of, size []int
	// pull[c][i] is node i's total weight to cluster c. Unless lender[c] is −1,
	// the cluster is that one node, and pull[c] is its row of W.
	pull   [][]float64
	lender []int
	noise  float64 // a gain this small may be rounding
}

func (p Problem) partition(clusters []int) *partition {
	part := &partition{Problem: p, of: make([]int, p.N)}
	for _, nodes := range members(renumber(clusters)) {
		c := part.open()
		for _, i := range nodes {
			part.join(i, c)
		}
		part.noise = max(part.noise, 1e-11*floats.Norm(part.pull[c], math.Inf(1)))
	}
	return part
}

// open returns an empty cluster.
func (p *partition) open() int {
	if c := slices.Index(p.size, 0); c >= 0 {
		return c
	}
	p.size, p.pull, p.lender = append(p.size, 0), append(p.pull, nil), append(p.lender, -1)
	return len(p.size) - 1
}

func (p *partition) join(i, c int) {
	switch {
	case p.size[c] == 0:
		p.pull[c], p.lender[c] = p.row(i), i
	case p.lender[c] >= 0:
		p.pull[c], p.lender[c] = slices.Clone(p.pull[c]), -1
		fallthrough
	default:
		floats.Add(p.pull[c], p.row(i))
	}
	p.of[i] = c
	p.size[c]++
}

func (p *partition) move(i, to int) {
	from := p.of[i]
	if p.size[from]--; p.size[from] > 0 {
		floats.AddScaled(p.pull[from], -1, p.row(i))
	} else {
		p.pull[from] = nil
	}
	p.join(i, to)
}

func (p *partition) merge(from, into int) {
	for i, c := range p.of {
		if c == from {
			p.move(i, into)
		}
	}
}

func (p *partition) weight() float64 {
	total := 0.0
	for i, c := range p.of {
		total += p.pull[c][i]
	}
	return total
}

// bestRival returns the other cluster that draws node i most, or −1 and −Inf.
func (p *partition) bestRival(i int) (rival int, pull float64) {
	rival, pull = -1, math.Inf(-1)
	row := p.row(i)
	for c, size := range p.size {
		if size == 0 || c == p.of[i] {
			continue
		}
		var to float64
		if lone := p.lender[c]; lone >= 0 {
			to = row[lone] // the same by symmetry, and in the cache
		} else {
			to = p.pull[c][i]
		}
		if to > pull {
			rival, pull = c, to
		}
	}
	return rival, pull
}

// bestPartner returns the cluster with the most weight to cluster c, or −1 and −Inf.
func (p *partition) bestPartner(c int) (partner int, weight float64) {
	between := make([]float64, len(p.size))
	for i, pull := range p.pull[c] {
		between[p.of[i]] += pull
	}
	partner, weight = -1, math.Inf(-1)
	for other, w := range between {
		if other != c && p.size[other] > 0 && w > weight {
			partner, weight = other, w
		}
	}
	return partner, weight
}

// content reports whether every node is drawn to its own cluster and to no other.
func (p *partition) content() bool {
	for i, c := range p.of {
		if _, rival := p.bestRival(i); p.pull[c][i] < -p.noise || rival > p.noise {
			return false
		}
	}
	return true
}

// maxSweeps ends a local search that rounding keeps alive.
const maxSweeps = 100

// polish moves single nodes while that raises the weight, keeping the number of clusters.
func (p *partition) polish(ctx context.Context) {
	for sweep, moved := 0, true; moved && sweep < maxSweeps && ctx.Err() == nil; sweep++ {
		moved = false
		for i := range p.of {
			if to, pull := p.bestRival(i); p.size[p.of[i]] > 1 && pull > p.pull[p.of[i]][i]+p.noise {
				p.move(i, to)
				moved = true
			}
		}
	}
}

// climb moves nodes, splits them off and merges clusters while that raises the weight.
func (p *partition) climb(ctx context.Context) {
	for sweep, moved := 0, true; moved && sweep < maxSweeps && ctx.Err() == nil; sweep++ {
		moved = false
		for i := range p.of {
			to, pull := p.bestRival(i)
			if max(pull, 0) > p.pull[p.of[i]][i]+p.noise {
				if pull <= 0 {
					to = p.open()
				}
				p.move(i, to)
				moved = true
			}
		}
		for c := range p.size {
			if p.size[c] < 2 {
				continue
			}
			if partner, weight := p.bestPartner(c); weight > p.noise {
				p.merge(partner, c)
				moved = true
			}
		}
	}
}

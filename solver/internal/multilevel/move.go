package multilevel

import "math"

// rounding is the share of a pull that may be an error of float32, and is no reason to move.
const rounding = 1e-6

// order returns the nodes shuffled in runs, so that their rows are still read from the cache.
func (s *search) order(n int) []int32 {
	run := 1 + min(n>>12, 63)
	order := make([]int32, 0, n)
	for _, block := range s.random.Perm((n + run - 1) / run) {
		for i := block * run; i < min(n, (block+1)*run); i++ {
			order = append(order, int32(i))
		}
	}
	return order
}

// partition is a clustering with the totals that a move needs.
type partition struct {
	of    []int32
	mass  []Mass
	size  []int32
	empty []int32
	count int // the clusters' numbers were below this at the start
}

func newPartition(g *Graph, clusters []int32) *partition {
	p := &partition{of: clusters, mass: make([]Mass, g.nodes()), size: make([]int32, g.nodes())}
	for i, c := range clusters {
		p.mass[c] = p.mass[c].plus(g.Mass[i])
		p.size[c]++
		p.count = max(p.count, int(c)+1)
	}
	for c := g.nodes() - 1; c >= 0; c-- {
		if p.size[c] == 0 {
			p.empty = append(p.empty, int32(c))
		}
	}
	return p
}

// move takes each node to the cluster that draws it most, and looks again at the
// neighbours that it leaves behind. It reports whether any node moved.
func (s *search) move(g *Graph, clusters []int32) (moved bool) {
	const mostSweeps = 200
	n := g.nodes()
	p, queue, rested := newPartition(g, clusters), s.order(n), make([]bool, n)
	for head, waiting, visits := 0, n, 0; waiting > 0 && visits < mostSweeps*n; visits++ {
		if visits%4096 == 0 && s.ctx.Err() != nil {
			break
		}
		i := queue[head]
		head, waiting, rested[i] = wrap(head+1, n), waiting-1, true
		from, to := clusters[i], s.bestCluster(g, p, i)
		if to == from {
			continue
		}
		moved = true
		p.shift(i, g.Mass[i], to)
		others, weights := g.row(i)
		for e, j := range others {
			if rested[j] && (clusters[j] != to) == (weights[e] > 0) {
				queue[wrap(head+waiting, n)] = int32(j)
				waiting, rested[j] = waiting+1, false
			}
		}
	}
	return moved
}

func wrap(place, n int) int {
	if place >= n {
		return place - n
	}
	return place
}

func (p *partition) shift(i int32, mass Mass, to int32) {
	from := p.of[i]
	if p.size[to] == 0 {
		p.empty = p.empty[:len(p.empty)-1]
	}
	p.of[i] = to
	p.mass[from], p.mass[to] = p.mass[from].minus(mass), p.mass[to].plus(mass)
	p.size[from]--
	p.size[to]++
	if p.size[from] == 0 {
		p.mass[from], p.empty = Mass{}, append(p.empty, from)
	}
}

// bestCluster returns the cluster that draws node i most, which may be its own or an empty one.
func (s *search) bestCluster(g *Graph, p *partition, i int32) int32 {
	own := p.of[i]
	if s.fixed && p.size[own] == 1 {
		return own
	}
	s.pull.addRow(g, i, p.of)
	sum, mass := s.pull.sum, Mass{s.resolution * g.Mass[i][0], s.resolution * g.Mass[i][1]}
	listed, repulsion := float64(sum[own]), mass.times(p.mass[own].minus(g.Mass[i]))
	best, most := own, listed-repulsion+rounding*(math.Abs(listed)+math.Abs(repulsion))
	if !s.fixed && most < 0 && p.size[own] > 1 {
		best, most = p.empty[len(p.empty)-1], 0
	}
	if s.resolution < 0 || s.fixed && most < 0 {
		s.meetStrangers(p)
	}
	for _, c := range s.pull.used {
		pull := float64(sum[c])
		if pull <= most && s.resolution >= 0 || c == own {
			continue
		}
		if pull -= mass.times(p.mass[c]); pull > most {
			best, most = c, pull
		}
	}
	s.pull.clear()
	return best
}

// meetStrangers lets a node consider clusters with which it has no listed pair: all if they are few.
func (s *search) meetStrangers(p *partition) {
	const few = 16
	for k := range min(p.count, few) {
		c := int32(k)
		if p.count > few {
			c = p.of[s.random.IntN(len(p.of))]
		}
		if p.size[c] > 0 {
			s.pull.add(c, 0)
		}
	}
}

// refine cuts each cluster into parts: every node that is still alone joins the part of its cluster that draws it most.
func (s *search) refine(g *Graph, clusters []int32) []int32 {
	parts, mass, joined := singletons(g.nodes()), append([]Mass(nil), g.Mass...), make([]bool, g.nodes())
	for _, i := range s.order(g.nodes()) {
		if joined[i] {
			continue
		}
		s.pull.addRow(g, i, parts)
		best, most := i, 0.0
		for _, part := range s.pull.used { // a part has the number of one of its nodes
			pull := float64(s.pull.sum[part])
			if pull <= most || clusters[part] != clusters[i] {
				continue
			}
			if pull -= s.resolution * g.Mass[i].times(mass[part]); pull > most {
				best, most = part, pull
			}
		}
		s.pull.clear()
		if best != i {
			parts[i], mass[best], joined[best] = best, mass[best].plus(g.Mass[i]), true
		}
	}
	return parts
}

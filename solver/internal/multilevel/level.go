package multilevel

import "slices"

// Mass is how much of a node, or of a cluster, lies on each of two sides. Two masses
// repel each other across the sides. A node of a one-mode graph lies on both.
type Mass [2]float64

func (m Mass) times(o Mass) float64 { return m[0]*o[1] + m[1]*o[0] }
func (m Mass) plus(o Mass) Mass     { return Mass{m[0] + o[0], m[1] + o[1]} }
func (m Mass) minus(o Mass) Mass    { return Mass{m[0] - o[0], m[1] - o[1]} }

// Graph holds the weights Wᵢⱼ = Weightᵢⱼ − γ·Massᵢ·Massⱼ, for any resolution γ.
// Node i's listed pairs are with Other[Start[i]:Start[i+1]], and each stands in both of its rows.
type Graph struct {
	Start, Other []uint32
	Weight       []float32
	Mass         []Mass
}

func (g *Graph) nodes() int { return len(g.Mass) }

func (g *Graph) row(i int32) ([]uint32, []float32) {
	from, to := g.Start[i], g.Start[i+1]
	return g.Other[from:to], g.Weight[from:to]
}

// tally sums weights by cluster, and is emptied in time that follows its use.
type tally struct {
	sum  []float32
	used []int32 // may name a cluster twice, if its sum passed through 0
}

func (t *tally) add(cluster int32, weight float32) {
	if t.sum[cluster] == 0 {
		t.used = append(t.used, cluster)
	}
	t.sum[cluster] += weight
}

// addRow adds a node's listed weights to the clusters at their other ends. This is the inner loop of the search.
func (t *tally) addRow(g *Graph, i int32, clusters []int32) {
	others, weights := g.row(i)
	count := len(t.used)
	used := slices.Grow(t.used, len(others))[:count+len(others)]
	sum := t.sum
	for e, j := range others {
		c := clusters[j]
		before := sum[c]
		used[count] = c
		if before == 0 {
			count++
		}
		sum[c] = before + weights[e]
	}
	t.used = used[:count]
}

func (t *tally) clear() {
	for _, c := range t.used {
		t.sum[c] = 0
	}
	t.used = t.used[:0]
}

// contract makes each of count parts of g a node of into, whose memory it uses again.
func (s *search) contract(into, g *Graph, parts []int32, count int) {
	first := make([]int32, count+2)
	for _, part := range parts {
		first[part+2]++
	}
	for part := range count {
		first[part+2] += first[part+1]
	}
	members := make([]int32, len(parts))
	for i, part := range parts {
		members[first[part+1]] = int32(i)
		first[part+1]++
	}
	most := min(len(g.Other), count*count)
	into.Start = append(slices.Grow(into.Start[:0], count+1), 0)
	into.Mass = slices.Grow(into.Mass[:0], count)
	others, weights := slices.Grow(into.Other[:0], most), slices.Grow(into.Weight[:0], most)
	for part := range int32(count) {
		var mass Mass
		for _, i := range members[first[part]:first[part+1]] {
			mass = mass.plus(g.Mass[i])
			s.pull.addRow(g, i, parts)
		}
		for _, other := range s.pull.used {
			if weight := s.pull.sum[other]; other != part && weight != 0 {
				others, weights = append(others, uint32(other)), append(weights, weight)
			}
			s.pull.sum[other] = 0
		}
		s.pull.used = s.pull.used[:0]
		into.Start, into.Mass = append(into.Start, uint32(len(others))), append(into.Mass, mass)
	}
	into.Other, into.Weight = others, weights
}

// renumber numbers clusters from 0 in order of first appearance, and counts them.
func renumber(clusters []int32) int {
	numbers, count := make([]int32, slices.Max(clusters)+1), int32(0)
	for i, c := range clusters {
		if numbers[c] == 0 {
			count++
			numbers[c] = count
		}
		clusters[i] = numbers[c] - 1
	}
	return int(count)
}

func singletons(n int) []int32 {
	clusters := make([]int32, n)
	for i := range clusters {
		clusters[i] = int32(i)
	}
	return clusters
}

// forest is a union–find structure: each entry is a node's parent.
type forest []int32

func (f forest) root(i int32) int32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) join(i, j int32) {
	i, j = f.root(i), f.root(j)
	f[max(i, j)] = min(i, j)
}

// clusters turns the forest into a clustering, and counts the clusters.
func (f forest) clusters() ([]int32, int) {
	for i := range f {
		f[i] = f.root(int32(i))
	}
	return f, renumber(f)
}

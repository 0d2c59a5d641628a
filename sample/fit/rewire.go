package fit

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// rewire makes a random graph with the same degrees, by letting pairs of edges swap ends. If
// clusters is not nil, each node also keeps its number of edges inside its cluster.
func rewire(edges []edge, n int, twoMode bool, clusters []int32, random *rand.Rand) {
	const across = -1
	group := func(e edge) int32 {
		if clusters == nil || clusters[e.i] != clusters[e.j] {
			return across
		}
		return clusters[e.i]
	}
	if clusters != nil {
		slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(group(a), group(b)) })
	}
	taken := newPairSet(n, edges)
	swap := func(a, b *edge) {
		if !twoMode && random.IntN(2) == 0 {
			b.i, b.j = b.j, b.i
		}
		c, d := edge{i: a.i, j: b.j, gain: a.gain}, edge{i: b.i, j: a.j, gain: b.gain}
		if c.i == c.j || d.i == d.j || taken.has(c) || taken.has(d) || group(c) != group(*a) || group(d) != group(*a) {
			return
		}
		taken.toggle(*a, *b, c, d)
		*a, *b = c, d
	}
	sweeps := 5
	if taken.bits == nil { // next to no swap is refused
		sweeps = 2
	}
	for rest := edges; len(rest) > 0; {
		end := 1
		for end < len(rest) && group(rest[end]) == group(rest[0]) {
			end++
		}
		for k := range sweeps * end {
			if other := random.IntN(end); other != k%end {
				swap(&rest[k%end], &rest[other])
			}
		}
		rest = rest[end:]
	}
}

// pairSet has a bit for each pair. Past maxPairSet nodes it holds nothing: so large a graph
// is sparse, and the few pairs that come to be listed twice do no harm.
type pairSet struct {
	n    int
	bits []uint64
}

const maxPairSet = 1 << 14

func newPairSet(n int, edges []edge) pairSet {
	s := pairSet{n: n}
	if n <= maxPairSet {
		s.bits = make([]uint64, n*n/64+1)
	}
	s.toggle(edges...)
	return s
}

func (s pairSet) place(e edge) (word int, bit uint64) {
	k := int(min(e.i, e.j))*s.n + int(max(e.i, e.j))
	return k / 64, 1 << (k % 64)
}

func (s pairSet) has(e edge) bool {
	word, bit := s.place(e)
	return s.bits != nil && s.bits[word]&bit != 0
}

func (s pairSet) toggle(edges ...edge) {
	if s.bits == nil {
		return
	}
	for _, e := range edges {
		word, bit := s.place(e)
		s.bits[word] ^= bit
	}
}

package theory

import "math"

// logConnected returns the log of the chance that a random graph is in one piece, if each pair is linked with chance p.
func logConnected(nodes int, p float64) float64 {
	const exactUpTo, largestPiece = 24, 6
	if p >= 1 {
		return 0
	}
	cutOff := func(k, n int) float64 { return math.Exp(math.Log1p(-p) * float64(k*(n-k))) }
	// One node's piece has k nodes if those are connected, and cut off from the others (Gilbert).
	connected := []float64{0, 1}
	for n := 2; n <= nodes && (nodes <= exactUpTo || n <= largestPiece); n++ {
		split, ways := 0.0, 1.0
		for k := 1; k < n; k++ {
			split += ways * connected[k] * cutOff(k, n)
			ways *= float64(n-k) / float64(k)
		}
		connected = append(connected, max(0, 1-split))
	}
	if nodes <= exactUpTo {
		return math.Log(connected[nodes])
	}
	// In a larger graph the number of small pieces is about Poisson.
	pieces, ways := 0.0, 1.0
	for k := 1; k <= largestPiece; k++ {
		ways *= float64(nodes-k+1) / float64(k)
		pieces += ways * connected[k] * cutOff(k, nodes)
	}
	return -pieces
}

// weakBridges returns the expected number of small sets that hang from their
// cluster by one link, too weak to hold against all their other pairs.
func (c *class) weakBridges(idle, links spread) (count float64) {
	const largestSet = 4
	mean, _ := idle.moments()
	finite, _ := links.split()
	ways := float64(c.size)
	for k := 2; k <= min(largestSet, c.size/2); k++ {
		ways *= float64(c.size-k+1) / float64(k)
		pairs := float64(k * (c.size - k))
		load := c.at(bridgeLoad) * (float64(k)*c.bar - (pairs-1)*mean)
		weak := finite.expect(func(w float64) float64 { return 1 / (1 + math.Pow(w/load, 4)) })
		sets := ways * math.Exp(logConnected(k, links.mass())) * pairs * math.Pow(idle.mass(), pairs-1)
		if 2*k == c.size { // the set and the rest are one cut
			sets /= 2
		}
		count += sets * weak
	}
	return c.at(bridgeCount) * count
}

// tripleHolds returns the chance that a cluster of three, left to itself, rounds to one. With links
// a and b and a third weight −u, the widest angle has the cosine (1/u² − 1/a² − 1/b²)·ab/2.
func tripleHolds(inside spread) float64 {
	idle, links := inside.cut(0)
	holds, above := math.Pow(links.mass(), 3), idle.above()
	for _, a := range links {
		for _, b := range links {
			most := 1 / math.Sqrt(1/(a.x*a.x)+1/(b.x*b.x)+1/(a.x*b.x))
			holds += 3 * a.p * b.p * above(-most)
		}
	}
	return holds
}

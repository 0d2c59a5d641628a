package fit

import "slices"

// prune lets splinters join the larger clusters that they have links to, if that shortens the description.
// The search counts weight alone, to which a cluster of a few nodes costs nothing to state.
func (c *climber) prune(r rung) rung {
	if c.told > 0 || c.merit(r).saving <= 0 {
		return r
	}
	best, sizes := r, sizesOf(r.of)
	for most := 1; 4*most <= slices.Max(sizes) && c.ctx.Err() == nil; most *= 2 {
		if !slices.ContainsFunc(sizes, func(size int) bool { return size > most/2 && size <= most }) {
			continue
		}
		next := c.judge(r.resolution, c.absorb(r.of, sizes, most))
		if c.merit(next).beats(c.merit(best)) {
			best = next
		}
	}
	c.add(best)
	return best
}

// absorb moves each cluster of at most so many nodes into the larger one with which it gains most, if there is one.
func (s *sparse) absorb(clusters []int32, sizes []int, most int) []int32 {
	gains, into := map[[2]int32]float32{}, make([]int32, len(sizes))
	for c := range into {
		into[c] = int32(c)
	}
	for i, own := range clusters {
		if sizes[own] > most {
			continue
		}
		for e := s.Start[i]; e < s.Start[i+1]; e++ {
			other := clusters[s.Other[e]]
			if sizes[other] <= most || s.Weight[e] <= 0 {
				continue
			}
			gains[[2]int32{own, other}] += s.Weight[e]
			if gains[[2]int32{own, other}] > gains[[2]int32{own, into[own]}] {
				into[own] = other
			}
		}
	}
	absorbed := make([]int32, len(clusters))
	for i, c := range clusters {
		absorbed[i] = into[c]
	}
	return inOrder(absorbed)
}

// inOrder renumbers clusters, in place, in order of first appearance.
func inOrder(clusters []int32) []int32 {
	numbers, count := make([]int32, slices.Max(clusters)+1), int32(0)
	for i, c := range clusters {
		if numbers[c] == 0 {
			count++
			numbers[c] = count
		}
		clusters[i] = numbers[c] - 1
	}
	return clusters
}

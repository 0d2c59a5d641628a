package solver

import "slices"

// certainty is the share of its weight by which a certified clustering may be outweighed.
const certainty = 1e-6

// certify tries to prove a clustering optimal for the PSD program, and so the
// best of all clusterings, to within gap. The test is sufficient, not necessary.
//
// Let dᵢ be node i's weight to its own cluster. Between clusters k and l let u
// and v be the row and column sums of W, and B = uvᵀ/|Σu|, which is ≥ 0 when no
// node is drawn to another cluster. Then Z = diag(d) − W − B annihilates every
// cluster's indicator, and the clustering is optimal if Z ⪰ 0.
func (j *job) certify(p *partition) (gap float64, ok bool) {
	clusters := renumber(p.of)
	if !p.content() || slices.Equal(clusters, j.refuted) {
		return 0, false
	}
	weight := p.weight()
	if j.rows.positive-weight <= 1e-9*weight && j.agreesWithEverySign(clusters) {
		return 0, true
	}
	groups := members(p.of)
	shift := min(certainty*j.softWeight(clusters, weight), j.slack(weight)) / 10 / float64(j.N)
	proved, ok := j.factoriser.definite(shift, func(i int, z []float64) {
		own, w := p.pull[p.of[i]], j.row(i)
		for l, nodes := range groups {
			scale := 0.0
			if l != p.of[i] {
				for _, k := range nodes {
					scale -= own[k]
				}
			}
			if scale > 0 {
				scale = p.pull[l][i] / scale
			}
			for _, k := range nodes {
				if k >= i {
					break
				}
				z[k] = -w[k] - max(0, scale*own[k])
			}
		}
		z[i] = own[i]
	})
	if !ok {
		j.refuted = clusters
	}
	return float64(j.N) * proved, ok
}

// agreesWithEverySign reports whether no weight inside a cluster is negative and
// none across is positive, which leaves nothing to gain.
func (p Problem) agreesWithEverySign(clusters []int) bool {
	for i, c := range clusters {
		for j, w := range p.row(i)[:i] {
			if w != 0 && w > 0 != (clusters[j] == c) {
				return false
			}
		}
	}
	return true
}

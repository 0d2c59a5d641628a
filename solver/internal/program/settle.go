package program

import (
	"math"

	"github.com/planted-explorer/planted/solver/internal/search"
)

// The last nodes to settle barely move the objective, yet each decides the verdict.
// So before a solve ends, every entry near ½ must have lately moved by much less
// than its distance from ½, unless so many are near that Y is plainly no cluster matrix.
const (
	nearHalf     = 0.25
	plentyAtHalf = 10 // entries for each node
)

// mayCross reports whether an entry could pass ½ with this much change still to come.
func mayCross(y, change float64) bool {
	margin := math.Abs(y - 0.5)
	return margin < nearHalf && math.Abs(change) > max(margin, 0.004)
}

// inspect returns whether Y's rounding has settled since an earlier Y, and if so
// how far Y lies outside [0,1].
func (d *descent) inspect(earlier search.Solution) (violation float64, settled bool) {
	restless := func(i, j int, y float64) bool { return mayCross(y, 2*(y-earlier.At(i, j))) }
	i, j := d.suspect[0], d.suspect[1]
	if i != j && restless(i, j, d.solution().At(i, j)) {
		return 0, false
	}
	type tally struct {
		low, high float32
		near      int
		suspect   [2]int
	}
	tallies, plenty := make([]tally, len(d.gram)), plentyAtHalf*d.N
	base, spread := float32(d.base), float32(d.spread)
	d.eachRow(d.unitFactor(), d.rank, func(share, i int, row []float32) {
		t := tallies[share]
		for j, x := range row {
			y := base + spread*x
			if y < t.low {
				t.low = y
			}
			if y > t.high {
				t.high = y
			}
			if (y-0.5)*(y-0.5) < nearHalf*nearHalf {
				t.near++
				if t.suspect[0] == 0 && t.near <= plenty && restless(i, j, float64(y)) {
					t.suspect = [2]int{i, j}
				}
			}
		}
		tallies[share] = t
	})
	near, suspect := 0, [2]int{}
	for _, t := range tallies {
		violation, near = max(violation, float64(-t.low), float64(t.high-1)), near+t.near
		if t.suspect[0] != 0 {
			suspect = t.suspect
		}
	}
	if near > plenty {
		suspect = [2]int{}
	}
	d.suspect = suspect
	return violation, suspect[0] == 0
}

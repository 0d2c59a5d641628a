package theory

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// spread is the law of a weight or of a sum of weights, as atoms in rising
// order. At most one of +∞ and −∞ is among them.
type spread []atom

type atom struct{ x, p float64 }

func newSpread(atoms []atom) spread {
	atoms = slices.DeleteFunc(atoms, func(a atom) bool { return a.p < negligible })
	slices.SortFunc(atoms, func(a, b atom) int { return cmp.Compare(a.x, b.x) })
	return atoms
}

// negligible is a chance too small to matter even to 10⁸ pairs and 100 snapshots.
const negligible = 1e-13

func (s spread) expect(f func(x float64) float64) float64 {
	sum := 0.0
	for _, a := range s {
		sum += a.p * f(a.x)
	}
	return sum
}

func (s spread) mass() float64 { return s.expect(func(float64) float64 { return 1 }) }

// split returns the finite atoms and the others.
func (s spread) split() (finite, infinite spread) {
	if i := slices.IndexFunc(s, func(a atom) bool { return math.IsInf(a.x, 1) }); i >= 0 {
		return s[:i], s[i:]
	}
	i := 0
	for i < len(s) && math.IsInf(s[i].x, -1) {
		i++
	}
	return s[i:], s[:i]
}

// moments returns the mean and the variance, given a finite value.
func (s spread) moments() (mean, variance float64) {
	finite, _ := s.split()
	if len(finite) == 0 {
		return 0, 0
	}
	mass := finite.mass()
	mean = finite.expect(func(x float64) float64 { return x }) / mass
	return mean, finite.expect(func(x float64) float64 { return (x - mean) * (x - mean) }) / mass
}

// apply returns the law of f(x), leaving infinities as they are.
func (s spread) apply(f func(x float64) float64) spread {
	atoms := slices.Clone(s)
	for i, a := range atoms {
		if !math.IsInf(a.x, 0) {
			atoms[i].x = f(a.x)
		}
	}
	return newSpread(atoms)
}

// coarsen merges neighbours at their mean, leaving about the given number of
// atoms. No atom changes its sign, and one at 0 is kept apart: it is the chance of seeing nothing.
func (s spread) coarsen(count int) spread {
	finite, infinite := s.split()
	if len(finite) <= count {
		return s
	}
	width := (finite[len(finite)-1].x - finite[0].x) / float64(count)
	merged, edge := append(make([]atom, 0, count+4), infinite...), math.Inf(-1)
	for _, a := range finite {
		if a.x > edge || cmp.Compare(a.x, 0) != cmp.Compare(merged[len(merged)-1].x, 0) {
			merged, edge = append(merged, a), a.x+width
			continue
		}
		last := &merged[len(merged)-1]
		last.p += a.p
		last.x += (a.x - last.x) * a.p / last.p
	}
	return newSpread(merged)
}

// reach returns a bound on the sum of the positive ones among count draws, which is seldom passed. A weight
// further below 0 settles the sign of the sum, so raising it to there keeps the sum's grid fine at no loss.
func (s spread) reach(count int) float64 {
	finite, _ := s.split()
	if len(finite) == 0 || finite[len(finite)-1].x <= 0 {
		return math.Inf(1)
	}
	top, draws := finite[len(finite)-1].x, float64(count)
	mean, variance := finite.atLeast(0).moments()
	return min((draws+1)*top, draws*mean+4*math.Sqrt(draws*variance)+2*top)
}

// cut returns the atoms up to x, and those above it.
func (s spread) cut(x float64) (below, above spread) {
	i := sort.Search(len(s), func(i int) bool { return s[i].x > x })
	return s[:i:i], s[i:]
}

// above returns the function P(x > t), which is exact in the far tail.
func (s spread) above() func(t float64) float64 {
	tail := make([]float64, len(s)+1)
	for i, a := range slices.Backward(s) {
		tail[i] = tail[i+1] + a.p
	}
	return func(t float64) float64 {
		return tail[sort.Search(len(s), func(i int) bool { return s[i].x > t })]
	}
}

// floor returns the τ ≥ 0 at which max(x + shift, −τ) has mean 0. If the mean
// is positive even with no floor, it returns the τ that raises nothing.
func (s spread) floor(shift float64) float64 {
	kept, raised := 0.0, s.mass() // the sum over the atoms above the floor, and the mass of the others
	for _, a := range slices.Backward(s) {
		x := a.x + shift
		if x < 0 && kept <= -x*raised {
			return kept / raised
		}
		if kept, raised = kept+a.p*x, raised-a.p; raised < negligible {
			return max(0, -x)
		}
	}
	return 0
}

// atLeast returns the law of max(x, low).
func (s spread) atLeast(low float64) spread {
	raised := slices.Clone(s)
	for i, a := range raised {
		raised[i].x = max(a.x, low)
	}
	return raised
}

// softened shrinks the negative atoms smoothly, so that even −∞ comes to no less than −most.
func (s spread) softened(most float64) spread {
	raised := slices.Clone(s)
	for i, a := range raised {
		if a.x < 0 {
			raised[i].x = -1 / math.Hypot(1/a.x, 1/most)
		}
	}
	return raised
}

func (s spread) median() float64 {
	below := 0.0
	for _, a := range s {
		if below += a.p; below >= 0.5 {
			return a.x
		}
	}
	return 0
}

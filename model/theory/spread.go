package theory

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
	"sort"
	"sync"

	"gonum.org/v1/gonum/dsp/fourier"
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
// atoms. An atom at 0 is kept apart, since it is the chance of seeing nothing.
func (s spread) coarsen(count int) spread {
	finite, infinite := s.split()
	if len(finite) <= count {
		return s
	}
	width := (finite[len(finite)-1].x - finite[0].x) / float64(count)
	merged, edge := append(make([]atom, 0, count+4), infinite...), math.Inf(-1)
	for _, a := range finite {
		if a.x > edge || (a.x == 0) != (merged[len(merged)-1].x == 0) {
			merged, edge = append(merged, a), a.x+width
			continue
		}
		last := &merged[len(merged)-1]
		last.p += a.p
		last.x += (a.x - last.x) * a.p / last.p
	}
	return newSpread(merged)
}

// sum returns the law of the sum of count independent draws. The chances that
// every draw is 0 and that some draw is infinite are exact; the rest is smoothed.
func (s spread) sum(count int) spread {
	if count == 0 {
		return spread{{0, 1}}
	}
	finite, infinite := s.split()
	if count == 1 || len(finite) == 0 {
		return s
	}
	var atoms []atom
	if len(infinite) > 0 {
		atoms = append(atoms, atom{infinite[0].x, 1 - math.Pow(finite.mass(), float64(count))})
	}
	if first := finite[0].x; first == finite[len(finite)-1].x {
		return newSpread(append(atoms, atom{first * float64(count), math.Pow(finite.mass(), float64(count))}))
	}
	return newSpread(append(finite.convolve(count), atoms...))
}

// gridPoints is the number of atoms in a sum.
const gridPoints = 256

// grid is a Fourier transform with its work space, which costs more to make than to use.
type grid struct {
	fft    *fourier.FFT
	blur   [gridPoints/2 + 1]float64 // a normal of 1.7 steps, enough to keep a lattice from ringing
	masses [gridPoints]float64
}

var grids = sync.Pool{New: func() any {
	g := &grid{fft: fourier.NewFFT(gridPoints)}
	for k := range g.blur {
		width := 1.7 * 2 * math.Pi * float64(k) / gridPoints
		g.blur[k] = math.Exp(-width*width/2) / gridPoints
	}
	return g
}}

// convolve raises the characteristic function to a power, and inverts it on a grid.
func (s spread) convolve(count int) []atom {
	const margin = 10 // steps at each end, for the blur
	low, high := s.window(float64(count))
	step := (high - low) / (gridPoints - 2*margin)
	low -= margin * step
	turn := func(x float64) complex128 { return cmplx.Rect(1, 2*math.Pi*x/(gridPoints*step)) }

	var phi [gridPoints/2 + 1]complex128
	zero := 0.0
	for _, a := range s {
		term, by := complex(a.p, 0), turn(-a.x)
		for k := range phi {
			phi[k] += term
			term *= by
		}
		if a.x == 0 {
			zero += a.p
		}
	}
	zero = math.Pow(zero, float64(count))
	g := grids.Get().(*grid)
	defer grids.Put(g)
	shift, by := complex(1, 0), turn(low)
	for k := range phi {
		phi[k] = (power(phi[k], count) - complex(zero, 0)) * shift * complex(g.blur[k], 0)
		shift *= by
	}
	atoms := make([]atom, 0, gridPoints+2)
	for i, p := range g.fft.Sequence(g.masses[:], phi[:]) {
		if p > 1e-10 { // above the error of the transform
			atoms = append(atoms, atom{low + float64(i)*step, p})
		}
	}
	if zero >= negligible {
		atoms = append(atoms, atom{0, zero})
	}
	return atoms
}

// window returns a range that holds a sum of count draws: several deviations
// about its mean, and room for a few of the largest jumps that are likely to occur.
func (s spread) window(count float64) (low, high float64) {
	mean, variance := s.moments()
	var down, up float64
	for _, a := range s {
		if a.p*count > 1e-7 {
			down, up = max(down, mean-a.x), max(up, a.x-mean)
		}
	}
	bulk := 6 * math.Sqrt(count*variance)
	low = max(count*s[0].x, count*mean-bulk-2.5*down)
	high = min(count*s[len(s)-1].x, count*mean+bulk+2.5*up)
	return low, max(high, low+1e-9*math.Abs(low))
}

func power(z complex128, exponent int) complex128 {
	result := complex(1, 0)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result *= z
		}
		if z *= z; math.Abs(real(z))+math.Abs(imag(z)) < 1e-100 {
			z = 0 // subnormal numbers are slow
		}
	}
	return result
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

func (s spread) median() float64 {
	below := 0.0
	for _, a := range s {
		if below += a.p; below >= 0.5 {
			return a.x
		}
	}
	return 0
}

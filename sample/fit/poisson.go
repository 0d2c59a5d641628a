package fit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/sample"
)

// poisson is the degree-corrected model. A pair's amount A, the sum of its values, is Poisson
// with mean a·E inside clusters and b·E across, so log μ/ν = A log(a/b) − (a−b)E. With every
// pair observed E = d_i d_j/Σd; in general E = m θ_i θ_j for a pair observed in m snapshots.
// A negative amount parts its pair, and counts for nothing in the degrees or the laws.
type poisson struct {
	graph
	theta    []float64
	complete bool    // every pair is observed in every snapshot
	unit     float64 // what "counts plus one" adds: 1, or the least weight if that is smaller
	largest  float64 // of the amounts' sizes
}

func newPoisson(g graph) poisson {
	f := poisson{graph: g, theta: make([]float64, g.Nodes()), complete: true, unit: 1}
	degrees, listed := make([]float64, g.Nodes()), 0
	for links := range g.ByPair() {
		s := g.sum(links)
		if s.total > 0 {
			degrees[links[0].I] += s.total
			degrees[links[0].J] += s.total
			f.unit = min(f.unit, s.total)
		}
		listed++
		f.largest = max(f.largest, math.Abs(s.total))
		f.complete = f.complete && s.seen == float64(g.T())
	}
	f.complete = f.complete && (g.absent || listed == g.allPairs())
	floats.ScaleTo(f.theta, massPerDegree(degrees, g.Rows)/math.Sqrt(float64(g.T())), degrees)
	if !f.complete {
		f.balance(degrees)
	}
	return f
}

// massPerDegree returns the c for which c·dᵢ × c·dⱼ is what the degrees lead one to expect of a pair.
func massPerDegree(degrees []float64, rows int) float64 {
	total := floats.Sum(degrees)
	switch {
	case total == 0:
		return 0
	case rows > 0: // Barber 2007
		total /= 2
	}
	return 1 / math.Sqrt(total)
}

// balance scales θ until each node's expected degree, over the pairs observed, is its degree.
func (f poisson) balance(degrees []float64) {
	const rounds = 30
	unlisted, reach := f.sum(nil).seen, make([]float64, len(degrees))
	for range rounds {
		rows, others := floats.Sum(f.theta[:f.Rows]), floats.Sum(f.theta[f.Rows:])
		for i, theta := range f.theta {
			switch {
			case f.Rows == 0:
				reach[i] = unlisted * (others - theta)
			case i < f.Rows:
				reach[i] = unlisted * others
			default:
				reach[i] = unlisted * rows
			}
		}
		for links := range f.ByPair() {
			i, j, more := links[0].I, links[0].J, f.sum(links).seen-unlisted
			reach[i] += more * f.theta[j]
			reach[j] += more * f.theta[i]
		}
		for i, degree := range degrees {
			if degree > 0 && reach[i] > 0 { // half a step, in logs: a whole one would oscillate
				f.theta[i] = math.Sqrt(f.theta[i] * degree / reach[i])
			}
		}
	}
}

func (poisson) size() int { return 2 }

func (f poisson) describe(x []float64, i, j int, links []sample.Link) {
	s := f.sum(links)
	x[0] += s.total
	x[1] += s.seen * f.theta[i] * f.theta[j]
}

func (poisson) start([]float64) []float64 { return []float64{1, -1} }

func (f poisson) estimate(inside, across []float64) ([]Parameter, []float64) {
	rate := func(sums []float64) float64 { return (max(sums[0], 0) + f.unit) / (sums[1] + f.unit) }
	a, b := rate(inside), rate(across)
	return []Parameter{{"rate", a, b}}, []float64{math.Log(a / b), b - a}
}

func (poisson) gain(inside, across []float64) float64 {
	return surprise(inside[0], inside[1]) + surprise(across[0], across[1]) - surprise(inside[0]+across[0], inside[1]+across[1])
}

// surprise returns seen·log(seen/expected), the term of a Poisson or multinomial log-likelihood at its best rate.
func surprise(seen, expected float64) float64 {
	if seen <= 0 || expected <= 0 {
		return 0
	}
	return seen * math.Log(seen/expected)
}

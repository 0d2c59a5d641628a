package fit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/sample"
)

// poisson is the degree-corrected model. A pair's amount A is Poisson with mean
// a·E inside clusters and b·E across, so log μ/ν = A log(a/b) − (a−b)E. With
// every pair observed E = d_i d_j/Σd; in general E = m θ_i θ_j for a pair
// observed in m snapshots.
type poisson struct {
	graph
	theta []float64
	unit  float64 // what "counts plus one" adds: 1, or the least weight if that is smaller
}

// amount is the number of snapshots with a link, or the weight in a graph with no times.
func (g graph) amount(s sums) float64 {
	if g.Snapshots == nil {
		return s.total
	}
	return s.linked
}

func newPoisson(g graph) poisson {
	f := poisson{g, make([]float64, g.Nodes()), 1}
	degrees, complete := make([]float64, g.Nodes()), g.absent || 2*g.CountPairs() == g.Nodes()*(g.Nodes()-1)
	for contacts := range g.Pairs() {
		s := g.sum(contacts)
		if amount := g.amount(s); amount > 0 {
			degrees[contacts[0].I] += amount
			degrees[contacts[0].J] += amount
			f.unit = min(f.unit, amount)
		}
		complete = complete && s.seen == float64(g.T())
	}
	floats.ScaleTo(f.theta, 1/math.Sqrt(floats.Sum(degrees)*float64(g.T())), degrees)
	if !complete {
		f.balance(degrees)
	}
	return f
}

// balance scales θ until each node's expected degree, over the pairs observed, is its degree.
func (f poisson) balance(degrees []float64) {
	const rounds = 30
	unlisted, reach := f.sum(nil).seen, make([]float64, len(degrees))
	for range rounds {
		all := floats.Sum(f.theta)
		for i, theta := range f.theta {
			reach[i] = unlisted * (all - theta)
		}
		for contacts := range f.Pairs() {
			i, j, more := contacts[0].I, contacts[0].J, f.sum(contacts).seen-unlisted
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

func (f poisson) describe(x []float64, i, j int, contacts []sample.Contact) {
	s := f.sum(contacts)
	x[0], x[1] = x[0]+f.amount(s), x[1]+s.seen*f.theta[i]*f.theta[j]
}

func (poisson) start([]float64) []float64 { return []float64{1, -1} }

func (f poisson) estimate(inside, across []float64) ([]Parameter, []float64) {
	a, b := (inside[0]+f.unit)/(inside[1]+f.unit), (across[0]+f.unit)/(across[1]+f.unit)
	return []Parameter{{"rate", a, b}}, []float64{math.Log(a / b), b - a}
}

// Package fit clusters an observed graph. It estimates the laws μ and ν of a
// pair's label inside and across clusters, weighs each pair by log μ/ν, and
// solves the convex program.
//
// The laws come from part of a known clustering, as in Appendix A.4 of Lim, Chen
// and Xu, or with no truth at all by solving and estimating in turn. That
// alternation is a heuristic, and laws estimated from the clusters found
// flatter them: even noise gives μ ≠ ν.
package fit

import (
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/memory"
	"github.com/planted-explorer/planted/solver"
)

// Result is a clustering of a graph, and what it rests on.
type Result struct {
	Network *sample.Network
	Options Options // resolved
	// Nodes gives the index in Network of each node that was clustered: all but
	// those used for training. Clusters, Problem and Solution follow its order.
	Nodes []int
	// Clusters are numbered from 0, the largest first. If Options.Clusters is set
	// they are the solver's refined ones.
	Clusters []int
	Problem  solver.Problem
	Solution *solver.Result // of the last round

	// Laws gave the weights of the last round. They are nil if nothing was estimated.
	Laws []Parameter
	// TrainedInside and TrainedAcross count the pairs of known relation behind Laws.
	TrainedInside, TrainedAcross int
	// Rounds counts the solves, and Settled says that another would change nothing.
	Rounds  int
	Settled bool
}

// maxRounds is one solve from the start, and four from estimates.
const maxRounds = 5

// ErrUnsuitable marks the errors of Cluster that lie with the graph or the options.
var ErrUnsuitable = errors.New("the fit does not suit the graph")

type unsuitable struct{ error }

func (unsuitable) Is(target error) bool { return target == ErrUnsuitable }

// fitter holds one run of Cluster.
type fitter struct {
	Result
	graph  graph
	family family
	solves int // at most
}

// Cluster fits a graph and clusters it. Memory follows the number of contacts
// and n², whatever the number of snapshots.
func Cluster(ctx context.Context, g *sample.Network, o Options) (*Result, error) {
	o, err := o.Resolve(g)
	if err != nil {
		return nil, unsuitable{err}
	}
	_, bytes := solver.Estimate(g.Nodes(), solver.PSD)
	if err := memory.Check(bytes); err != nil {
		return nil, err
	}
	f := fitter{Result: Result{Network: g, Options: o}, graph: graph{g, o.Unlisted == Absent}}
	f.family = familyOf(f.graph, o.Kind)
	for i := range g.Nodes() {
		f.Nodes = append(f.Nodes, i)
	}
	if o.trains() {
		err = f.train(ctx)
	} else {
		err = f.alternate(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &f.Result, nil
}

func (f *fitter) alternate(ctx context.Context) error {
	coefficients, constant := f.start(ctx)
	if f.Options.Kind == Weights {
		return f.solveOnce(ctx, coefficients)
	}
	tol := f.Options.Tol
	if f.solves = maxRounds; len(f.Nodes) > smallGraph && tol < roughTol {
		tol, f.solves = roughTol, maxRounds+1
	}
	var before []int
	for {
		if err := f.weigh(coefficients, constant); err != nil {
			return err
		}
		if err := f.solve(ctx, tol); err != nil {
			return err
		}
		if f.Settled = f.settled(before); f.Settled || f.Rounds == maxRounds {
			break
		}
		before, constant = f.Clusters, 0
		f.Laws, coefficients = f.estimate(sameCluster(before))
	}
	if tol == f.Options.Tol || f.Certified() {
		return nil
	}
	err := f.solve(ctx, f.Options.Tol)
	f.Settled = err == nil && f.settled(before)
	return err
}

// settled reports whether the clusters are those that gave the laws, or can give
// none: one cluster says nothing of ν, and singletons nothing of μ.
func (f *fitter) settled(before []int) bool {
	count := slices.Max(f.Clusters) + 1
	return slices.Equal(before, f.Clusters) || count == 1 || count == len(f.Clusters)
}

func (f *fitter) solveOnce(ctx context.Context, coefficients []float64) error {
	f.solves, f.Settled = 1, true
	if err := f.weigh(coefficients, 0); err != nil {
		return err
	}
	return f.solve(ctx, f.Options.Tol)
}

// start returns the weights of the first round.
func (f *fitter) start(ctx context.Context) (coefficients []float64, constant float64) {
	total, _ := f.tally(func(int, int) relation { return inside })
	natural, kind := f.family.start(total), f.Options.Kind
	signs := f.Network.Values == sample.Labelled && valuesOf(f.Network)[0] < 0
	switch {
	case kind == Degree || kind == Weights || signs:
		return natural, 0
	case kind == Gaussian:
		return orient(ctx, f.graph, f.family, 2, natural) // not the squares
	}
	return orient(ctx, f.graph, f.family, f.family.size(), natural)
}

// relation is what is known, or believed, of a pair.
type relation int

const (
	unrelated relation = iota // nothing
	inside
	across
)

func sameCluster(clusters []int) func(i, j int) relation {
	return func(i, j int) relation {
		switch {
		case clusters[i] < 0 || clusters[j] < 0:
			return unrelated
		case clusters[i] == clusters[j]:
			return inside
		}
		return across
	}
}

// tally sums the statistics of the observed pairs inside and across clusters.
func (f *fitter) tally(relate func(i, j int) relation) (in, out []float64) {
	sums := [][]float64{inside: make([]float64, f.family.size()), across: make([]float64, f.family.size())}
	f.graph.eachPair(func(i, j int, contacts []sample.Contact) {
		if !f.graph.observed(contacts) {
			return
		}
		if r := relate(i, j); r != unrelated {
			f.family.describe(sums[r], i, j, contacts)
		}
	})
	return sums[inside], sums[across]
}

func (f *fitter) estimate(relate func(i, j int) relation) ([]Parameter, []float64) {
	return f.family.estimate(f.tally(relate))
}

// weigh fills Problem: an observed pair weighs the constant plus its statistics
// times the coefficients.
func (f *fitter) weigh(coefficients []float64, constant float64) error {
	n := len(f.Nodes)
	if f.Problem.W == nil {
		f.Problem = solver.Problem{N: n, W: make([]float64, n*n)}
	}
	place := slices.Repeat([]int{-1}, f.Network.Nodes())
	for k, node := range f.Nodes {
		place[node] = k
	}
	w, x, total := f.Problem.W, make([]float64, len(coefficients)), 0.0
	f.graph.eachPair(func(i, j int, contacts []sample.Contact) {
		if place[i] < 0 || place[j] < 0 || !f.graph.observed(contacts) {
			return
		}
		clear(x)
		f.family.describe(x, i, j, contacts)
		weight := (constant + floats.Dot(coefficients, x)) / f.draws()
		w[place[i]*n+place[j]], w[place[j]*n+place[i]] = weight, weight
		total += weight * weight
	})
	if !(total < 1e190) { // the solver takes weights up to 1e100
		return unsuitable{errors.New("the values are too large to add up: divide them all by one number")}
	}
	return nil
}

// draws is the number of snapshots over which a pair's weight is a mean.
func (r *Result) draws() float64 {
	if r.Options.Kind == Degree || r.Options.Kind == Union {
		return 1
	}
	return float64(r.Network.T())
}

// solve runs a round on the weights as they stand.
func (f *fitter) solve(ctx context.Context, tol float64) (err error) {
	f.Rounds++
	options := solver.Options{Tol: tol, Clusters: f.Options.Clusters, Threads: f.Options.Threads}
	if report := f.Options.Progress; report != nil {
		options.Progress = func(p solver.Progress) {
			report(Progress{f.Rounds, (float64(f.Rounds-1) + p.Fraction) / float64(f.solves)})
		}
	}
	if f.Solution, err = solver.Solve(ctx, f.Problem, options); err != nil {
		return err
	}
	if f.Clusters = bySize(f.Solution.Clusters); f.Options.Clusters > 0 {
		f.Clusters = bySize(f.Solution.Refined)
	}
	return nil
}

// bySize renumbers clusters from the largest down, equals in order of their first nodes.
func bySize(clusters []int) []int {
	sizes := sizesOf(clusters)
	var order []int
	seen := make([]bool, len(sizes))
	for _, c := range clusters {
		if !seen[c] {
			seen[c], order = true, append(order, c)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return sizes[b] - sizes[a] })
	rank := make([]int, len(sizes))
	for place, c := range order {
		rank[c] = place
	}
	renumbered := make([]int, len(clusters))
	for i, c := range clusters {
		renumbered[i] = rank[c]
	}
	return renumbered
}

func sizesOf(clusters []int) []int {
	sizes := make([]int, slices.Max(clusters)+1)
	for _, c := range clusters {
		sizes[c]++
	}
	return sizes
}

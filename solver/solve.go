// Package solver finds clusters in a symmetric matrix of weights W by the convex
// programs of Lim, Chen and Xu: maximise ⟨W,Y⟩ over 0 ≤ Y ≤ 1, with Y either
// positive semidefinite or of nuclear norm at most n. It sees nothing but W, and
// proves an upper bound on the optimum with every answer.
package solver

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"
)

// Program is one of the two convex programs.
type Program string

// The programs.
const (
	PSD     Program = "psd"     // Y ⪰ 0 with a unit diagonal (2017)
	Nuclear Program = "nuclear" // ‖Y‖∗ ≤ n (2014)
)

// DefaultTol is the relative gap at which a solve stops unless told otherwise.
const DefaultTol = 1e-3

// Options control a solve. The zero value solves PSD to DefaultTol on all cores.
type Options struct {
	Program Program
	Tol     float64
	// Clusters, if not 0, is the number of clusters in Result.Refined. The program is not told it.
	Clusters int
	// Threads limits the cores used. It never changes the result.
	Threads int
	// Progress is called from the solving goroutine, about ten times a second.
	Progress func(Progress)
}

// Progress is the state of a running solve.
type Progress struct {
	Iterations int
	Fraction   float64  // a guess at the share of the work done; it never falls
	Y          Solution // a copy that the caller may keep
}

// Status says why a solve ended.
type Status string

// The statuses.
const (
	// Optimal: the objective is within Tol of the bound, no entry lies more than
	// √Tol outside [0,1], and the rounding at ½ has settled.
	Optimal Status = "optimal"
	// Limit: the iterations ran out first. The bound still holds.
	Limit Status = "limit"
)

// Result is the answer to a Problem. Clusterings are numbered from 0 in order of
// first appearance.
type Result struct {
	Status     Status
	Y          Solution
	Objective  float64 // ⟨W,Y⟩, every pair counted twice
	UpperBound float64 // no feasible Y weighs more
	Violation  float64 // how far Y's worst entry lies outside [0,1]
	Iterations int
	Seconds    float64

	// Rounded is Y rounded at ½, or nil if that is not a cluster matrix.
	Rounded []int
	// Refined has Options.Clusters clusters, found from Y by a heuristic local search. It is nil if that is 0.
	Refined []int
	// Clusters is Rounded, failing that Refined, and failing that the heaviest
	// of several roundings that need no number of clusters.
	Clusters []int
	// Weight is ⟨W,Y⟩ for the cluster matrix of Clusters.
	Weight float64
	// Certified says that a dual bound proves that no clustering outweighs
	// Clusters by more than 10⁻⁶ of its weight, hard weights aside. Ties may exist.
	Certified bool
}

// Solve solves p. It fails only on a malformed problem or options, or when ctx ends.
func Solve(ctx context.Context, p Problem, o Options) (*Result, error) {
	start := time.Now()
	o.Program, o.Tol, o.Threads = cmp.Or(o.Program, PSD), cmp.Or(o.Tol, DefaultTol), cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	if err := o.validate(p.N); err != nil {
		return nil, err
	}
	c := &crew{threads: min(o.Threads, runtime.GOMAXPROCS(0))}
	if p.N <= alone {
		c.threads = 1
	}
	rows, err := p.survey(c)
	if err != nil {
		return nil, err
	}
	j := &job{ctx: ctx, Problem: p, Options: o, crew: c, rows: rows, factoriser: &factoriser{ctx: ctx, n: p.N, crew: c}, shown: start.Add(-reportEvery * 3 / 4)}

	var result *Result
	switch {
	case rows.positive == 0: // nothing attracts, so every node stays alone
		result = j.exact(singletons(p.N), 0)
	case o.Program == Nuclear:
		result = j.solveNuclear()
	default:
		result = j.solvePSD()
	}
	if ctx.Err() == nil {
		j.round(result)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result.Seconds = time.Since(start).Seconds()
	return result, nil
}

func (o Options) validate(n int) error {
	switch {
	case o.Program != PSD && o.Program != Nuclear:
		return fmt.Errorf("unknown program %q: choose from psd, nuclear", o.Program)
	case !(o.Tol > 0 && o.Tol < 1):
		return fmt.Errorf("tolerance %v: must be above 0 and below 1", o.Tol)
	case o.Clusters < 0 || o.Clusters > n:
		return fmt.Errorf("%d clusters: must be from 1 to the number of nodes, %d", o.Clusters, n)
	case o.Threads < 0:
		return fmt.Errorf("%d threads: must be at least 1", o.Threads)
	}
	return nil
}

// job is one solve in progress. Its methods return early, with anything, once ctx has ended.
type job struct {
	ctx context.Context
	Problem
	Options
	crew       *crew
	rows       survey
	factoriser *factoriser
	refuted    []int // the last clustering that certify gave up on

	shown    time.Time
	fraction float64
}

const reportEvery = 100 * time.Millisecond

// report passes on progress if it is due.
func (j *job) report(iterations int, fraction float64, y func() Solution) {
	if j.Progress != nil && time.Since(j.shown) >= reportEvery {
		j.fraction = max(j.fraction, min(fraction, 0.99))
		j.Progress(Progress{iterations, j.fraction, y()})
		j.shown = time.Now()
	}
}

// slack is the gap that the tolerance allows at this objective. Small weights
// are held to it too, as if they had been scaled up to 1.
func (j *job) slack(objective float64) float64 {
	return j.Tol * max(math.Abs(objective), min(1, j.rows.largest))
}

// exact is the result for a clustering proved to be within gap of the optimum.
func (j *job) exact(clusters []int, gap float64) *Result {
	weight := j.Weight(clusters)
	return &Result{
		Status: Optimal, Y: blocks(clusters), Objective: weight, UpperBound: weight + gap,
		Rounded: clusters, Clusters: clusters, Weight: weight, Certified: j.rows.largest > 0,
	}
}

// round fills in the clusterings of a result.
func (j *job) round(r *Result) {
	if r.Certified && slices.Max(r.Rounded)+1 == j.Clusters {
		r.Refined = slices.Clone(r.Rounded) // nothing can improve on it
	} else if j.Clusters > 0 {
		r.Refined = j.refine(j.ctx, r.Y, j.Clusters)
	}
	switch {
	case r.Clusters != nil:
		return
	case r.Rounded != nil:
		r.Clusters = r.Rounded
	case r.Refined != nil:
		r.Clusters = r.Refined
	default:
		r.Clusters = j.heaviestRounding(r.Y)
	}
	r.Weight = j.Weight(r.Clusters)
	if !r.Certified && j.rows.largest > 0 {
		r.Certified = r.UpperBound-r.Weight <= certainty*j.softWeight(r.Clusters, r.Weight)
		if !r.Certified {
			_, r.Certified = j.certify(j.partition(r.Clusters))
		}
	}
}

package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/planted-explorer/planted/solver/internal/linalg"
	"github.com/planted-explorer/planted/solver/internal/search"
)

// The convex programs, and the local search that refines psd's answer.
func init() {
	factored := func(s Shape) (nanoseconds, bytes float64) {
		return 400 * s.entries(), 10*s.entries() + 4000*float64(s.Nodes)
	}
	methods["psd"] = method{runProgram(PSD), factored}
	methods["known-r"] = method{runProgram(KnownR), factored}
	methods["refined"] = method{runRefined, factored}
	methods["nuclear"] = method{runProgram(Nuclear), func(s Shape) (nanoseconds, bytes float64) {
		return 25 * s.entries() * float64(s.Nodes), 120 * s.entries()
	}}
}

// runProgram answers as Lim, Chen and Xu do: with Y rounded at ½, or if that is no
// clustering, with k-means on the rows of Y scaled to unit length.
func runProgram(program Program) func(context.Context, Weights, Task) (*Answer, error) {
	return func(ctx context.Context, w Weights, t Task) (*Answer, error) {
		if t.Draft != nil {
			t.Progress = t.drafting(ctx, w.Nodes())
		}
		a, err := t.prove(ctx, w, program)
		if err != nil {
			return nil, err
		}
		a.Clusters = a.Proof.Rounded
		t.round(ctx, a, a.Proof)
		return a, nil
	}
}

// round gives an answer its clusters if it has none, and its embedding if that is needed.
func (t Task) round(ctx context.Context, a *Answer, r *Result) {
	if a.Clusters == nil || t.Explain {
		a.Embedding = directions(ctx, r, t.Clusters)
	}
	if a.Clusters == nil {
		a.Clusters = search.Group(ctx, a.Embedding.Values, a.Embedding.Width, t.Clusters)
	}
}

// drafting returns a Progress that also rounds the 1st, 2nd, 4th, 8th … Y for Draft.
func (t Task) drafting(ctx context.Context, n int) func(Progress) {
	reports := 0
	return func(p Progress) {
		if t.Progress != nil {
			t.Progress(p)
		}
		reports++
		if reports&(reports-1) != 0 {
			return
		}
		a := &Answer{Clusters: search.RoundAtHalf(p.Y.inner(), n), Iterations: p.Iterations, Fraction: p.Fraction}
		t.round(ctx, a, &Result{Y: p.Y, Clusters: a.Clusters})
		if ctx.Err() == nil {
			t.Draft(a)
		}
	}
}

func runRefined(ctx context.Context, w Weights, t Task) (*Answer, error) {
	a, err := t.prove(ctx, w, PSD)
	if err != nil {
		return nil, err
	}
	a.Clusters = a.Proof.Refined
	if t.Explain {
		a.Embedding = directions(ctx, a.Proof, t.Clusters)
	}
	return a, nil
}

// prove returns an answer that lacks only its clusters.
func (t Task) prove(ctx context.Context, w Weights, program Program) (a *Answer, err error) {
	p, dense := w.(Problem)
	if !dense {
		return nil, fmt.Errorf("%s needs dense weights, in a Problem", t.Method)
	}
	r := t.Solved
	if r == nil || program != PSD {
		r, err = Solve(ctx, p, Options{Program: program, Tol: t.Tol, Clusters: t.Clusters, Threads: t.Threads, Progress: t.Progress})
	}
	if err != nil {
		return nil, err
	}
	return &Answer{Proof: r, Iterations: r.Iterations, Converged: r.Status == Optimal}, nil
}

// directions returns the rows of Y scaled to unit length, along its strongest axes.
func directions(ctx context.Context, r *Result, clusters int) *Table {
	width := max(2*clusters, 16)
	points := r.Y.inner().Embedding()
	if points == nil { // Y is a cluster matrix, whose rows are its clusters' indicators
		groups := search.Members(r.Clusters)
		slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
		points = linalg.NewPoints(len(r.Clusters), min(width, len(groups)))
		for c, nodes := range groups[:min(width, len(groups))] {
			for _, i := range nodes {
				points.Row(i)[c] = 1
			}
		}
	}
	values, width := points.Directions(ctx, width)
	return &Table{width, values}
}

package fit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/planted-explorer/planted/sample/memory"
	"github.com/planted-explorer/planted/solver"
)

// denseMethod is the most nodes for which spectral, bethe and bp read every pair's own weight.
const denseMethod = 3000

// runMethod puts the weights through Options.Method, and tells it the number of clusters.
func (f *fitter) runMethod(ctx context.Context) error {
	o, found := f.Options, f.ofLinked(f.Clusters)
	task := solver.Task{
		Method: o.Method, Clusters: cmp.Or(f.told(), int(slices.Max(found))+1), Evidence: f.draws(),
		Tol: o.Tol, Threads: o.Threads, Progress: f.solving(searchShare),
	}
	dense := o.solvesProgram() || len(f.Nodes) <= denseMethod
	shape := solver.Shape{Nodes: len(f.Nodes), Clusters: task.Clusters, Sparse: !dense, Listed: float64(len(f.ladder.Other) / 2)}
	shape.Rows, _ = slices.BinarySearch(f.Nodes, f.graph.Rows)
	_, bytes := solver.Cost(o.Method, shape)
	var weights solver.Weights
	err := memory.Check(bytes)
	switch {
	case err != nil:
		return fmt.Errorf("--method %s with %d clusters: %w", o.Method, task.Clusters, err)
	case dense:
		err = f.fill(bytes)
		weights = f.Problem
	default:
		weights = f.evenBackground()
	}
	if err != nil {
		return err
	}
	run := solver.Run
	if o.Method == string(solver.Penalised) {
		run = f.runPenalised
	}
	answer, err := run(ctx, weights, task)
	if err != nil {
		return err
	}
	f.takeAnswer(answer, dense)
	return nil
}

// runPenalised rounds the paper's program for bi-clusters. Its bound is on another objective, and is not kept.
func (f *fitter) runPenalised(ctx context.Context, _ solver.Weights, t solver.Task) (*solver.Answer, error) {
	n := f.Problem.N
	rows, _ := slices.BinarySearch(f.Nodes, f.graph.Rows)
	w := solver.Rectangle{Rows: rows, Columns: n - rows}
	for i := range rows {
		w.W = append(w.W, f.Problem.W[i*n+rows:(i+1)*n]...)
	}
	o := solver.Options{Clusters: min(t.Clusters, w.Rows, w.Columns), Tol: t.Tol, Threads: t.Threads, Progress: t.Progress}
	r, err := solver.SolveRectangle(ctx, w, o)
	if err != nil {
		return nil, err
	}
	return &solver.Answer{Clusters: r.Refined}, nil
}

func (f *fitter) takeAnswer(a *solver.Answer, ofAllNodes bool) {
	found := make([]int32, len(f.linked))
	if ofAllNodes {
		found = f.ofLinked(a.Clusters)
	} else {
		for k, c := range a.Clusters {
			found[k] = int32(c)
		}
	}
	f.setClusters(found)
	f.Answered = true
	f.boundLoosely()
	switch {
	case a.Proof != nil && f.Options.Method == string(solver.KnownR):
		f.Solution, f.Proof = a.Proof, AtMostR
	case a.Proof != nil:
		f.Solution, f.Proof = a.Proof, AnyClusters
	}
}

// evenBackground returns the linked nodes' weights, with every unlisted pair given the mean of them all.
func (f *fitter) evenBackground() *solver.Sparse {
	l, scale := f.ladder, f.perUnit()
	repulsion, even := l.repulsion(f.Resolution), l.Sparse
	even.Background = -scale * repulsion * l.whole.pairMass / (float64(l.N) * float64(l.N-1) / 2)
	even.Weight = make([]float32, len(l.Weight))
	for i := range l.N {
		for e := l.Start[i]; e < l.Start[i+1]; e++ {
			even.Weight[e] = float32(scale * (l.listed(e, f.Resolution) - repulsion*(l.mass[i]*l.mass[l.Other[e]])))
		}
	}
	return &even
}

// perUnit returns what one unit of the ladder's weights weighs.
func (r *Result) perUnit() float64 {
	if r.Options.Kind == Degree {
		return r.ladder.unit * r.scorer.coefficients[0]
	}
	return r.ladder.unit
}

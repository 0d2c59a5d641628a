// Package trial draws the graph of a setting, solves it, and judges the answer
// against the truth. The solver is given the weights alone.
package trial

import (
	"context"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/score"
	"github.com/planted-explorer/planted/solver"
)

// Trial is a graph and its weights, ready to solve.
type Trial struct {
	Graph   *sample.Graph
	Problem solver.Problem
}

// Options are passed on to the solver. None changes a verdict.
type Options struct {
	Threads  int
	Progress func(solver.Progress)
}

// Result is a solved trial.
type Result struct {
	*Trial
	Solution *solver.Result

	// Recovered says that Y rounded at ½ is the true cluster matrix, with no node
	// tied. It is the paper's measure.
	Recovered bool
	// RefinedRecovered says the same of the refined clustering, a heuristic that
	// is told the number of clusters.
	RefinedRecovered bool
	// Reason says why the program did not recover, and is empty if it did.
	Reason Reason
	// Undecided lists nodes that between them touch every pair that Y rounds
	// wrongly, and the tied nodes, in rising order.
	Undecided []int
	// Misplaced and ARI compare the refined clustering with the truth.
	Misplaced []int
	ARI       float64

	flaw flaw
}

// Prepare draws the graph of a setting and weighs its pairs.
func Prepare(ctx context.Context, s model.Setting) (*Trial, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	g := sample.Draw(s)
	w, err := g.Weights(ctx)
	if err != nil {
		return nil, err
	}
	return &Trial{g, solver.Problem{N: g.Nodes(), W: w, Hard: g.Hard()}}, nil
}

// Run prepares and solves a trial.
func Run(ctx context.Context, s model.Setting, o Options) (*Result, error) {
	t, err := Prepare(ctx, s)
	if err != nil {
		return nil, err
	}
	return t.Solve(ctx, o)
}

// Solve solves the setting's program and gives the verdict.
func (t *Trial) Solve(ctx context.Context, o Options) (*Result, error) {
	s, truth := t.Graph.Setting(), t.Graph.Truth()
	solution, err := solver.Solve(ctx, t.Problem, solver.Options{
		Program: solver.Program(s.Program), Clusters: s.R(), Threads: o.Threads, Progress: o.Progress,
	})
	if err != nil {
		return nil, err
	}
	r := &Result{
		Trial: t, Solution: solution,
		Misplaced: score.Misplaced(solution.Refined, truth), ARI: score.ARI(solution.Refined, truth),
	}
	rivals := t.weighRivals(truth)
	exact := solution.Rounded != nil && score.Same(solution.Rounded, truth)
	r.Recovered = exact && len(rivals.tied) == 0
	r.RefinedRecovered = len(r.Misplaced) == 0 && !rivals.tiedMove
	if !r.Recovered {
		r.Undecided = undecided(solution.Y, truth, rivals.tied)
		r.flaw = r.blame(truth, rivals)
		r.Reason = r.flaw.reason()
	}
	return r, nil
}

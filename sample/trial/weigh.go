package trial

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/solver"
)

// shared is what the methods have in common on one graph.
type shared struct {
	mutex  sync.Mutex
	dense  solver.Problem
	sparse *solver.Sparse
	solved atomic.Pointer[solver.Result] // by psd
}

// isSparse says whether the setting's method reads sparse weights. Up to model.MaxNodes it
// does so only where that is cheaper, and the background too faint for pooling or a mean field to matter.
func isSparse(s model.Setting) bool {
	const faint = 0.03
	if !s.Method().Sparse || s.N() > model.MaxNodes {
		return s.Method().Sparse
	}
	b := s.Background()
	if b.Weight == 0 && !b.Pooled {
		return b.Sparse
	}
	return b.Sparse && max(b.Inside, b.Across, math.Abs(b.Weight)*float64(s.Snapshots)) <= faint
}

// weigh returns the trial of g, in the form of weights that its method reads.
func (c *shared) weigh(ctx context.Context, g *sample.Graph) (t *Trial, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if isSparse(g.Setting()) {
		if c.sparse == nil {
			c.sparse, err = sparseWeights(ctx, g)
		}
		return orError(&Trial{Graph: g, Weights: c.sparse, shared: c}, err)
	}
	if c.dense.W == nil {
		c.dense = solver.Problem{N: g.Nodes(), Hard: g.Hard()}
		c.dense.W, err = g.Weights(ctx)
	}
	return orError(&Trial{Graph: g, Problem: c.dense, Weights: c.dense, shared: c}, err)
}

func orError(t *Trial, err error) (*Trial, error) {
	if err != nil {
		return nil, err
	}
	return t, nil
}

func sparseWeights(ctx context.Context, g *sample.Graph) (*solver.Sparse, error) {
	listed, err := g.Listed(ctx)
	if err != nil {
		return nil, err
	}
	weights, err := g.ListedWeights(ctx, listed)
	if err != nil {
		return nil, err
	}
	w := &solver.Sparse{N: g.Nodes(), Start: listed.Start, Other: listed.Other, Weight: weights, Hard: g.Hard()}
	w.Background = g.Setting().Background().Weight
	if math.IsInf(w.Background, 0) {
		w.Background = math.Copysign(w.Hard, w.Background)
	}
	return w, nil
}

// Cost guesses the time and the memory that one graph of a valid setting takes, drawing included.
func Cost(s model.Setting) (duration time.Duration, bytes int64) {
	n, snapshots := float64(s.AllNodes()), float64(s.Snapshots)
	shape := solver.Shape{Nodes: s.AllNodes(), Rows: s.N(), Clusters: s.R(), Sparse: isSparse(s)}
	nanoseconds, held := 5*n*n*snapshots, 0.0
	weights := 8 * n * n
	if shape.Sparse {
		shape.Listed = s.Background().Listed
		nanoseconds /= 3
		if s.N() > model.MaxNodes {
			nanoseconds = 60 * (n + shape.Listed*snapshots)
		}
		weights, held = 16*shape.Listed, 8*shape.Listed+48*n
	}
	duration, bytes = solver.Cost(string(solverName(s.Method())), shape)
	if s.Method().Told == model.ToldOthers {
		duration, bytes = time.Duration(weights+2*n*float64(s.R())), int64(weights)
		if !s.HasTrueWeights() {
			bytes *= 2
		}
	}
	return duration + time.Duration(nanoseconds), bytes + int64(held)
}

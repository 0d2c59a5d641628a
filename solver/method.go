package solver

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/planted-explorer/planted/solver/internal/parallel"
)

// Task is a method, and what it is told beside the weights.
type Task struct {
	// Method is psd, nuclear, known-r, penalised, refined, spectral, bethe or bp.
	Method string
	// Clusters is r. psd and nuclear use it only to round an optimum that is no clustering.
	Clusters int
	// Sizes are the clusters' sizes, for bp. Nil takes them to be equal.
	Sizes []int
	// Evidence times a weight is its log-likelihood ratio, for bethe and bp. 0 means 1.
	Evidence float64
	// Rows, if not 0, makes the first so many nodes a rectangle's rows and the others its columns,
	// for penalised, spectral and bp. Pairs on one side must weigh 0.
	Rows int
	// RowSizes, if not nil, says for bp how many of each cluster's Sizes are rows.
	RowSizes []int
	Eta      float64 // as in Options
	// Start, if not nil, is a clustering for bp to start from.
	Start []int
	// Solved, if not nil, is psd's result for the same weights and r, which saves psd and refined a solve.
	Solved *Result

	Tol      float64 // as in Options
	Threads  int
	Progress func(Progress) // Y is nil unless the method solves a program
	// Explain asks for an Answer's Spectrum, and for a program's Embedding.
	Explain bool
	// Watch gets bp's answer so far, to keep: after each sweep, but on a large graph at most ten times a second.
	Watch func(*Answer)
	// Draft gets a program's unfinished Y, rounded as its answer will be: once it has run a moment, and then ever more rarely.
	Draft func(*Answer)
}

// Answer is what a method found. Only Clusters is always set.
type Answer struct {
	Clusters   []int   // numbered from 0; there may be fewer than r, and from a program more
	Proof      *Result // the program's solution and bound
	Embedding  *Table  // the point of each node on which k-means ran
	Beliefs    *Table  // each node's chance of being in each cluster
	Spectrum   *Spectrum
	Iterations int
	Converged  bool
	Fraction   float64 // a guess at the share of the work done
	Seconds    float64
}

// Table holds a row of numbers for each node.
type Table struct {
	Width  int
	Values []float32
}

// Row returns node i's numbers.
func (t *Table) Row(i int) []float32 { return t.Values[i*t.Width : (i+1)*t.Width] }

// Spectrum describes the eigenvalues of the matrix that a spectral method reads.
type Spectrum struct {
	Leading   []float64 // those whose vectors were used, the farthest out first
	Bulk      []float64 // all the others, rising
	Edge      float64   // where the bulk of a large random matrix would end
	Lowest    bool      // the informative eigenvalues lie below Edge, not above it
	Estimated bool      // Bulk holds evenly spaced quantiles, not the eigenvalues themselves
}

// method is one way from weights to clusters. Its file registers it.
type method struct {
	run  func(ctx context.Context, w Weights, t Task) (*Answer, error)
	cost func(Shape) (nanoseconds, bytes float64)
}

var methods = map[string]method{}

// Run puts weights through a method. It fails only on malformed weights or a malformed task, or when ctx ends.
func Run(ctx context.Context, w Weights, t Task) (*Answer, error) {
	start := time.Now()
	m, known := methods[t.Method]
	if !known {
		return nil, fmt.Errorf("unknown method %q: choose from %s", t.Method, strings.Join(slices.Sorted(maps.Keys(methods)), ", "))
	}
	t.Evidence = cmp.Or(t.Evidence, 1)
	if err := t.validate(w.Nodes()); err != nil {
		return nil, err
	}
	a, err := m.run(ctx, w, t)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	a.Fraction, a.Seconds = 1, time.Since(start).Seconds()
	if t.Solved != nil && a.Proof == t.Solved {
		a.Seconds += t.Solved.Seconds
	}
	return a, nil
}

func (t Task) validate(n int) error {
	total := 0
	for _, size := range t.Sizes {
		total += size
	}
	isCluster := func(c int) bool { return c >= 0 && c < t.Clusters }
	switch {
	case t.Clusters < 1 || t.Clusters > n:
		return fmt.Errorf("%d clusters: must be from 1 to the number of nodes, %d", t.Clusters, n)
	case t.Sizes != nil && (len(t.Sizes) != t.Clusters || total != n || slices.Min(t.Sizes) < 1):
		return fmt.Errorf("the sizes must be %d positive numbers that add up to %d", t.Clusters, n)
	case t.RowSizes != nil && !t.rowSizesFit():
		return fmt.Errorf("the row sizes must add up to %d, and each lie between 0 and its cluster's size", t.Rows)
	case t.Start != nil && (len(t.Start) != n || !isCluster(slices.Min(t.Start)) || !isCluster(slices.Max(t.Start))):
		return fmt.Errorf("the start must give each of %d nodes a cluster from 0 to %d", n, t.Clusters-1)
	case !(t.Evidence > 0 && t.Evidence < math.MaxFloat64):
		return fmt.Errorf("evidence %v for a unit of weight: must be above 0", t.Evidence)
	case t.Threads < 0:
		return fmt.Errorf("%d threads: must be at least 1", t.Threads)
	}
	return nil
}

// crew returns the threads for a method that reads w, once w is known to be well formed.
func (t Task) crew(w Weights) (*parallel.Crew, error) {
	crew := parallel.NewCrew(t.Threads)
	if w.Nodes() <= 500 { // a second thread gains nothing
		crew = parallel.NewCrew(1)
	}
	return crew, w.source().Check(crew)
}

// pace returns a function that says whether a report is due, ten times a second.
func pace() func() bool {
	last := time.Now()
	return func() bool {
		if time.Since(last) < 100*time.Millisecond {
			return false
		}
		last = time.Now()
		return true
	}
}

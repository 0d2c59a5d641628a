// Package belief is belief propagation for the block model (Decelle, Krzakala, Moore
// and Zdeborová 2011). Two nodes with log-likelihood ratio w weigh eʷ if they share a
// cluster, and 1 if not. Nodes are updated one after another: all at once, they swing.
package belief

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/solver/internal/linalg"
	"github.com/planted-explorer/planted/solver/internal/parallel"
	"github.com/planted-explorer/planted/solver/internal/search"
)

// MaxEvidence caps a pair's log-likelihood ratio, so that hard evidence leaves no
// factor of 0 to divide by. It stands for odds of 22,000 to 1.
const MaxEvidence = 10

const (
	maxSweeps   = 200
	totalSweeps = 400 // over all starts
	watched     = 160 // the last sweeps of a start that never rests
	averaged    = 4   // and how many of them are taken together
	maxStarts   = 12
	atRest      = 5e-3 // a sweep's change to a node's beliefs, on average
	startNoise  = 0.2  // how far a first belief may lie from the prior, as a share of it
	faintNoise  = 2e-4
	// From so many clusters on, beliefs that grow from noise can fall into disorder before the signal shows.
	abruptClusters = 5
)

// Options say what the method is told, and who watches.
type Options struct {
	Sizes    []int
	RowSizes []int // if not nil, how many of each cluster are the rows of a rectangle, which come first
	Start    []int // if not nil, the clustering to start from, in place of noise
	Crew     *parallel.Crew
	// Sweep is called after every sweep. beliefs makes a copy, until Sweep returns.
	Sweep func(sweeps int, beliefs func() []float32)
}

// Result holds a row of beliefs for each node, one for each cluster.
type Result struct {
	Beliefs   []float32
	Sweeps    int
	Converged bool
}

// engine is one way to hold and update the messages.
type engine interface {
	// start forgets all messages, and takes these beliefs.
	start(beliefs []float32)
	// sweep updates every node once, and returns the sum of the changes in their beliefs.
	sweep(ctx context.Context) float64
	beliefs() []float32
}

// Propagate takes over evidence, the matrix of log-likelihood ratios, each within
// ±MaxEvidence. It returns early, with anything, once ctx has ended.
//
// With strong evidence a start can freeze with two clusters under one name, and none
// under another. The known sizes give that away, and those names start afresh.
// The start whose clustering is likeliest is kept.
func Propagate(ctx context.Context, evidence *linalg.Matrix, o Options) Result {
	n, r := evidence.N, len(o.Sizes)
	shares := make([]float64, r)
	for k, size := range o.Sizes {
		shares[k] = float64(size) / float64(n)
	}
	sides := newSides(o.Sizes, o.RowSizes)
	if sides.rows > 0 && evidence.IsDense() {
		sides.centre(evidence)
	}
	if evidence.IsDense() && n*n*r <= maxMessages {
		evidence = evidence.Sparsified()
	}
	bias := attraction(evidence, shares)
	if sides.rows == 0 && bias*float64(n)*floats.Max(shares) > 1 {
		evidence.Shift(o.Crew, float32(-bias))
	}
	exponentiate(evidence, o.Crew)
	var e engine
	if evidence.IsDense() {
		e = newNodes(evidence, sides)
	} else {
		e = newEdges(evidence, sides, o.Crew)
	}
	rng := rand.New(rand.NewPCG(8, 8))
	beliefs := make([]float32, n*r)
	for i := range n {
		beliefs[i*r] = 1
	}
	if o.Start == nil {
		sides.scatter(beliefs, search.Singletons(r), startNoise, rng)
	}
	for i, c := range o.Start {
		beliefs[i*r] = 0
		beliefs[i*r+c] = 1
	}

	likelihood := func(beliefs []float32) float64 { return logPosterior(evidence, shares, Likeliest(beliefs, r)) }
	var best Result
	sweeps, bestScore, noise := 0, math.Inf(-1), float32(startNoise)
	for start := range maxStarts {
		e.start(beliefs)
		var converged bool
		beliefs, converged = settle(ctx, e, n, &sweeps, o, noise, likelihood)
		wrong := matchSizes(beliefs, o.Sizes)
		noise = startNoise
		if start == 0 && !converged && r >= abruptClusters { // from a fainter start the signal has time to overtake the noise
			wrong, noise = search.Singletons(r), faintNoise
		}
		last := len(wrong) == 0 || o.Start != nil || sweeps >= totalSweeps || ctx.Err() != nil
		found, score := Result{Beliefs: beliefs, Converged: converged}, 0.0
		if start > 0 || !last {
			score = likelihood(beliefs)
		}
		if score > bestScore || start == 0 {
			best, bestScore = found, score
		}
		if last {
			break
		}
		beliefs = slices.Clone(beliefs)
		sides.scatter(beliefs, wrong, noise, rng)
	}
	best.Sweeps = sweeps
	return best
}

// scatter shares each node's belief in some clusters out among them again, nearly as the prior would.
func scatter(beliefs []float32, shares []float64, clusters []int, noise float32, rng *rand.Rand) {
	for row := range slices.Chunk(beliefs, len(shares)) {
		var held, drawn float32
		for _, k := range clusters {
			held += row[k]
			row[k] = float32(shares[k]) * (1 + noise*(2*rng.Float32()-1))
			drawn += row[k]
		}
		for _, k := range clusters {
			row[k] *= held / drawn
		}
	}
}

// matchSizes compares the clusters' expected sizes with the known ones. If any is far
// off it renames the clusters in order of size, and returns those that are then to start afresh.
func matchSizes(beliefs []float32, sizes []int) (wrong []int) {
	r := len(sizes)
	found := make([]float64, r)
	for row := range slices.Chunk(beliefs, r) {
		for k, b := range row {
			found[k] += float64(b)
		}
	}
	isOff := func(size float64, k int) bool { return size < 0.65*float64(sizes[k]) || size > 1.35*float64(sizes[k]) }
	byFound, byKnown := search.Singletons(r), search.Singletons(r)
	anyOff := slices.ContainsFunc(byFound, func(k int) bool { return isOff(found[k], k) })
	slices.SortStableFunc(byFound, func(a, b int) int { return cmp.Compare(found[a], found[b]) })
	slices.SortStableFunc(byKnown, func(a, b int) int { return sizes[a] - sizes[b] })
	for rank, k := range byKnown {
		if isOff(found[byFound[rank]], k) {
			wrong = append(wrong, k)
		}
	}
	if !anyOff {
		return nil
	}
	old := make([]float32, r)
	for row := range slices.Chunk(beliefs, r) {
		copy(old, row)
		for rank, k := range byKnown {
			row[k] = old[byFound[rank]]
		}
	}
	if len(wrong) < 2 { // one cluster alone has nowhere to go
		wrong = byKnown
	}
	return wrong
}

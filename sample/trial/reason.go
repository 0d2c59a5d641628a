package trial

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/sample/score"
	"github.com/planted-explorer/planted/solver"
)

// Reason says why the program did not recover the truth.
type Reason string

// The reasons. The first that is true is given.
const (
	Unfinished Reason = "unfinished" // the solver hit a limit
	Data       Reason = "data"       // another clustering into r clusters weighs at least as much as the truth
	Count      Reason = "count"      // one into a different number of clusters does
	Relaxation Reason = "relaxation" // none was found, and the optimum is fractional
)

// flaw is a Reason in more detail.
type flaw int

const (
	noFlaw flaw = iota
	outOfSteps
	noWeights
	heavierClustering
	strayNode
	loneNode
	mergedClusters
	otherCount
	fractional
)

func (f flaw) reason() Reason {
	switch f {
	case outOfSteps:
		return Unfinished
	case noWeights, heavierClustering, strayNode:
		return Data
	case loneNode, mergedClusters, otherCount:
		return Count
	}
	return Relaxation
}

// rivals says which small changes to the truth lose no weight.
type rivals struct {
	move, split, merge bool
	tied               []int // nodes whose best change neither gains nor loses
	tiedMove           bool  // for one of them, that holds of a move to another cluster
	noise              float64
}

func (t *Trial) weighRivals(truth []int) rivals {
	sizes := t.Graph.Setting().Partition()
	own, rival := t.Problem.Margins(truth)
	r := rivals{noise: 1e-9 * floats.Norm(own, math.Inf(1))}
	for i, c := range truth {
		stay := own[i] - r.noise
		alone := sizes[c] == 1
		tiedMove := math.Abs(own[i]-rival[i]) <= r.noise
		if tiedMove || !alone && math.Abs(own[i]-max(rival[i], 0)) <= r.noise {
			r.tied = append(r.tied, i)
		}
		if !alone { // for a cluster of one, a move is a merger
			r.tiedMove = r.tiedMove || tiedMove
			r.move = r.move || rival[i] >= stay
			r.split = r.split || stay <= 0
		}
	}
	n, between := len(truth), make([]float64, len(sizes))
	for c := range sizes {
		clear(between)
		for i := range n {
			if truth[i] == c {
				for j, w := range t.Problem.W[i*n : (i+1)*n] {
					between[truth[j]] += w
				}
			}
		}
		between[c] = math.Inf(-1)
		r.merge = r.merge || floats.Max(between) >= -r.noise
	}
	return r
}

func (r *Result) blame(truth []int, small rivals) flaw {
	s := r.Solution
	outweighs := func(clusters []int) bool {
		return clusters != nil && !score.Same(clusters, truth) && r.Problem.Weight(clusters) >= r.Problem.Weight(truth)-small.noise
	}
	switch {
	case s.Status == solver.Limit:
		return outOfSteps
	case !slices.ContainsFunc(r.Problem.W, func(w float64) bool { return w != 0 }):
		return noWeights
	case outweighs(s.Refined):
		return heavierClustering
	case small.move:
		return strayNode
	case small.merge:
		return mergedClusters
	case small.split:
		return loneNode
	case outweighs(s.Rounded):
		return otherCount
	}
	return fractional
}

// undecided returns the tied nodes, and then greedily the node with the most
// wrongly rounded pairs until none is left.
func undecided(y solver.Solution, truth, tied []int) []int {
	wrong := func(i, j int) bool { return i != j && y.At(i, j) > 0.5 != (truth[i] == truth[j]) }
	faults := make([]int, len(truth))
	for i := range truth {
		for j := range i {
			if wrong(i, j) {
				faults[i]++
				faults[j]++
			}
		}
	}
	var nodes []int
	take := func(i int) {
		nodes, faults[i] = append(nodes, i), 0
		for j := range faults {
			if faults[j] > 0 && wrong(i, j) {
				faults[j]--
			}
		}
	}
	for _, i := range tied {
		take(i)
	}
	for most := slices.Max(faults); most > 0; most = slices.Max(faults) {
		take(slices.Index(faults, most))
	}
	slices.Sort(nodes)
	return nodes
}

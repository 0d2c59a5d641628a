package trial

import (
	"context"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model"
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
	Penalty    Reason = "penalty"    // η takes more from a true bi-cluster, row or column than it weighs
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
	overcharged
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
	case overcharged:
		return Penalty
	}
	return Relaxation
}

// rivals says which small changes to the truth lose no weight.
type rivals struct {
	move, split, merge bool
	tied               []int // nodes whose best change neither gains nor loses
	tiedMove           bool  // for one of them, that holds of a move to another cluster
	leaving            int   // nodes that gain by a move, or by being alone
	noise              float64
}

func (r *Result) weighRivals(ctx context.Context, truth []int) rivals {
	sizes := r.Graph.Setting().AllSizes()
	own, rival := make([]pull, len(truth)), make([]pull, len(truth))
	pulls, between := make([]pull, len(sizes)), make([]pull, len(sizes))
	strongest := func(all []pull, but int) pull {
		all[but] = pull{hard: math.MinInt}
		return slices.MaxFunc(all, func(a, b pull) int { return a.compare(b, 0) })
	}
	var small rivals
	var mergers []pull
	for c := 0; c < len(sizes) && ctx.Err() == nil; c++ {
		clear(between)
		for i := range truth {
			if truth[i] != c {
				continue
			}
			pullsOn(pulls, r.Problem, i, truth, sizes)
			for other, p := range pulls {
				between[other] = pull{between[other].hard + p.hard, between[other].soft + p.soft}
			}
			own[i] = pulls[c]
			rival[i] = strongest(pulls, c)
			small.noise = max(small.noise, 1e-9*math.Abs(own[i].soft))
		}
		mergers = append(mergers, strongest(between, c))
	}
	small.merge = slices.ContainsFunc(mergers, func(p pull) bool { return p.compare(pull{}, small.noise) >= 0 })
	for i, c := range truth {
		stay, apart := own[i].compare(rival[i], small.noise), own[i].compare(pull{}, small.noise)
		alone := sizes[c] == 1
		if alone || r.Method.Name == model.KnownR { // it has no cluster of its own to go to
			apart = 1
		}
		if stay == 0 || apart == 0 && stay > 0 {
			small.tied = append(small.tied, i)
		}
		if !alone { // for a cluster of one, a move is a merger
			small.tiedMove = small.tiedMove || stay == 0
			small.move = small.move || stay <= 0
			small.split = small.split || apart <= 0
			if stay < 0 || apart < 0 {
				small.leaving++
			}
		}
	}
	return small
}

func (r *Result) blame(truth []int, small rivals) flaw {
	s := r.Solution
	outweighs := func(clusters []int) bool {
		return clusters != nil && !score.Same(clusters, truth) && weightOf(r.Problem, clusters).compare(weightOf(r.Problem, truth), small.noise) >= 0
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
func (r *Result) undecided(ctx context.Context, truth, tied []int) []int {
	wrong := func(i, j int) bool {
		return r.Graph.IsPair(i, j) && r.Solution.Y.At(i, j) > 0.5 != (truth[i] == truth[j])
	}
	faults := make([]int, len(truth))
	for i := 0; i < len(truth) && ctx.Err() == nil; i++ {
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
	for most := slices.Max(faults); most > 0 && ctx.Err() == nil; most = slices.Max(faults) {
		take(slices.Index(faults, most))
	}
	slices.Sort(nodes)
	return nodes
}

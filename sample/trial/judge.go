package trial

import (
	"context"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/score"
)

// measure compares the answer with the truth.
func (r *Result) measure(truth []int) {
	found := r.Answer.Clusters
	n := float64(len(truth))
	r.Wrong = score.Misplaced(found, truth)
	r.Accuracy = (n - float64(len(r.Wrong))) / n
	r.Chance = r.Graph.Setting().Guessing()
	r.Overlap = (r.Accuracy - r.Chance) / (1 - r.Chance)
	r.PairError = 1 - score.PairAccuracy(found, truth)
	if r.Graph.Rows() > 0 {
		r.PairError = crossPairError(found, truth, r.Graph.Rows())
	}
}

// judge gives the verdict. It returns early, with anything, once ctx has ended.
func (r *Result) judge(ctx context.Context) {
	truth, found := r.Graph.Truth(), r.Answer.Clusters
	r.measure(truth)
	r.Solution = r.Answer.Proof
	if r.Solution == nil {
		r.Recovered, r.Misplaced, r.ARI = len(r.Wrong) == 0, r.Wrong, score.ARI(found, truth)
		return
	}
	r.Misplaced, r.ARI = score.Misplaced(r.Solution.Refined, truth), score.ARI(r.Solution.Refined, truth)
	rivals := r.weighRivals(ctx, truth)
	r.RefinedRecovered = len(r.Misplaced) == 0 && !rivals.tiedMove
	if r.Method.Kind != model.Convex {
		r.Recovered = r.RefinedRecovered
		return
	}
	r.Recovered = r.Solution.Rounded != nil && score.Same(r.Solution.Rounded, truth) && len(rivals.tied) == 0
	if r.Recovered {
		r.Tight = r.isTight(truth, rivals)
	} else if ctx.Err() == nil {
		r.Undecided = r.undecided(ctx, truth, rivals.tied)
		r.flaw = r.blame(truth, rivals)
		if r.Method.Name == model.Penalised {
			r.blamePenalty(truth)
		}
		r.Reason = r.flaw.reason()
	}
}

// isTight says whether a Y that rounds to the truth was the truth already. A certificate
// settles it. Failing that, no small change may outweigh the truth, and no entry may be
// farther from it than the solver's own inexactness.
func (r *Result) isTight(truth []int, small rivals) bool {
	const inexactness = 0.05
	if r.Solution.Certified && r.Method.Name != model.Nuclear { // a certificate speaks of the semidefinite program
		return true
	}
	if small.move || small.split || small.merge {
		return false
	}
	for i, c := range truth {
		for j, other := range truth[:i] {
			y := r.Solution.Y.At(i, j)
			if r.Graph.IsPair(i, j) && (c == other && y < 1-inexactness || c != other && y > inexactness) {
				return false
			}
		}
	}
	return true
}

package trial

import (
	"fmt"

	"github.com/planted-explorer/planted/model"
)

// Verdict says in plain words how the trial came out: Headline, then Cause.
func (r *Result) Verdict() string {
	if r.Recovered {
		return r.Headline() + "."
	}
	return r.Headline() + ". " + r.Cause() + "."
}

// Headline tells the three outcomes apart: exact, right only after refinement, and wrong.
func (r *Result) Headline() string {
	switch {
	case r.Recovered && r.Solution.Certified:
		return "Recovered exactly, and proved the best clustering"
	case r.Recovered:
		return "Recovered exactly"
	case r.RefinedRecovered:
		return "Right only after refinement: the program left " + nodes(len(r.Undecided)) + " undecided"
	case len(r.Misplaced) == 0:
		return "Not recovered: " + nodes(len(r.Undecided)) + " undecided, and placed right only by luck"
	}
	return fmt.Sprintf("Wrong: %d of %s misplaced, even after refinement", len(r.Misplaced), nodes(r.Graph.Nodes()))
}

// Cause is Reason as a sentence with no full stop, or empty if the program recovered.
func (r *Result) Cause() string {
	s := r.Graph.Setting()
	cause := map[flaw]string{
		outOfSteps:        "The solver reached its limit of steps",
		noWeights:         "Every weight is 0, so all clusterings tie",
		heavierClustering: fmt.Sprintf("Another split into %d clusters weighs at least as much as the truth", s.R()),
		strayNode:         "A node weighs at least as much in another cluster",
		loneNode:          "A node weighs at least as much alone as in its cluster",
		mergedClusters:    "Two clusters weigh at least as much merged",
		otherCount:        "A different number of clusters weighs at least as much",
		fractional:        "No heavier clustering was found, but the relaxed optimum is fractional",
	}[r.flaw]
	if s.Weights != model.MLE && r.flaw != noFlaw && r.flaw != outOfSteps {
		cause += fmt.Sprintf("; the %s weights may be to blame", s.Weights)
	}
	return cause
}

func nodes(count int) string {
	if count == 1 {
		return "1 node"
	}
	return fmt.Sprintf("%d nodes", count)
}

package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/sample/score"
	"github.com/planted-explorer/planted/solver"
	"github.com/planted-explorer/planted/tui/draw"
)

// Solve is how a solve ended.
type Solve struct {
	Status     solver.Status `json:"status"`
	Certified  bool          `json:"certified"`
	Objective  Number        `json:"objective"`
	UpperBound Number        `json:"upper_bound"`
	Violation  Number        `json:"violation"`
	Iterations int           `json:"iterations"`
	Seconds    Number        `json:"seconds"`
}

// NewSolve describes r.
func NewSolve(r *solver.Result) Solve {
	return Solve{r.Status, r.Certified, Number(r.Objective), Number(r.UpperBound), Number(r.Violation), r.Iterations, Number(r.Seconds)}
}

// Solved is the result of "planted solve".
type Solved struct {
	Format   int   `json:"format"`
	Solve    Solve `json:"solve"`
	Clusters []int `json:"clusters"`
}

// NewSolved describes r, with as many clusters as were asked for, if any were.
func NewSolved(r *solver.Result) Solved {
	out := Solved{Format, NewSolve(r), r.Clusters}
	if r.Refined != nil && slices.Max(r.Refined) != slices.Max(r.Clusters) {
		out.Clusters = r.Refined
	}
	out.Solve.Certified = r.Certified && score.Same(out.Clusters, r.Clusters)
	return out
}

// Solve adds a line of the solver's figures.
func (p *Page) Solve(s Solve) {
	status := draw.Muted.Text("Solved")
	if s.Status == solver.Limit {
		status = draw.Warn.Text("Stopped at the limit")
	}
	took := fmt.Sprintf("%.2f s", s.Seconds)
	if s.Seconds < 1 {
		took = fmt.Sprintf("%.3g ms", 1000*s.Seconds)
	}
	if math.IsNaN(float64(s.Objective)) { // the method solves no program
		p.Paragraph(status, draw.Muted.Textf(" in %s and %s.", took, words.Count(s.Iterations, "step")))
		return
	}
	p.Paragraph(status, draw.Muted.Textf(" in %s and %d steps: objective %.7g, upper bound %.7g, violation %.2g.",
		took, s.Iterations, s.Objective, s.UpperBound, s.Violation))
}

// Solved adds the clusters of a bare solve.
func (p *Page) Solved(s Solved) {
	groups := make([][]string, slices.Max(s.Clusters)+1)
	for i, c := range s.Clusters {
		groups[c] = append(groups[c], fmt.Sprint(i))
	}
	proof := draw.Warn.Text(", not proved the best clustering.")
	if s.Solve.Certified {
		proof = draw.Good.Text(", proved the best clustering.")
	}
	p.Paragraph(draw.Bold.Textf("%s in %s", words.Count(len(s.Clusters), "node"), words.Count(len(groups), "cluster")), proof)
	p.Solve(s.Solve)
	for c, nodes := range groups {
		p.Heading(fmt.Sprintf("Cluster %d", c), words.Count(len(nodes), "node")+", by row from 0")
		p.Indented(2, draw.Plain.Text(strings.Join(nodes, " ")))
	}
}

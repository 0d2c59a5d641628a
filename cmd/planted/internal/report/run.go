package report

import (
	"context"
	"strings"

	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/trialview"
)

// Run is the result of "planted run".
type Run struct {
	Check
	Solve            Solve   `json:"solve"`
	Clusters         []int   `json:"clusters"`
	Recovered        bool    `json:"recovered"`
	RefinedRecovered bool    `json:"refined_recovered"`
	Reason           *string `json:"reason"`
	Misplaced        int     `json:"misplaced"`
	Undecided        int     `json:"undecided"`
	ARI              Number  `json:"ari"`
}

// NewRun describes r.
func NewRun(r *trial.Result) Run {
	return Run{
		NewCheck(r.Graph.Setting()), NewSolve(r.Solution), r.Solution.Clusters,
		r.Recovered, r.RefinedRecovered, orNull(string(r.Reason)), len(r.Misplaced), len(r.Undecided), Number(r.ARI),
	}
}

// Trial adds the heatmap and the verdict.
func (p *Page) Trial(ctx context.Context, r *trial.Result) error {
	matrix := trialview.Matrix{Graph: r.Graph, Result: r, Quantity: trialview.Weights}
	if s := r.Graph.Setting(); s.Describe().Edges && s.Snapshots == 1 {
		matrix.Quantity = trialview.Labels
	}
	picture, err := matrix.Heatmap().Text(ctx, p.theme, min(p.width, 72), 24)
	if err != nil {
		return err
	}
	subject, order, _ := strings.Cut(matrix.Title(), ", ")
	p.Heading(subject, order)
	p.Raw(picture)
	if matrix.FromNoise() {
		p.Paragraph(draw.Muted.Text(trialview.NoiseWarning + "."))
	}
	p.Line()
	verdict := (draw.Bad | draw.Bold).Text("✗ " + r.Headline() + ".")
	if r.Recovered {
		verdict = (draw.Good | draw.Bold).Text("✓ " + r.Headline() + ".")
	} else if r.RefinedRecovered {
		verdict = (draw.Warn | draw.Bold).Text("~ " + r.Headline() + ".")
	}
	p.Paragraph(verdict)
	if !r.Recovered {
		p.Paragraph(draw.Plain.Text(r.Cause() + "."))
	}
	p.Solve(NewSolve(r.Solution))
	return nil
}

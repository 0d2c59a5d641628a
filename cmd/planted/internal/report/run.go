package report

import (
	"context"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/score"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/tui/draw"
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
	heatmap, subject := trialHeatmap(r)
	picture, err := heatmap.Text(ctx, p.theme, min(p.width, 72), 24)
	if err != nil {
		return err
	}
	p.Heading(subject, "sorted by the clusters found")
	p.Raw(picture)
	if r.ARI < 0.1 {
		p.Paragraph(draw.Muted.Text("These clusters hardly resemble the truth: sorting makes blocks out of noise."))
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

// trialHeatmap shows the edges of a single binary graph, and otherwise the weights.
func trialHeatmap(r *trial.Result) (h draw.Heatmap, subject string) {
	g, s := r.Graph, r.Graph.Setting()
	found := score.Align(r.Solution.Refined, g.Truth())
	h = draw.Heatmap{
		Nodes: g.Nodes(), Order: draw.OrderBy(found),
		Top: draw.Band{Name: "true", Clusters: g.Truth()}, Left: draw.Band{Name: "found", Clusters: found},
	}
	if len(r.Misplaced) > 0 {
		h.Marks = []draw.Mark{{Name: "misplaced", Glyph: draw.Bad.Text("✗"), Nodes: r.Misplaced}}
	} else if len(r.Undecided) > 0 {
		h.Marks = []draw.Mark{{Name: "undecided", Glyph: draw.Warn.Text("?"), Nodes: r.Undecided}}
	}
	if s.Model == model.Binary && s.Snapshots == 1 {
		h.Legend = draw.Legend{Low: "none", High: "edge", Missing: "unseen"}
		h.At = func(i, j int) float64 { return float64(g.Labels(nil, i, j)[0]) }
		return h, "Edges"
	}
	h.Scale, h.Legend = draw.Diverging, draw.Legend{Low: "apart", High: "together", Missing: "unseen"}
	h.At = func(i, j int) float64 {
		w := r.Problem.W[i*g.Nodes()+j]
		if w == 0 && !slices.ContainsFunc(g.Labels(nil, i, j), model.Label.Observed) {
			return math.NaN()
		}
		return w
	}
	return h, "Weights"
}

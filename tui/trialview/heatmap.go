package trialview

import (
	"fmt"
	"math"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/words"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/score"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/solver"
	"github.com/planted-explorer/planted/tui/draw"
)

// Quantity is what a heatmap shows of each pair.
type Quantity int

// The quantities.
const (
	Labels Quantity = iota
	Weights
	Solution
	Errors
)

// Order is how a picture arranges the nodes.
type Order int

// The orders.
const (
	Found Order = iota
	Truth
	Shuffled
)

// Matrix says which heatmap of a trial to draw.
type Matrix struct {
	Graph  *sample.Graph
	Result *trial.Result   // nil until the graph is solved, or to give nothing away. The order Found needs it
	Y      solver.Solution // as it stands. Solution and Errors need it

	Quantity  Quantity
	Order     Order
	Snapshot  int  // from 1, or 0 for all of them together
	HideTruth bool // leave out the band of true clusters
}

// Title says what the heatmap shows, and after a comma in what order.
func (m Matrix) Title() string {
	return m.values().Title + [...]string{", sorted as found", ", sorted by the truth", ", shuffled"}[m.Order]
}

// Heatmap returns the picture. It takes time in proportion to the number of nodes.
func (m Matrix) Heatmap() draw.Heatmap {
	h, truth := m.values(), m.Graph.Truth()
	h.Title, h.Nodes = m.Title()+": "+m.Graph.Setting().String(), len(truth)
	if !m.HideTruth {
		h.Top = draw.Band{Name: "true", Clusters: truth}
	}
	if r := m.Result; r != nil {
		// The verdict counts misplaced nodes in the refined clustering, so that is the one to show when the program's is wrong.
		h.Left = draw.Band{Name: "found", Clusters: score.Align(r.Answer.Clusters, truth)}
		if !r.Recovered && r.Solution != nil {
			h.Left = draw.Band{Name: "refined", Clusters: score.Align(r.Solution.Refined, truth)}
		}
		h.Marks = []draw.Mark{{Name: "misplaced", Glyph: draw.Bad.Text("✗"), Nodes: r.Misplaced}}
		if r.RefinedRecovered {
			h.Marks = []draw.Mark{{Name: "undecided", Glyph: (draw.Warn | draw.Bold).Text("?"), Nodes: r.Undecided}}
		}
	}
	switch m.Order {
	case Found:
		h.Order = draw.OrderBy(h.Left.Clusters)
	case Truth:
		h.Order = draw.OrderBy(truth)
	}
	return h
}

// values returns the part of the heatmap that depends on the quantity.
func (m Matrix) values() draw.Heatmap {
	closeness := draw.Legend{Low: "apart", High: "together"}
	switch m.Quantity {
	case Weights:
		return draw.Heatmap{Title: "Weights", At: m.weight, Scale: draw.Diverging, Legend: closeness}
	case Solution:
		return draw.Heatmap{Title: "Solution Y", At: m.solution, High: 1, Legend: closeness}
	case Errors:
		legend := draw.Legend{Low: "parted", High: "joined"}
		return draw.Heatmap{Title: "Errors in Y", At: m.errorAt, Scale: draw.Diverging, Legend: legend}
	}
	return m.labels()
}

func (m Matrix) weight(i, j int) float64 {
	if r := m.Result; r != nil && r.Problem.W != nil && r.Problem.Hard == 0 {
		return r.Problem.W[i*r.Problem.N+j]
	}
	return m.Graph.Weigh(m.Graph.Labels(nil, i, j))
}

func (m Matrix) solution(i, j int) float64 { return m.Y.At(i, j) }

func (m Matrix) errorAt(i, j int) float64 {
	const tolerance = 0.05 // the solver's own inexactness is no error
	e := m.solution(i, j)
	if m.Graph.Cluster(i) == m.Graph.Cluster(j) {
		e--
	}
	if math.Abs(e) < tolerance {
		return 0
	}
	return e
}

// labels shows one snapshot or all of them, as the model would have them shaded.
func (m Matrix) labels() draw.Heatmap {
	setting := m.Graph.Setting()
	shading, from, to := setting.Describe().All, 0, setting.Snapshots
	if m.Snapshot > 0 {
		shading, from, to = setting.Describe().One, m.Snapshot-1, m.Snapshot
		shading.Title = fmt.Sprintf("Snapshot %d of %d", m.Snapshot, setting.Snapshots)
	}
	legend := draw.Legend{Unit: shading.Unit, Low: shading.Low, High: shading.High, WordsOnly: shading.Unit == ""}
	if setting.Obs < 1 {
		legend.Missing = "unseen"
	}
	return draw.Heatmap{Title: shading.Title, Legend: legend, At: func(i, j int) float64 {
		return shading.Of(m.Graph.Labels(make([]model.Label, 0, setting.Snapshots), i, j)[from:to])
	}}
}

// Pair reads out the pair i ≠ j.
func (m Matrix) Pair(i, j int) string {
	labels := m.Graph.Labels(nil, i, j)
	parts := []string{fmt.Sprintf("Nodes %d and %d", i, j), "different clusters", "weight " + words.Signed(m.Graph.Weigh(labels), 2)}
	if m.Graph.Cluster(i) == m.Graph.Cluster(j) {
		parts[1] = "same cluster"
	}
	if m.Y != nil {
		parts = append(parts, fmt.Sprintf("Y %.2f", min(max(m.solution(i, j), 0), 1)))
	}
	return strings.Join(append(parts, m.Graph.Setting().Describe().Name(labels)), " · ")
}

// NoiseWarning belongs beside a Matrix that is FromNoise.
const NoiseWarning = "Sorting makes blocks out of noise"

// FromNoise reports whether the picture is sorted by clusters that are little better than a guess.
func (m Matrix) FromNoise() bool { return m.Order == Found && m.Result != nil && m.Result.ARI < 0.1 }

package explore

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/planted-explorer/planted/sample/score"
	"github.com/planted-explorer/planted/solver"
	"github.com/planted-explorer/planted/tui/draw"
)

// View is what the heatmap shows.
type View int

// The views.
const (
	Labels View = iota
	Weights
	Solution
	Errors
	views
)

func (v View) needsSolution() bool { return v >= Solution }

// Order is how the heatmap arranges the nodes.
type Order int

// The orders.
const (
	Found Order = iota
	Truth
	Shuffled
	orders
)

// view is the chosen one, unless that would give away a concealed verdict.
func (s *Screen) view() View {
	if s.scene.Concealed && s.scene.View.needsSolution() {
		return Labels
	}
	return s.scene.View
}

// order is the chosen one, unless the clusters have not been found yet.
func (s *Screen) order() Order {
	switch {
	case s.scene.Order != Found || s.solve.result != nil && !s.scene.Concealed:
		return s.scene.Order
	case s.view().needsSolution():
		return Truth
	}
	return Shuffled
}

func (s *Screen) nextView() {
	if s.scene.View = (s.view() + 1) % views; s.view() != s.scene.View {
		s.scene.View = Labels
	}
	s.turnTo(heatmapPage)
}

func (s *Screen) nextOrder() {
	s.solve.unsorted = s.scene.Order == Shuffled
	s.scene.Order = (s.scene.Order + 1) % orders
	s.turnTo(heatmapPage)
}

func (s *Screen) nextSnapshot(by int) {
	count := s.Setting().Snapshots + 1
	s.scene.View, s.scene.Snapshot = Labels, (s.scene.Snapshot+by+count)%count
	s.turnTo(heatmapPage)
}

// turnTo shows a change to the picture, even in a window with room for one page.
func (s *Screen) turnTo(p page) {
	s.page = p
	if !s.redraw() && s.solve.graph != nil {
		s.caption = ""
		s.viewer.Dim()
	}
}

// solution returns Y as it stands, or nil if the solver has none yet.
func (s *Screen) solution() solver.Solution {
	if s.solve.result != nil {
		return s.solve.result.Solution.Y
	}
	return s.solve.progress.Y
}

// openingPause is how long the shuffled graph is seen before it sorts itself.
const openingPause = 900 * time.Millisecond

// redraw gives the viewer the current picture, and reports whether there is one yet.
func (s *Screen) redraw() bool {
	v := &s.solve
	if v.graph == nil || s.view().needsSolution() && s.solution() == nil {
		return false
	}
	h, sorted := s.heatmap(), s.order() == Found
	s.caption = h.Title
	h.Title += ": " + s.Setting().String()
	if sorted && v.unsorted && !s.view().needsSolution() {
		s.viewer.Sort(h, s.describe, max(0, openingPause-time.Since(v.started)))
	} else {
		s.viewer.Show(h, s.describe)
	}
	// Once the graph has been seen shuffled for want of clusters, it sorts itself when they come.
	v.unsorted = s.scene.Order == Found && s.order() == Shuffled
	return true
}

func (s *Screen) heatmap() draw.Heatmap {
	truth, result := s.solve.graph.Truth(), s.solve.result
	h := s.values(truth)
	h.Nodes = len(truth)
	if !s.scene.Concealed || s.order() == Truth {
		h.Top = draw.Band{Name: "true", Clusters: truth}
	}
	if result != nil && !s.scene.Concealed {
		// The verdict counts misplaced nodes in the refined clustering, so that is the one to show when the program's is wrong.
		h.Left = draw.Band{Name: "found", Clusters: score.Align(result.Solution.Clusters, truth)}
		if !result.Recovered {
			h.Left = draw.Band{Name: "refined", Clusters: score.Align(result.Solution.Refined, truth)}
		}
		h.Marks = []draw.Mark{{Name: "misplaced", Glyph: draw.Bad.Text("✗"), Nodes: result.Misplaced}}
		if result.RefinedRecovered {
			h.Marks = []draw.Mark{{Name: "undecided", Glyph: (draw.Warn | draw.Bold).Text("?"), Nodes: result.Undecided}}
		}
	}
	switch s.order() {
	case Found:
		h.Order, h.Title = draw.OrderBy(h.Left.Clusters), h.Title+", sorted as found"
	case Truth:
		h.Order, h.Title = draw.OrderBy(truth), h.Title+", sorted by the truth"
	default:
		h.Title += ", shuffled"
	}
	return h
}

// values returns the part of the heatmap that depends on the view.
func (s *Screen) values(truth []int) draw.Heatmap {
	y := s.solution()
	switch s.view() {
	case Weights:
		return draw.Heatmap{Title: "Weights", At: s.weights(), Scale: draw.Diverging, Legend: draw.Legend{Low: "apart", High: "together"}}
	case Solution:
		return draw.Heatmap{Title: "Solution Y", At: y.At, High: 1, Legend: draw.Legend{Low: "apart", High: "together"}}
	case Errors:
		return draw.Heatmap{Title: "Errors in Y", Scale: draw.Diverging, Legend: draw.Legend{Low: "parted", High: "joined"}, At: func(i, j int) float64 {
			const tolerance = 0.05 // the solver's own inexactness is no error
			e := y.At(i, j)
			if truth[i] == truth[j] {
				e--
			}
			if math.Abs(e) < tolerance {
				return 0
			}
			return e
		}}
	}
	return labelsHeatmap(s.solve.graph, s.scene.Snapshot)
}

func (s *Screen) weights() func(i, j int) float64 {
	if result := s.solve.result; result != nil && result.Problem.Hard == 0 {
		return func(i, j int) float64 { return result.Problem.W[i*result.Problem.N+j] }
	}
	graph := s.solve.graph
	return func(i, j int) float64 { return graph.Weigh(graph.Labels(nil, i, j)) }
}

// describe reads out one pair.
func (s *Screen) describe(i, j int) string {
	graph := s.solve.graph
	labels, truth := graph.Labels(nil, i, j), graph.Truth()
	parts := []string{fmt.Sprintf("Nodes %d and %d", i, j), "different clusters", "weight " + signed(graph.Weigh(labels))}
	if truth[i] == truth[j] {
		parts[1] = "same cluster"
	}
	if y := s.solution(); y != nil && !s.scene.Concealed {
		parts = append(parts, fmt.Sprintf("Y %.2f", min(max(y.At(i, j), 0), 1)))
	}
	return strings.Join(append(parts, labelWords(s.Setting().Model, labels)), " · ")
}

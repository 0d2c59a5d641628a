package pane

import (
	"context"
	"time"

	"github.com/planted-explorer/planted/solver"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/trialview"
)

// View is what the picture shows.
type View int

// The views. The first four are heatmaps.
const (
	Labels   = View(trialview.Labels)
	Weights  = View(trialview.Weights)
	Solution = View(trialview.Solution)
	Errors   = View(trialview.Errors)
	views    = Errors + 1
)

func (v View) needsSolution() bool { return v >= Solution }

// view is the chosen one, unless that would give away a concealed verdict.
func (p *Pane) view() View {
	if p.look.Concealed && p.look.View.needsSolution() {
		return Labels
	}
	return p.look.View
}

// order is the chosen one, unless the clusters have not been found yet.
func (p *Pane) order() trialview.Order {
	switch {
	case p.look.Order != trialview.Found || p.solve.result != nil && !p.look.Concealed:
		return p.look.Order
	case p.view().needsSolution():
		return trialview.Truth
	}
	return trialview.Shuffled
}

// LookKeys returns the keys that change the picture.
func (p *Pane) LookKeys() widget.Keys {
	keys := widget.Keys{{On: "v", Label: "v", Brief: "view", Help: "show the labels, weights, solution or errors", Do: p.NextView}}
	if !p.look.Concealed {
		keys = append(keys, widget.Key{
			On: "o", Label: "o", Brief: "order", Help: "sort the nodes as found, by the truth, or not at all", Do: p.nextOrder,
		})
	}
	if p.setting.Snapshots > 1 {
		keys = append(keys, widget.Key{
			On: "]", Label: "[]", Brief: "time", Help: "step through the snapshots, and all of them together",
			Do: func() { p.nextSnapshot(1) },
		}, widget.Key{On: "[", Do: func() { p.nextSnapshot(-1) }})
	}
	return keys
}

// NextView goes on to the next view.
func (p *Pane) NextView() {
	p.look.View = (p.view() + 1) % views
	p.look.View = p.view()
	p.relook()
}

func (p *Pane) nextOrder() {
	p.solve.unsorted = p.look.Order == trialview.Shuffled
	p.look.Order = (p.look.Order + 1) % (trialview.Shuffled + 1)
	p.relook()
}

func (p *Pane) nextSnapshot(by int) {
	count := p.setting.Snapshots + 1
	p.look.View, p.look.Snapshot = Labels, (p.look.Snapshot+by+count)%count
	p.relook()
}

func (p *Pane) relook() {
	if !p.redraw() && p.solve.graph != nil {
		p.outdate()
		p.viewer.Dim()
	}
	if p.Relooked != nil {
		p.Relooked()
	}
}

// outdate stops work on a picture that is no longer wanted.
func (p *Pane) outdate() {
	p.caption = ""
	p.builder.Stop()
	p.viewer.Freeze()
}

// solution returns Y as it stands, or nil if the solver has none yet.
func (p *Pane) solution() solver.Solution {
	if p.solve.result != nil {
		return p.solve.result.Solution.Y
	}
	return p.solve.progress.Y
}

// Matrix says which heatmap the pane shows.
func (p *Pane) Matrix() trialview.Matrix {
	m := trialview.Matrix{
		Graph: p.solve.graph, Quantity: trialview.Quantity(p.view()), Order: p.order(), Snapshot: p.look.Snapshot,
		HideTruth: p.look.Concealed && p.order() != trialview.Truth,
	}
	if !p.look.Concealed {
		m.Result, m.Y = p.solve.result, p.solution()
	}
	return m
}

// openingPause is how long the shuffled graph is seen before it sorts itself.
const openingPause = 900 * time.Millisecond

// redraw starts on the current picture, and reports whether there is one yet.
func (p *Pane) redraw() bool {
	s := &p.solve
	if s.graph == nil || p.view().needsSolution() && p.solution() == nil {
		return false
	}
	m, started := p.Matrix(), s.started
	glides := m.Order == trialview.Found && s.unsorted && !p.view().needsSolution()
	// Once the graph has been seen shuffled for want of clusters, it sorts itself when they come.
	s.unsorted = p.look.Order == trialview.Found && m.Order == trialview.Shuffled
	p.builder.Start(func(_ context.Context, post widget.Post) error {
		h := m.Heatmap()
		post(func() {
			p.caption = m.Title()
			if glides {
				p.viewer.Sort(h, m.Pair, max(0, openingPause-time.Since(started)))
			} else {
				p.viewer.Show(h, m.Pair)
			}
		})
		return nil
	})
	return true
}

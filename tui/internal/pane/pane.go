// Package pane holds one setting's solve, tally and picture. Explore has one
// pane, and Compare has two.
package pane

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/trialview"
)

// Look is how a pane shows its graph.
type Look struct {
	View      View
	Order     trialview.Order
	Snapshot  int  // from 1, or 0 for all of them together
	Concealed bool // hide whatever gives the verdict away
}

// Pane solves a setting in the background, and shows what comes of it.
type Pane struct {
	// Relooked is called when a key changes the Look. It may be nil.
	Relooked func()

	env     *widget.Env
	run     func(context.Context, model.Setting, trial.Options) (*trial.Result, error)
	setting model.Setting
	look    Look
	shown   bool

	solve solve
	tally Tally

	viewer  *widget.Viewer
	builder *widget.Job // it makes the viewer's heatmap
	caption string      // what the viewer shows, or empty if that is out of date
}

// New returns a pane that works once it has a setting and is shown.
func New(env *widget.Env) *Pane {
	return &Pane{
		env: env, run: trial.Run, viewer: widget.NewViewer(env), builder: env.NewJob(),
		solve: solve{job: env.NewJob(), clock: env.NewJob()},
	}
}

// SameTrial reports whether two settings have one graph and one verdict.
func SameTrial(a, b model.Setting) bool {
	a.C = b.C
	return a.Model == b.Model && a.String() == b.String()
}

// Setting returns the pane's setting.
func (p *Pane) Setting() model.Setting { return p.setting }

// Load changes the setting, and starts afresh unless the trial is the same.
func (p *Pane) Load(setting model.Setting) {
	previous := p.setting
	p.setting = setting
	if p.look.Snapshot > setting.Snapshots || setting.Snapshots == 1 {
		p.look.Snapshot = 0
	}
	if !SameTrial(previous, setting) {
		p.restart()
	}
}

// Stage changes the setting and the look together. A new graph is seen to sort itself.
func (p *Pane) Stage(setting model.Setting, look Look) {
	p.look = look
	p.solve.unsorted = p.solve.unsorted || !SameTrial(setting, p.setting)
	p.Load(setting)
	p.redraw()
}

// Look returns how the graph is shown.
func (p *Pane) Look() Look { return p.look }

// Reveal shows what Look.Concealed hid.
func (p *Pane) Reveal() {
	if p.look.Concealed {
		p.look.Concealed, p.solve.unsorted = false, true
		p.redraw()
	}
}

// Result returns the verdict on the setting's graph, or nil until there is one.
func (p *Pane) Result() *trial.Result { return p.solve.result }

// Show starts whatever is still to do.
func (p *Pane) Show() {
	p.shown = true
	p.resume()
}

// Hide stops the tally. A solve goes on, so that a glance at another screen does not lose it.
func (p *Pane) Hide() {
	p.shown = false
	p.rest()
}

// HandleMouse acts on the mouse over the heatmap, and reports whether it took msg.
func (p *Pane) HandleMouse(msg tea.MouseMsg) bool { return p.viewer.Handle(msg) }

// Viewer returns the viewer of the heatmaps, which knows of zooming and enlarging.
func (p *Pane) Viewer() *widget.Viewer { return p.viewer }

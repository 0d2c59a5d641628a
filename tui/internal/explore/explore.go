// Package explore is the Explore screen: a setting's sliders, one graph drawn
// from it and solved in the background, and what the theory says of it.
package explore

import (
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// Scene is a state of the screen, as a preset or a lesson sets it.
type Scene struct {
	Setting model.Setting
	Focus   string // the chosen control, by its parameter's name
	// Free names the parameters that may change, where "mu" covers "mu.2". Nil frees them all.
	Free      []string
	View      View
	Order     Order
	Snapshot  int  // from 1, or 0 for all of them together
	Concealed bool // hide whatever gives the verdict away
}

// Screen is the explorer.
type Screen struct {
	env   *widget.Env
	scene Scene
	start Scene           // what R goes back to
	past  []model.Setting // for undo
	shown bool

	holdSize bool // a change of n keeps K, not the number of clusters
	dragging bool // the mouse is moving a slider, which makes one step to undo
	page     page
	paged    bool // the last frame had room for one page only

	outlook outlook
	solve   solve
	tally   tally

	viewer  *widget.Viewer
	caption string // what the viewer shows
	field   widget.Field
	menu    widget.Menu
	zones   widget.Zones
}

// New returns an explorer that starts on a setting once it is shown.
func New(env *widget.Env, setting model.Setting) *Screen {
	s := &Screen{
		env: env, viewer: widget.NewViewer(env), page: heatmapPage,
		outlook: outlook{job: env.NewJob(), scales: map[string]scan{}},
		solve:   solve{job: env.NewJob(), clock: env.NewJob()},
	}
	s.Stage(Scene{Setting: setting})
	s.solve.allowed = true // whoever typed the setting wants it solved, however long that takes
	return s
}

// Stage sets the whole scene, and makes it the one that R goes back to.
func (s *Screen) Stage(scene Scene) {
	s.past, s.start = nil, scene
	s.field, s.menu = widget.Field{}, widget.Menu{}
	s.enter(scene)
}

func (s *Screen) enter(scene Scene) {
	setting := scene.Setting
	scene.Setting = s.scene.Setting
	s.scene = scene
	s.holdSize = setting.Size != 0 && setting.Clusters == 0
	s.solve.unsorted = s.solve.unsorted || !sameGraph(setting, scene.Setting)
	s.apply(setting)
	s.redraw()
}

// Scene returns the state of the screen.
func (s *Screen) Scene() Scene { return s.scene }

// Reveal shows what Scene.Concealed hid.
func (s *Screen) Reveal() {
	if s.scene.Concealed {
		s.scene.Concealed, s.start.Concealed, s.solve.unsorted = false, false, true
		s.redraw()
	}
}

// Setting returns the current setting.
func (s *Screen) Setting() model.Setting { return s.scene.Setting }

// Result returns the verdict on the current setting's graph, or nil until there is one.
func (s *Screen) Result() *trial.Result { return s.solve.result }

// Load changes the setting, as a step that can be undone.
func (s *Screen) Load(setting model.Setting) {
	if setting.String() == s.Setting().String() {
		return
	}
	if !s.dragging {
		s.past = append(s.past, s.Setting())
	}
	s.apply(setting)
}

func (s *Screen) undo() {
	if last := len(s.past) - 1; last >= 0 {
		s.apply(s.past[last])
		s.past = s.past[:last]
	}
}

// apply is the one place where the setting changes.
func (s *Screen) apply(setting model.Setting) {
	previous := s.scene.Setting
	s.scene.Setting = setting
	if s.scene.Snapshot > setting.Snapshots || setting.Snapshots == 1 {
		s.scene.Snapshot = 0
	}
	s.scene.Focus = s.focused().name
	s.consult()
	if !sameGraph(previous, setting) {
		s.restart()
	}
}

// sameGraph reports whether two settings have one graph and one verdict.
func sameGraph(a, b model.Setting) bool {
	a.C = b.C
	return a.Model == b.Model && a.String() == b.String()
}

// free reports whether the user may change a parameter.
func (s *Screen) free(name string) bool {
	law, _, _ := strings.Cut(name, ".")
	return s.scene.Free == nil || slices.Contains(s.scene.Free, name) || slices.Contains(s.scene.Free, law)
}

// Update takes a key, the mouse, or news from the shell.
func (s *Screen) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case widget.Shown:
		s.shown = true
		s.consult()
		s.resume()
	case widget.Hidden:
		s.shown = false
		s.rest()
	case tea.KeyMsg:
		_ = s.field.Handle(msg) || s.menu.Handle(msg) || s.Keys().Handle(msg)
	case tea.MouseMsg:
		s.dragging = msg.Action == tea.MouseActionMotion
		if taken := s.field.Handle(msg) || s.menu.Handle(msg) || s.zones.Handle(msg) || s.viewer.Handle(msg); !taken {
			s.moveFocus(widget.Wheel(msg))
		}
		s.dragging = false
	}
}

// Typing reports whether a value is being typed.
func (s *Screen) Typing() bool { return s.field.Active() }

// Enlarged reports whether the heatmap wants the whole window.
func (s *Screen) Enlarged() bool { return s.viewer.Enlarged() }

// Command returns the command line that opens the explorer on this graph.
func (s *Screen) Command() string { return "planted " + s.Setting().String() }

// Summary names the model, the weights, the program and the seed.
func (s *Screen) Summary() string {
	setting := s.Setting()
	return fmt.Sprintf("%s · %s · %s · seed %d", setting.Model, setting.Weights, setting.Program, setting.Seed)
}

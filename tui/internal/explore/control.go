package explore

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// control is something in the Setting panel that can have the focus.
type control struct {
	name  string
	hint  string // a word on what it means
	param model.Param
}

// The two controls that are not parameters.
const (
	holdControl   = "hold"
	labelsControl = "labels"
)

func paramControl(name, hint string) control {
	param, err := model.Lookup(name)
	if err != nil {
		panic(err) // the names are all written in this package
	}
	return control{name, hint, param}
}

// controls lists those that have a meaning in a setting, from top to bottom.
func controls(setting model.Setting) []control {
	list := []control{paramControl("model", "")}
	list = append(append(list, lawControls(setting, "mu", "inside")...), lawControls(setting, "nu", "across")...)
	if setting.Model == model.Labels {
		list = append(list, control{name: labelsControl})
	}
	list = append(list, paramControl("nodes", "nodes"), paramControl("size", "size"), paramControl("obs", "seen"))
	if snapshots := paramControl("snapshots", "times"); snapshots.param.Applies(setting) {
		list = append(list, snapshots)
	}
	list = append(list, paramControl("clusters", ""))
	if setting.Sizes == nil {
		list = append(list, control{name: holdControl})
	}
	list = append(list, paramControl("weights", ""))
	if setting.Weights == model.Assumed {
		list = append(append(list, lawControls(setting, "assume-mu", "inside")...), lawControls(setting, "assume-nu", "across")...)
	}
	return append(list, paramControl("program", ""), paramControl("c", "const"), paramControl("seed", ""))
}

func lawControls(setting model.Setting, law, hint string) []control {
	if len(setting.Mu) == 1 {
		return []control{paramControl(law, hint)}
	}
	entries := make([]control, len(setting.Mu))
	for i := range entries {
		entries[i] = paramControl(fmt.Sprintf("%s.%d", law, i+1), "")
		if setting.Model == model.Markov {
			entries[i].hint = []string{"vanish", "appear"}[i]
		}
	}
	return entries
}

// law returns the name of the list that the control is an entry of, or else its own.
func (c control) law() string {
	law, _, _ := strings.Cut(c.name, ".")
	return law
}

// slides reports whether the control is drawn with a track.
func (c control) slides(setting model.Setting) bool {
	return c.name != "clusters" && c.param.Numeric(setting)
}

func (s *Screen) freeControls() []control {
	return slices.DeleteFunc(controls(s.Setting()), func(c control) bool { return !s.free(c.name) })
}

// focused returns the chosen control, or the nearest thing to it that this setting has.
func (s *Screen) focused() control {
	list, wanted := s.freeControls(), control{name: s.scene.Focus}
	for _, matches := range []func(control) bool{
		func(c control) bool { return c.name == wanted.name },
		func(c control) bool { return c.law() == wanted.law() },
		func(c control) bool { return c.slides(s.Setting()) },
		func(control) bool { return true },
	} {
		if i := slices.IndexFunc(list, matches); i >= 0 {
			return list[i]
		}
	}
	return controls(s.Setting())[1]
}

func (s *Screen) moveFocus(by int) {
	if list := s.freeControls(); by != 0 && len(list) > 0 {
		i := slices.IndexFunc(list, func(c control) bool { return c.name == s.scene.Focus })
		s.focus(list[(i+by+len(list))%len(list)])
	}
}

func (s *Screen) focus(c control) {
	s.scene.Focus = c.name
	s.survey()
}

// base returns the setting with its counts stated so that a change of the
// control holds the right one: the lock decides for n, and K and r hold n.
func (s *Screen) base(c control) model.Setting {
	setting := s.Setting()
	n, size, clusters := setting.N(), setting.K(), setting.R()
	switch {
	case setting.Sizes != nil:
	case c.name == "nodes" && !s.holdSize, c.name == "clusters":
		setting.Nodes, setting.Size, setting.Clusters = n, 0, clusters
	case c.name == "nodes", c.name == "size":
		setting.Nodes, setting.Size, setting.Clusters = n, min(size, n/2), 0
	}
	return setting
}

func (s *Screen) step(c control, count int) {
	switch c.name {
	case holdControl:
		s.holdSize = !s.holdSize
		s.survey()
	case labelsControl:
		s.Load(s.Setting().WithLabels(len(s.Setting().Mu) + cmp.Compare(count, 0)))
	default:
		if c.param.Choices(s.Setting()) != nil {
			count = cmp.Compare(count, 0)
		}
		s.set(c, c.param.Step(s.base(c), count))
	}
}

// slide puts a slider at the stop nearest to a share of its track.
func (s *Screen) slide(c control, share float64) {
	stops := c.param.Stops(s.base(c))
	s.set(c, c.param.With(s.base(c), stops[int(math.Round(share*float64(len(stops)-1)))]))
}

// set loads a setting in which the control has moved. Sliders clamp and never refuse.
func (s *Screen) set(c control, moved model.Setting) {
	if moved.Validate() == nil && c.param.Get(moved) != c.param.Get(s.Setting()) {
		s.Load(moved)
	}
}

// position returns how far along its stops a value lies, from 0 to 1.
func position(stops []float64, value float64) float64 {
	i, _ := slices.BinarySearch(stops, value)
	switch {
	case i == len(stops):
		return 1
	case i == 0:
		return 0
	}
	return (float64(i) - (stops[i]-value)/(stops[i]-stops[i-1])) / float64(len(stops)-1)
}

// edit asks for the control's value.
func (s *Screen) edit(c control) {
	setting := s.Setting()
	switch {
	case c.name == holdControl, c.name == labelsControl:
		s.step(c, 1)
	case c.param.Choices(setting) != nil:
		choices := c.param.Choices(setting)
		items := make([]widget.Item, len(choices))
		for i, name := range choices {
			items[i] = widget.Item{Name: name, About: aboutChoice[name]}
		}
		now := slices.Index(choices, c.param.Get(setting))
		s.menu.Open(c.name, items, func(i int) { s.set(c, c.param.Step(s.Setting(), i-now)) })
		s.menu.Point(now)
	default:
		text := c.param.Get(setting)
		if c.name == "clusters" && setting.Sizes != nil {
			text = paramControl("sizes", "").param.Get(setting)
		}
		s.field.Open(c.symbol(setting)+": "+c.about(setting), text, func(text string) error { return s.typed(c, text) })
	}
}

// typed reads a value. A list stands for the whole of a law, or for the size of every cluster.
func (s *Screen) typed(c control, text string) error {
	param := c.param
	switch list := strings.Contains(text, ","); {
	case list && (c.name == "clusters" || c.name == "size") && s.free("clusters"):
		param = paramControl("sizes", "").param
	case list && s.free(c.law()):
		param = paramControl(c.law(), "").param
	}
	setting, err := param.Set(s.base(c), text)
	if err == nil {
		err = setting.Validate()
	}
	if err == nil && param.Get(setting) != param.Get(s.Setting()) {
		s.Load(setting)
	}
	return err
}

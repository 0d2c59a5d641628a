package explore

import (
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// bigStep is how many stops a slider moves with shift.
const bigStep = 5

// Keys lists the keys that work now.
func (s *Screen) Keys() widget.Keys {
	switch {
	case s.field.Active():
		return s.field.Keys()
	case s.menu.Active():
		return s.menu.Keys()
	}
	var keys widget.Keys
	if !s.solve.allowed {
		keys = append(keys, widget.Key{On: "space", Label: "space", Brief: "solve", Do: s.allow})
	}
	if s.paged && !s.Enlarged() {
		keys = append(keys,
			widget.Key{On: "tab", Label: "tab", Brief: "page", Help: "turn to the setting, the heatmap or the theory", Do: func() { s.turn(1) }},
			widget.Key{On: "shift+tab", Do: func() { s.turn(-1) }})
	}
	if s.viewer.Inspecting() {
		keys = append(keys, s.viewer.Keys()...)
	} else {
		keys = append(keys, s.sliderKeys()...)
	}
	keys = append(keys, s.pictureKeys()...)
	keys = append(keys, s.settingKeys()...)
	if !s.viewer.Inspecting() {
		keys = append(keys, s.viewer.Keys()...)
	}
	return append(keys,
		widget.Key{On: "space", Label: "space", Help: "pause the tally, or go on with it", Do: s.toggleTally},
		widget.Key{On: "u", Label: "u", Brief: "undo", Help: "undo a change of setting", Do: s.undo},
		widget.Key{On: "R", Label: "R", Help: "reset to the first setting", Do: func() { s.jump(s.start) }})
}

func (s *Screen) sliderKeys() widget.Keys {
	if !s.free(s.scene.Focus) {
		return nil
	}
	step := func(count int) func() { return func() { s.step(s.focused(), count) } }
	return widget.Keys{
		{On: "up k", Label: "↑↓", Brief: "choose", Help: "choose a control (or k, j, or click)", Do: func() { s.moveFocus(-1) }},
		{On: "down j", Do: func() { s.moveFocus(1) }},
		{On: "left h", Label: "←→", Brief: "adjust", Help: "adjust it (or h, l, or drag); shift for big steps", Do: step(-1)},
		{On: "right l", Do: step(1)},
		{On: "shift+left H", Do: step(-bigStep)},
		{On: "shift+right L", Do: step(bigStep)},
		{On: "enter", Label: "enter", Brief: "type", Help: "type its value, or pick it from a list", Do: func() { s.edit(s.focused()) }},
	}
}

func (s *Screen) pictureKeys() widget.Keys {
	keys := widget.Keys{{On: "v", Label: "v", Brief: "view", Help: "show the labels, weights, solution or errors", Do: s.nextView}}
	if !s.scene.Concealed {
		keys = append(keys, widget.Key{On: "o", Label: "o", Brief: "order", Help: "sort the nodes as found, by the truth, or not at all", Do: s.nextOrder})
	}
	if s.Setting().Snapshots > 1 {
		keys = append(keys,
			widget.Key{On: "]", Label: "[]", Brief: "time", Help: "step through the snapshots, and all of them together", Do: func() { s.nextSnapshot(1) }},
			widget.Key{On: "[", Do: func() { s.nextSnapshot(-1) }})
	}
	return keys
}

// settingKeys change one parameter, wherever the focus is.
func (s *Screen) settingKeys() widget.Keys {
	var keys widget.Keys
	if s.scene.Free == nil {
		keys = append(keys, widget.Key{On: "p", Label: "p", Brief: "presets", Help: "open a telling setting from a menu", Do: s.openPresets})
	}
	for _, k := range []struct{ key, param, brief, help string }{
		{"r", "seed", "new graph", "draw a new graph, with the next seed"},
		{"m", "model", "", "go to the next model"},
		{"w", "weights", "", "go to the next weights, on the same graph"},
		{"P", "program", "", "switch program, on the same graph"},
	} {
		if s.free(k.param) {
			keys = append(keys, widget.Key{On: k.key, Label: k.key, Brief: k.brief, Help: k.help, Do: func() { s.step(paramControl(k.param, ""), 1) }})
		}
	}
	return keys
}

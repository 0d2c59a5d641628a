package widget

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/tui/draw"
)

// Key is one binding. The same table acts on keys and writes the help.
type Key struct {
	On    string // Bubble Tea's names, between spaces: "left h". The space bar is "space"
	Label string // as the help shows it: "←→". A key with no label is not listed
	Brief string // a word for the footer, or empty to appear in the help only
	Help  string // a phrase for the help; Brief if empty
	Do    func()
}

// Keys is a table of bindings, the most useful first.
type Keys []Key

// Handle runs the first binding for msg, and reports whether there was one.
func (keys Keys) Handle(msg tea.Msg) bool {
	pressed, ok := msg.(tea.KeyMsg)
	if !ok {
		return false
	}
	name := pressed.String()
	if name == " " {
		name = "space"
	}
	for _, k := range keys {
		if k.Do != nil && slices.Contains(strings.Fields(k.On), name) {
			k.Do()
			return true
		}
	}
	return false
}

// Line returns as many of the brief descriptions as fit in width cells.
func (keys Keys) Line(theme draw.Theme, width int) draw.Line {
	var line draw.Line
	for _, k := range keys {
		if k.Label == "" || k.Brief == "" {
			continue
		}
		longer := append(line, draw.Accent.Text(k.Label), draw.Muted.Text(" "+k.Brief))
		if theme.Width(longer...) > width {
			break
		}
		line = append(longer, draw.Plain.Text("  "))
	}
	return line
}

// Zones remembers what was drawn where, so that the mouse can find it. Call
// Clear at the start of Draw.
type Zones struct {
	zones   []zone
	dragged *zone
}

type zone struct {
	area draw.Canvas
	drag bool
	do   func(x, y int)
}

// Clear forgets the zones of the last frame.
func (z *Zones) Clear() { z.zones = nil }

// Click makes a click in c call do, with a position relative to c. The latest zone is on top.
func (z *Zones) Click(c draw.Canvas, do func(x, y int)) {
	z.zones = append(z.zones, zone{c, false, do})
}

// Drag is Click, and also calls do as the mouse moves with the button held, with the nearest position in c.
func (z *Zones) Drag(c draw.Canvas, do func(x, y int)) { z.zones = append(z.zones, zone{c, true, do}) }

// Handle acts on a click or a drag, and reports whether msg was one that met a zone.
func (z *Zones) Handle(msg tea.Msg) bool {
	mouse, ok := msg.(tea.MouseMsg)
	if !ok {
		return false
	}
	target := z.dragged
	if mouse.Action != tea.MouseActionMotion {
		target, z.dragged = nil, nil
	}
	if mouse.Action == tea.MouseActionPress && mouse.Button == tea.MouseButtonLeft {
		for _, candidate := range z.zones {
			if under(mouse, candidate.area) {
				target = &candidate
			}
		}
	}
	if target == nil {
		return false
	}
	if target.drag {
		z.dragged = target
	}
	area := target.area.Bounds()
	target.do(min(max(mouse.X, area.Min.X), area.Max.X-1)-area.Min.X, min(max(mouse.Y, area.Min.Y), area.Max.Y-1)-area.Min.Y)
	return true
}

func under(mouse tea.MouseMsg, c draw.Canvas) bool {
	area := c.Bounds()
	return mouse.X >= area.Min.X && mouse.X < area.Max.X && mouse.Y >= area.Min.Y && mouse.Y < area.Max.Y
}

// Wheel returns −1 if msg turns the wheel up, 1 if down, and otherwise 0.
func Wheel(msg tea.Msg) int {
	mouse, _ := msg.(tea.MouseMsg)
	switch mouse.Button {
	case tea.MouseButtonWheelUp:
		return -1
	case tea.MouseButtonWheelDown:
		return 1
	}
	return 0
}

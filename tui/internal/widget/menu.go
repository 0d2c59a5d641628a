package widget

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/tui/draw"
)

// Item is one line of a Menu.
type Item struct{ Name, Note, About string }

// Menu offers a list in a dialog. The zero Menu is closed.
type Menu struct {
	title  string
	items  []Item
	chosen int
	choose func(index int)
	zones  Zones
}

// Open shows the menu.
func (m *Menu) Open(title string, items []Item, choose func(index int)) {
	*m = Menu{title: title, items: items, choose: choose}
}

// Point moves the pointer to an item.
func (m *Menu) Point(index int) { m.chosen = index }

// Active reports whether the menu is open.
func (m *Menu) Active() bool { return m.choose != nil }

// Keys returns the menu's keys.
func (m *Menu) Keys() Keys {
	return Keys{
		{On: "up k", Label: "↑↓", Brief: "choose", Do: func() { m.move(-1) }},
		{On: "down j", Do: func() { m.move(1) }},
		{On: "enter", Label: "enter", Brief: "open", Do: m.open},
		{On: "esc", Label: "esc", Brief: "back", Do: func() { m.choose = nil }},
	}
}

func (m *Menu) move(by int) { m.chosen = (m.chosen + by + len(m.items)) % len(m.items) }

func (m *Menu) open() {
	choose := m.choose
	m.choose = nil
	choose(m.chosen)
}

// Handle takes every key and click while the menu is open, and reports whether it took msg.
func (m *Menu) Handle(msg tea.Msg) bool {
	switch msg.(type) {
	case tea.KeyMsg, tea.MouseMsg:
		if m.Active() {
			m.move(Wheel(msg))
			_ = m.Keys().Handle(msg) || m.zones.Handle(msg)
			return true
		}
	}
	return false
}

// Draw shows the menu, if it is open, in a dialog over c.
func (m *Menu) Draw(c draw.Canvas) {
	if !m.Active() {
		return
	}
	const aboutRows = 4
	m.zones.Clear()
	m.zones.Click(c, func(int, int) { m.choose = nil })
	list, about := Dialog(c, 64, len(m.items)+aboutRows, m.title).SplitY(-aboutRows)
	first := Scroll(m.chosen, len(m.items), list.Height())
	for i, item := range m.items {
		pointer, style := Pointer(i == m.chosen)
		if end := list.PrintFit(0, i-first, pointer, style.Text(" "+item.Name)); end+len(item.Note)+3 <= list.Width() {
			list.PrintRight(i-first, draw.Muted.Text(item.Note+"  "))
		}
	}
	More(list, first, len(m.items))
	m.zones.Click(list, func(_, y int) {
		m.chosen = min(first+y, len(m.items)-1)
		m.open()
	})
	rule, text := about.SplitY(1)
	rule.Fill(draw.Faint.Text("─"))
	text.Paragraph(0, draw.Muted.Text(m.items[m.chosen].About))
}

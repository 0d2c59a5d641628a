package widget

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/tui/draw"
)

// Field asks for a line of text. The zero Field is closed.
type Field struct {
	prompt   string
	input    textinput.Model
	selected bool // the text is as it was given, and typing replaces it
	submit   func(text string) error
	err      error
}

// Open shows the field. Enter calls submit, and closes the field unless that fails.
func (f *Field) Open(prompt, text string, submit func(text string) error) {
	*f = Field{prompt: prompt, input: textinput.New(), selected: true, submit: submit}
	f.input.CharLimit = 400
	f.input.KeyMap.Paste.SetEnabled(false) // it would read the clipboard of the machine logged in to
	f.input.Cursor.SetMode(cursor.CursorStatic)
	f.input.SetValue(text)
	f.input.Focus()
}

// Active reports whether the field is open.
func (f *Field) Active() bool { return f.submit != nil }

// Keys returns the keys that close the field.
func (f *Field) Keys() Keys {
	return Keys{
		{On: "enter", Label: "enter", Brief: "set", Do: func() {
			if f.err = f.submit(f.input.Value()); f.err == nil {
				f.submit = nil
			}
			f.selected = true
		}},
		{On: "esc", Label: "esc", Brief: "keep the old value", Do: func() { f.submit = nil }},
	}
}

// Handle takes every key while the field is open, and reports whether it took msg.
// A click closes the field.
func (f *Field) Handle(msg tea.Msg) bool {
	if mouse, ok := msg.(tea.MouseMsg); ok && mouse.Action == tea.MouseActionPress {
		f.submit = nil
	}
	pressed, ok := msg.(tea.KeyMsg)
	if !ok || !f.Active() {
		return false
	}
	if !f.Keys().Handle(msg) {
		if f.selected && pressed.Type == tea.KeyRunes {
			f.input.Reset()
		}
		f.selected = false
		f.input, _ = f.input.Update(msg)
	}
	return true
}

// Draw shows the field, if it is open, in a dialog over c.
func (f *Field) Draw(c draw.Canvas) {
	if !f.Active() {
		return
	}
	width := min(64, c.Width()-4)
	var problem []draw.Line
	if f.err != nil {
		problem = c.Theme().Wrap(width, draw.Bad.Text("✗ "+f.err.Error()))
	}
	inside := Dialog(c, width, 1+len(problem), f.prompt)
	text, at := []rune(f.input.Value()+" "), f.input.Position()
	style := draw.Plain
	if f.selected {
		style = draw.Accent | draw.Bold
	}
	before, line := style.Text(string(text[:at])), inside.Sub(2, 0, width-2, 1)
	inside.Print(0, 0, draw.Accent.Text("›"))
	line.Print(min(0, line.Width()-1-c.Theme().Width(before)), 0, before, draw.Reverse.Text(string(text[at])), style.Text(string(text[at+1:])))
	for y, line := range problem {
		inside.Print(0, 1+y, line...)
	}
}

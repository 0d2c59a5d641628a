package terminal

import (
	"os"

	tea "github.com/charmbracelet/bubbletea"
)

// OpenKeyboard opens the terminal for keys when standard input is something
// else. Windows sets a console's mode only through a handle that may write.
func OpenKeyboard() (*os.File, error) { return os.OpenFile(keyboard, os.O_RDWR, 0) }

// Split returns the keys that were pressed. It undoes the merging of fast typing into one
// message, and parts an escape from the letter that came hard after it, since nothing is bound to Alt.
func Split(msg tea.KeyMsg) []tea.KeyMsg { return split(msg, altIsEscape) }

func split(msg tea.KeyMsg, altIsEscape bool) []tea.KeyMsg {
	if msg.Type != tea.KeyRunes || msg.Paste {
		return []tea.KeyMsg{msg}
	}
	var keys []tea.KeyMsg
	if msg.Alt && altIsEscape {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyEscape})
	}
	for _, r := range msg.Runes {
		if r != 0 { // Windows reports Alt, Ctrl and dead keys as they go down, with no character
			keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	}
	return keys
}

package draw

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	"golang.org/x/text/unicode/norm"
)

// Span is a piece of text in one style.
type Span struct {
	Text  string
	Style Style
}

// Line is a row of spans.
type Line []Span

// Text returns text in the style s.
func (s Style) Text(text string) Span { return Span{text, s} }

// Textf returns formatted text in the style s.
func (s Style) Textf(format string, values ...any) Span {
	return Span{fmt.Sprintf(format, values...), s}
}

// widths counts Greek letters and box lines as one cell, whatever the locale.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// Clean makes one line of anyone's text safe to show: control characters become
// spaces or question marks, and under an ASCII theme symbols are spelt out.
func (t Theme) Clean(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return (r < ' ' || r > '~') && (t.ASCII || !isDrawing(r)) }) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r) && r != noBreak:
			b.WriteByte(' ')
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		case unicode.IsControl(r):
			b.WriteByte('?')
		case t.ASCII && r >= utf8.RuneSelf:
			b.WriteString(spell(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// isDrawing picks out box lines and blocks, which are most of a frame and need no look-up.
func isDrawing(r rune) bool { return r >= '─' && r <= '▟' }

const noBreak = '\u00a0'

// spellings pairs groups of symbols with the ASCII that stands for each of them.
var spellings = []string{
	"μ", "mu", "ν", "nu", "Δ", "Delta", "Σ∑", "sum", "ζ", "zeta", "λ", "lambda", "γ", "gamma", "ε", "eps",
	"Φ", "Phi", "φ", "phi", "χ", "chi", "σ", "sigma", "β", "beta", "α", "alpha", "δ", "delta", "√", "sqrt", "∞", "inf",
	"‖", "||", "≥⪰", ">=", "≤", "<=", "≠", "!=", "≈∼\u0303", "~", "±", "+-", "×✗✕", "x", "½", "1/2", "…", "...", "²", "^2", "³", "^3",
	"−–—─╌┄╴╶", "-", "━═", "=", "│┃▏▕┿┷╂╷", "|", "┊┆╎", ":", "╭╮╰╯┌┐└┘├┤┬┴┼✓", "+", "′’‘\u0304", "'", "“”", `"`, "⁄", "/",
	"·░▁▂", ".", "▒▃▄", ":", "▚▓█▉▊▋▌▐▀▅▆▇■", "#", "▍▎", "|", "●◉", "O", "○◦◇□", "o", "•◆★", "*",
	"▸▶►→›⟩", ">", "◂◀◄←‹⟨", "<", "▲▴↑", "^", "▼▾↓", "v", "⇒", "=>", "∈", "in",
}

func spell(r rune) string {
	for pair := range slices.Chunk(spellings, 2) {
		if strings.ContainsRune(pair[0], r) {
			return pair[1]
		}
	}
	if unicode.Is(unicode.Mn, r) {
		return ""
	}
	if base := norm.NFKD.String(string(r)); base[0] < utf8.RuneSelf { // é, ₀ and the like
		return base[:1]
	}
	return "?"
}

// Width returns the number of cells that the spans take.
func (t Theme) Width(spans ...Span) int {
	width := 0
	for _, span := range spans {
		for _, r := range t.Clean(span.Text) {
			width += runeWidth(r)
		}
	}
	return width
}

func runeWidth(r rune) int {
	if r < 0x300 || isDrawing(r) {
		return 1
	}
	return widths.RuneWidth(r)
}

// Paint returns the spans as one line of text, with escape sequences for their styles.
func (t Theme) Paint(spans ...Span) string {
	c := NewCanvas(t, t.Width(spans...), 1)
	c.Print(0, 0, spans...)
	return c.String()
}

// Wrap breaks the spans into lines of at most width cells, at spaces and newlines.
func (t Theme) Wrap(width int, spans ...Span) []Line {
	w := wrapper{width: max(width, 2), lines: []Line{nil}}
	for _, span := range spans {
		for i, paragraph := range strings.Split(span.Text, "\n") {
			if i > 0 {
				w.endWord()
				w.newLine()
			}
			for _, r := range t.Clean(paragraph) {
				w.add(r, span.Style)
			}
		}
	}
	w.endWord()
	return w.lines
}

// wrapper fills lines a word at a time. A word may change style part way.
type wrapper struct {
	lines                    []Line
	word                     Line
	width, used, gap, length int
}

func (w *wrapper) add(r rune, style Style) {
	if r == ' ' || w.length+runeWidth(r) > w.width {
		w.endWord()
	}
	if r == ' ' {
		w.gap++
		return
	}
	if len(w.word) == 0 || w.word[len(w.word)-1].Style != style {
		w.word = append(w.word, Span{Style: style})
	}
	w.word[len(w.word)-1].Text += string(r)
	w.length += runeWidth(r)
}

func (w *wrapper) endWord() {
	if w.word == nil {
		return
	}
	if w.used+w.gap+w.length > w.width {
		w.newLine()
	}
	last := &w.lines[len(w.lines)-1]
	*last = append(append(*last, Plain.Text(strings.Repeat(" ", w.gap))), w.word...)
	w.used += w.gap + w.length
	w.word, w.gap, w.length = nil, 0, 0
}

func (w *wrapper) newLine() { w.lines, w.used, w.gap = append(w.lines, nil), 0, 0 }

package draw

import "fmt"

// Patch returns the bytes that turn a terminal showing c into one showing next,
// and updates c to match. Both must be whole canvases of one size and theme.
//
// All changed text goes first. Heatmap cells follow only while the patch is
// shorter than budget bytes, and complete says whether they all went.
func (c Canvas) Patch(next Canvas, budget int) (patch []byte, complete bool) {
	w := writer{theme: c.theme}
	cursor := -1
	for _, picture := range []bool{false, true} {
		for i, wanted := range next.cells {
			if wanted.picture != picture || wanted.looksLike(c.cells[i]) {
				continue
			}
			if picture && len(w.out) >= budget {
				return w.finish(), false
			}
			if c.cells[i] = wanted; wanted.text == "" {
				continue
			}
			switch row, column := i/c.stride, i%c.stride; {
			case cursor < 0 || cursor > i || cursor%c.stride == 0 || cursor/c.stride != row:
				w.out = fmt.Appendf(w.out, "\x1b[%d;%dH", row+1, column+1)
			case cursor < i:
				w.out = fmt.Appendf(w.out, "\x1b[%dC", i-cursor)
			}
			w.write(wanted)
			if cursor = i + 1; cursor < len(next.cells) && next.cells[cursor].text == "" {
				cursor++
			}
		}
	}
	return w.finish(), true
}

func (c cell) looksLike(other cell) bool {
	if c.text == " " && other.text == " " && (c.flags|other.flags)&Reverse == 0 {
		return c.bg == other.bg
	}
	return c.text == other.text && c.pen == other.pen
}

// writer turns cells into bytes, changing its pen as seldom as it can.
type writer struct {
	theme Theme
	pen   pen
	out   []byte
}

func (w *writer) write(c cell) {
	switch {
	case c.text == " " && (c.flags|w.pen.flags)&Reverse == 0:
		c.fg, c.flags = w.pen.fg, w.pen.flags
	case c.text == upperHalf && c.picture && c.bg != 0 && (c.fg == w.pen.bg || c.bg == w.pen.fg):
		c.text, c.fg, c.bg = lowerHalf, c.bg, c.fg
	}
	w.out = append(w.theme.appendPen(w.out, w.pen, c.pen), c.text...)
	w.pen = c.pen
}

func (w *writer) finish() []byte { return w.theme.appendPen(w.out, w.pen, pen{}) }

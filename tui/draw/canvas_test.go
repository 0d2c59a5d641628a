package draw_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/cellbuf"
	"pgregory.net/rapid"

	"github.com/planted-explorer/planted/tui/draw"
)

var anyTheme = rapid.Custom(func(t *rapid.T) draw.Theme {
	return draw.Theme{Depth: draw.Depth(rapid.IntRange(0, 3).Draw(t, "depth")), Light: rapid.Bool().Draw(t, "light"), ASCII: rapid.Bool().Draw(t, "ascii")}
})

var awkward = rapid.StringOf(rapid.RuneFrom([]rune("ab  μ‖漢字e\u0301\x1b\n\t\u009b\u202e\ufffd")))

func scribble(t *rapid.T, c draw.Canvas) {
	place := rapid.IntRange(-3, 14)
	for range rapid.IntRange(0, 6).Draw(t, "strokes") {
		part := c.Sub(place.Draw(t, "x"), place.Draw(t, "y")/3, place.Draw(t, "width"), place.Draw(t, "height"))
		style := rapid.SampledFrom([]draw.Style{draw.Plain, draw.Good, draw.Bad | draw.Bold, draw.Accent | draw.Reverse}).Draw(t, "style")
		if rapid.Bool().Draw(t, "text") {
			part.Paragraph(0, style.Text(awkward.Draw(t, "words")))
			continue
		}
		step := rapid.IntRange(1, 7).Draw(t, "step")
		p, _ := draw.Heatmap{Nodes: 12, At: func(i, j int) float64 { return float64(i * j * step % 5) }}.Sample(t.Context(), 12)
		p.Draw(part, draw.Look{})
	}
}

func TestACanvasHoldsOnlyWhatFitsAndIsSafe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		theme := anyTheme.Draw(t, "theme")
		c := draw.NewCanvas(theme, 12, 5)
		scribble(t, c)
		lines := strings.Split(regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(c.String(), ""), "\n")
		if len(lines) != 5 {
			t.Fatalf("%d lines", len(lines))
		}
		for _, line := range lines {
			unsafe := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) || theme.ASCII && r > unicode.MaxASCII }
			if ansi.StringWidth(line) > 12 || strings.ContainsFunc(line, unsafe) {
				t.Fatalf("line %q", line)
			}
		}
	})
}

// screen is a terminal that knows the sequences a patch may use.
type screen struct {
	*cellbuf.Buffer
	x, y  int
	style cellbuf.Style
}

func (s *screen) write(t *rapid.T, data string) {
	parser := ansi.NewParser()
	for data != "" {
		text, width, n, _ := ansi.DecodeSequence(data, ansi.NormalState, parser)
		for strings.HasPrefix(data[n:], "\u0301") {
			text, n = text+"\u0301", n+len("\u0301")
		}
		data = data[n:]
		first, _ := parser.Param(0, 1)
		second, _ := parser.Param(1, 1)
		switch {
		case text == "\n":
			s.x, s.y = 0, s.y+1
		case width > 0:
			s.SetCell(s.x, s.y, &cellbuf.Cell{Rune: []rune(text)[0], Comb: []rune(text)[1:], Width: width, Style: s.style})
			s.x = min(s.x+width, s.Width()-1) // wrapping is off
		case parser.Command() == 'H':
			s.x, s.y = second-1, first-1
		case parser.Command() == 'C':
			s.x = min(s.x+first, s.Width()-1)
		case parser.Command() == 'm':
			cellbuf.ReadStyle(parser.Params(), &s.style)
		default:
			t.Fatalf("unexpected sequence %q", text)
		}
	}
}

// look describes what the eye sees, so that ▀ in two colours equals ▄ in the same two swapped.
func (s *screen) look() string {
	var b strings.Builder
	for y := range s.Height() {
		for x := range s.Width() {
			c := *s.Cell(x, y)
			switch {
			case c.Rune == '▄' && c.Style.Bg != nil:
				c.Rune, c.Style.Fg, c.Style.Bg = '▀', c.Style.Bg, c.Style.Fg
			case c.Rune == ' ' && c.Style.Attrs&cellbuf.ReverseAttr == 0:
				c.Style = cellbuf.Style{Bg: c.Style.Bg}
			}
			b.WriteString(strconv.Quote(c.String() + c.Style.Sequence()))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func TestPatchesLeadToTheSameScreenAsAWholeFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		theme := anyTheme.Draw(t, "theme")
		theme.Depth = max(theme.Depth, draw.Color16) // without colour, String leaves out bold too
		shown, patched := draw.NewCanvas(theme, 12, 5), screen{Buffer: cellbuf.NewBuffer(12, 5)}
		var next draw.Canvas
		for range 4 { // some frames are cut short and then replaced, as on a slow link
			next = draw.NewCanvas(theme, 12, 5)
			scribble(t, next)
			patch, _ := shown.Patch(next, rapid.IntRange(0, 300).Draw(t, "budget"))
			patched.write(t, string(patch))
		}
		for complete := false; !complete; {
			var patch []byte
			patch, complete = shown.Patch(next, 40)
			patched.write(t, string(patch))
		}
		whole := screen{Buffer: cellbuf.NewBuffer(12, 5)}
		whole.write(t, next.String())
		if patched.look() != whole.look() {
			t.Fatalf("patched:\n%s\nwhole:\n%s", patched.look(), whole.look())
		}
		if patch, _ := shown.Patch(next, 40); len(patch) > 0 {
			t.Fatalf("an unchanged frame costs %q", patch)
		}
	})
}

func TestTextGoesBeforePictures(t *testing.T) {
	theme := draw.Theme{Depth: draw.Color256}
	next := draw.NewCanvas(theme, 40, 9)
	p, _ := blocks(nil).Sample(t.Context(), 12)
	p.Draw(next, draw.Look{})
	next.Print(0, 8, draw.Plain.Text("0.42"))
	patch, complete := draw.NewCanvas(theme, 40, 9).Patch(next, 0)
	if complete || string(patch) != "\x1b[9;1H0.42" {
		t.Errorf("with no budget: %q, complete %v", patch, complete)
	}
}

func TestWrapKeepsWordsWholeAcrossStyles(t *testing.T) {
	c := draw.NewCanvas(draw.Theme{ASCII: true}, 12, 4)
	c.Paragraph(0, draw.Plain.Text("raise the "), draw.Bold.Text("μ"), draw.Plain.Text("-slider\nunbreakable_word and more"))
	if want := "raise the\nmu-slider\nunbreakable_\nword and ..."; c.String() != want {
		t.Errorf("got\n%s\nwant\n%s", c.String(), want)
	}
}

package explore

import (
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// page is the panel in sight when the window has room for only one.
type page int

const (
	settingPage page = iota
	heatmapPage
	theoryPage
	pages
)

func (s *Screen) turn(by int) { s.page = (s.page + page(by) + pages) % pages }

// Draw lays the screen out for the canvas.
func (s *Screen) Draw(c draw.Canvas) {
	s.zones.Clear()
	s.viewer.Hide()
	s.paged = c.Width() < 76 || c.Height() < 14
	switch {
	case s.Enlarged():
		s.drawEnlarged(c)
	case s.paged:
		s.drawPage(c)
	default:
		s.drawPanels(c)
	}
	s.menu.Draw(c)
	s.field.Draw(c)
}

func (s *Screen) drawPanels(c draw.Canvas) {
	verdictRows := 2
	if s.Setting().Weights != model.MLE && c.Width() < 120 { // the reason for a failure then blames the weights too
		verdictRows = 3
	}
	rest, verdict := c.SplitY(-verdictRows)
	s.drawVerdict(verdict)
	rulerRows := 2
	if c.Height() >= 30 {
		rulerRows = 4
	}
	main, ruler := rest.SplitY(-rulerRows)
	s.drawRuler(ruler)

	// The heatmap takes what a square needs, and the side panels share the rest within reason.
	square := max(2*(main.Height()-5)+6, 28)
	side := min(max((c.Width()-square)/2, 23, c.Width()/4), 56)
	left, rest := main.SplitX(side)
	middle, right := rest.SplitX(-side)
	s.drawSetting(left)
	s.drawHeatmap(middle)
	s.drawTheory(right)
}

// drawPage keeps the chosen control and the verdict under whichever panel is in sight.
func (s *Screen) drawPage(c draw.Canvas) {
	rest, verdict := c.SplitY(-min(max(c.Height()/6, 1), 3))
	s.drawVerdict(verdict)
	if c.Height() >= 18 {
		var ruler draw.Canvas
		rest, ruler = rest.SplitY(-2)
		s.drawRuler(ruler)
	}
	if s.page == settingPage {
		s.drawSetting(rest)
		return
	}
	main, slider := rest.SplitY(-1)
	s.drawControl(slider.Sub(0, 0, slider.Width()-1, 1), s.focused())
	switch {
	case s.page == theoryPage:
		s.drawTheory(main)
	case main.Height() < 14: // a frame would cost too much of the picture
		picture, caption := main.SplitX(2*main.Height() + 2)
		s.viewer.Draw(picture)
		s.drawCaption(caption.Sub(0, 1, caption.Width()-1, caption.Height()-1))
	default:
		s.drawHeatmap(main)
	}
}

func (s *Screen) title() string {
	switch subject, _, _ := strings.Cut(s.caption, ","); {
	case s.caption != "" && s.viewer.Sorted() == 0:
		return subject + ", shuffled"
	case s.caption != "" && s.viewer.Sorted() < 1:
		return subject + ", sorting…"
	case s.caption != "":
		return s.caption
	case !s.solve.allowed:
		return "Not solved yet"
	}
	return "Updating…"
}

func (s *Screen) drawHeatmap(c draw.Canvas) {
	title := s.title()
	for _, word := range []string{" sorted", " the", " snapshots"} {
		if len(title)+5 > c.Width() {
			title = strings.Replace(title, word, "", 1)
		}
	}
	s.viewer.Draw(widget.Panel(c, title))
	s.zones.Click(c.Sub(0, 0, c.Width(), 1), func(int, int) { s.nextView() })
	if s.blocksFromNoise() {
		_, edge := c.SplitY(-1)
		warning := draw.Warn.Text(" " + noiseWarning + " ")
		if edge.Width() < 39 {
			warning.Text = " These blocks are noise "
		}
		edge.PrintCentre(0, warning)
	}
}

// drawCaption is for a picture that has no frame. It returns the row after the last.
func (s *Screen) drawCaption(c draw.Canvas) int {
	y := c.Paragraph(0, draw.Bold.Text(s.title()), draw.Muted.Text("\n"+s.Setting().PartitionWords()))
	if s.blocksFromNoise() {
		y = c.Paragraph(y, draw.Warn.Text(noiseWarning))
	}
	return y
}

const noiseWarning = "Sorting makes blocks out of noise"

// blocksFromNoise reports whether the picture is sorted by clusters that are little better than a guess.
func (s *Screen) blocksFromNoise() bool {
	return s.order() == Found && s.caption != "" && s.solve.result.ARI < 0.1
}

// drawEnlarged gives the heatmap every row, and puts the words beside it where they fit.
func (s *Screen) drawEnlarged(c draw.Canvas) {
	const wordsWidth = 30
	picture, words := c.SplitY(-3)
	if spare := c.Width() - 2*c.Height(); spare >= wordsWidth {
		width := min(spare, wordsWidth*3/2)
		picture, words = c.Sub((spare-width)/2, 0, 2*c.Height()+width, c.Height()).SplitX(-width)
		words = words.Sub(0, 1, width-1, c.Height()-1)
		y := s.drawCaption(words.Sub(1, 0, words.Width()-1, words.Height()))
		keys := widget.Keys{{Label: "esc", Brief: "back"}, {Label: "?", Brief: "help"}, {Label: "q", Brief: "quit"}}
		words.Print(1, words.Height()-1, keys.Line(c.Theme(), width)...)
		words = words.Sub(0, y+1, words.Width(), words.Height()-y-2)
		s.drawControl(words.Sub(0, 0, words.Width(), 1), s.focused())
		numbers, verdict := words.Sub(0, 2, words.Width()+1, words.Height()-2).SplitY(min(5, max(words.Height()-8, 0)))
		rows := s.predictorSection().rows[:2]
		if !s.scene.Concealed {
			rows = append(rows, s.chanceSection(numbers.Width() - 2).rows[:2]...)
		}
		drawRows(numbers, rows)
		s.drawVerdict(verdict)
	} else {
		slider, verdict := words.SplitY(1)
		end := slider.PrintRight(0, draw.Accent.Text("esc"), draw.Muted.Text(" back "))
		s.drawControl(slider.Sub(0, 0, min(end-2, 48), 1), s.focused())
		s.drawVerdict(verdict)
	}
	s.viewer.Draw(picture)
}

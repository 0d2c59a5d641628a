package lesson

import (
	"slices"
	"strings"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

const (
	explorerRows = 10  // the least that a screen can draw in
	textWidth    = 116 // longer lines are hard to read
)

// row is a line of the lesson's text, with the columns at which its choices start.
type row struct {
	line    draw.Line
	choices map[int][2]int // from a choice to its first column and width
}

func (p *player) draw(c draw.Canvas) {
	p.watch()
	p.zones.Clear()
	if p.explorer.Enlarged() {
		p.explorer.Draw(c)
		return
	}
	width := min(c.Width()-2, textWidth)
	before, after := p.before(c.Theme(), width), p.after(c.Theme(), width)
	// One height serves the whole step, so that the picture does not jump.
	height := min(max(len(before), len(after)), max(3, c.Height()-explorerRows-1))
	rows := before
	if p.done {
		rows = after
	}
	p.pages = (len(rows) + height - 1) / height
	p.page = min(p.page, p.pages-1)

	title, rest := c.SplitY(1)
	text, stage := rest.SplitY(height)
	p.drawTitle(title)
	for i, r := range rows {
		y := i - p.page*height
		text.Print(1, y, r.line...)
		for choice, place := range r.choices {
			if y >= 0 && y < height {
				p.zones.Click(text.Sub(1+place[0], y, place[1], 1), func(int, int) { p.answer(choice) })
			}
		}
	}
	widget.More(text, p.page*height, len(rows))
	p.explorer.Draw(stage)
}

func (p *player) drawTitle(c draw.Canvas) {
	c.Fill(draw.Faint.Text("─"))
	brief, next := p.next()
	start := c.PrintRight(0, draw.Muted.Textf(" %d/%d  ", p.index+1, len(p.lesson.Steps)), (draw.Accent | draw.Bold).Text("n"), draw.Muted.Text(" "+brief+" "))
	left, right := c.SplitX(start)
	p.zones.Click(right, func(int, int) { next() })
	names := draw.Line{draw.Muted.Text(" " + p.lesson.Title + " ›"), (draw.Accent | draw.Bold).Text(" " + p.step().Title + " ")}
	if c.Theme().Width(names...) > left.Width() {
		names = names[1:]
	}
	left.PrintFit(0, 0, names...)
}

// wrap breaks the spans into rows, and keeps an equation such as μ = 0.7 on one.
func wrap(theme draw.Theme, width int, spans ...draw.Span) []row {
	spans = slices.Clone(spans)
	for i, span := range spans {
		spans[i].Text = strings.ReplaceAll(span.Text, " = ", "\u00a0=\u00a0")
	}
	var rows []row
	for _, line := range theme.Wrap(width, spans...) {
		rows = append(rows, row{line: line})
	}
	return rows
}

// before is the scene, the question and its choices, which share a row where they fit.
func (p *player) before(theme draw.Theme, width int) []row {
	step := p.step()
	rows := wrap(theme, width, draw.Plain.Text(step.Say+" "), draw.Bold.Text(step.Ask))
	if apart := wrap(theme, width, draw.Plain.Text(step.Say+"\n"), draw.Bold.Text(step.Ask)); len(apart) == len(rows) {
		rows = apart
	}
	used := width
	for i, text := range step.Choices {
		choice := draw.Line{(draw.Accent | draw.Bold).Text(letter(i) + ") "), draw.Plain.Text(text)}
		size := theme.Width(choice...)
		if used+size > width {
			for _, r := range wrap(theme, width, choice...) {
				rows = append(rows, row{r.line, map[int][2]int{i: {0, size}}})
			}
			used = size + len(choiceGap)
			continue
		}
		last := &rows[len(rows)-1]
		last.line = append(append(last.line, draw.Plain.Text(choiceGap)), choice...)
		last.choices[i] = [2]int{used, size}
		used += size + len(choiceGap)
	}
	return rows
}

const choiceGap = "    "

// after says how it went, and why.
func (p *player) after(theme draw.Theme, width int) []row {
	step := p.step()
	opening := draw.Plain.Text(step.Say)
	if step.Goal != nil {
		opening = (draw.Good | draw.Bold).Text("✓ Done.")
	} else if step.Ask != "" {
		answer := strings.TrimSuffix(step.Choices[step.Answer], ".") + "."
		switch p.guess {
		case step.Answer:
			opening = (draw.Good | draw.Bold).Text("✓ " + answer)
		case noGuess:
			opening = draw.Bold.Text("The answer: " + answer)
		default:
			opening = (draw.Warn | draw.Bold).Text("✗ In fact: " + answer)
		}
	}
	return wrap(theme, width, opening, draw.Plain.Text(" "+step.Explain))
}

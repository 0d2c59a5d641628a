package lesson

import (
	"slices"
	"strings"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/homework"
	"github.com/planted-explorer/planted/tui/lessonfile"
)

// row is a line of the lesson's text, with the columns at which its choices start.
type row struct {
	line    draw.Line
	choices map[int][2]int // from a choice to its first column and width
}

// typesetter breaks a step's words into rows.
type typesetter struct {
	theme draw.Theme
	width int
	airy  bool // blank lines part the paragraphs, and each choice has a row
}

// wrap keeps an equation such as μ = 0.7 on one row.
func (t typesetter) wrap(spans ...draw.Span) []row {
	if !slices.ContainsFunc(spans, func(span draw.Span) bool { return strings.TrimSpace(span.Text) != "" }) {
		return nil
	}
	spans = slices.Clone(spans)
	for i, span := range spans {
		spans[i].Text = strings.ReplaceAll(span.Text, " = ", "\u00a0=\u00a0")
	}
	var rows []row
	for _, line := range t.theme.Wrap(t.width, spans...) {
		rows = append(rows, row{line: line})
	}
	return rows
}

func (t typesetter) join(paragraphs ...[]row) []row {
	var rows []row
	for _, paragraph := range paragraphs {
		if t.airy && paragraph != nil {
			rows = append(rows, row{})
		}
		rows = append(rows, paragraph...)
	}
	return rows
}

func (t typesetter) formula(text string) []row {
	rows := t.wrap((draw.Accent | draw.Bold).Text(text))
	for i, r := range rows {
		margin := strings.Repeat(" ", max(0, min(t.width, 64)-t.theme.Width(r.line...))/2)
		rows[i].line = append(draw.Line{draw.Plain.Text(margin)}, r.line...)
	}
	return rows
}

func (t typesetter) current(step lessonfile.Step, a attempt) []row {
	if a.done {
		return t.after(step, a)
	}
	return t.before(step, a)
}

// before is the scene, and the question with its choices.
func (t typesetter) before(step lessonfile.Step, a attempt) []row {
	var hint []row
	if a.hinted {
		hint = t.wrap(draw.Muted.Text("Hint: " + step.Hint))
	}
	question := t.wrap(draw.Bold.Text(step.Ask))
	if step.Number == nil {
		question = append(question, t.choices(step.Choices)...)
	} else {
		question = append(question, t.entry(a)...)
	}
	return t.join(t.wrap(draw.Plain.Text(step.Say)), t.formula(step.Formula), question, hint)
}

func (t typesetter) entry(a attempt) []row {
	line := draw.Line{(draw.Accent | draw.Bold).Text("› " + a.typed), draw.Reverse.Text(" ")}
	if a.typed == "" {
		line = append(line, draw.Muted.Text(" type a number, then enter"))
	}
	rows := []row{{line: line}}
	if a.mistyped != nil {
		rows = append(rows, t.wrap(draw.Warn.Text(a.mistyped.Error()))...)
	}
	return rows
}

// choices share a row where they fit.
func (t typesetter) choices(texts []string) []row {
	const gap = "   "
	var rows []row
	used := t.width
	for i, text := range texts {
		choice := draw.Line{(draw.Accent | draw.Bold).Text(letter(i) + ") "), draw.Plain.Text(text)}
		size := t.theme.Width(choice...)
		if used+size > t.width || t.airy {
			for _, r := range t.wrap(choice...) {
				rows = append(rows, row{r.line, map[int][2]int{i: {0, size}}})
			}
			used = size + len(gap)
			continue
		}
		last := &rows[len(rows)-1]
		last.line = append(append(last.line, draw.Plain.Text(gap)), choice...)
		last.choices[i] = [2]int{used, size}
		used += size + len(gap)
	}
	return rows
}

// after says how it went, and why.
func (t typesetter) after(step lessonfile.Step, a attempt) []row {
	explain := draw.Plain.Text(step.Explain)
	switch {
	case step.Ask == "" && step.Goal == nil:
		return t.join(t.wrap(draw.Plain.Text(step.Say)), t.formula(step.Formula), t.wrap(explain))
	case t.airy:
		return t.join(append(t.wrap(draw.Muted.Text(step.Ask)), t.wrap(verdict(step, a))...), t.formula(step.Formula), t.wrap(explain))
	}
	return t.join(t.wrap(verdict(step, a), draw.Plain.Text(" "), explain), t.formula(step.Formula))
}

// verdict gives a tick only to the learner's own right answer.
func verdict(step lessonfile.Step, a attempt) draw.Span {
	if step.Goal != nil && a.outcome == homework.Right {
		return (draw.Good | draw.Bold).Text("✓ Done.")
	}
	if step.Goal != nil {
		return draw.Bold.Text("The move: " + homework.Moves(step, step.Solution) + ".")
	}
	answer := strings.TrimSuffix(step.Choices[step.Answer], ".") + "."
	switch a.outcome {
	case homework.Right:
		return (draw.Good | draw.Bold).Text("✓ Right: " + answer)
	case homework.Wrong:
		return (draw.Warn | draw.Bold).Text("✗ In fact: " + answer)
	}
	return draw.Bold.Text("The answer: " + answer)
}

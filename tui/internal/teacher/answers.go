package teacher

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/tui/classroom"
	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// question names a poll.
type question struct {
	lesson string
	step   int
}

func questionOf(p classroom.Poll) question { return question{p.Lesson, p.Step} }

// answers charts one question for a projector: with no names, and with the right answer kept back until it is asked for.
type answers struct {
	*Desk
	shown    question
	held     bool // it stays on this question, wherever the class goes
	revealed bool
	enlarged bool
}

// Answers returns the screen of the class's answers.
func (d *Desk) Answers() widget.Screen { return &answers{Desk: d} }

// current returns the polls, and the index of the one to show: unless one is held, that at which most students are.
func (a *answers) current() (polls []classroom.Poll, index int) {
	polls = a.class.Polls()
	index = slices.IndexFunc(polls, func(p classroom.Poll) bool { return questionOf(p) == a.shown })
	if index >= 0 && a.held {
		return polls, index
	}
	for i, p := range polls {
		if index < 0 || p.Here > polls[index].Here {
			index = i
		}
	}
	if index >= 0 {
		a.shown = questionOf(polls[index])
	}
	a.follow()
	return polls, index
}

func (a *answers) follow() { a.held, a.revealed = false, false }

func (a *answers) turn(by int) {
	polls, index := a.current()
	if index+by >= 0 && index+by < len(polls) {
		a.shown, a.held, a.revealed = questionOf(polls[index+by]), true, false
	}
}

// advance is all that a clicker needs: it reveals the answer, and then goes to where the class is.
func (a *answers) advance() {
	if a.revealed {
		a.follow()
	} else {
		a.held, a.revealed = true, true
	}
}

func (a *answers) Keys() widget.Keys {
	advance := "reveal"
	if a.revealed {
		advance = "go on"
	}
	keys := widget.Keys{
		{On: "space enter pgdown", Label: "space", Brief: advance, Help: "show the right answer, and then follow the class again", Do: a.advance},
		{On: "left h pgup", Label: "←→", Brief: "question", Help: "hold an earlier or a later question", Do: func() { a.turn(-1) }},
		{On: "right l", Do: func() { a.turn(1) }},
		{On: "f", Label: "f", Brief: "project", Help: "hide the tabs and the keys, or show them", Do: func() { a.enlarged = !a.enlarged }},
		{On: "X", Label: "X", Help: "forget all the answers so far", Do: a.class.Forget},
	}
	switch {
	case a.enlarged:
		keys = append(keys, widget.Key{On: "esc", Do: func() { a.enlarged = false }})
	case a.held:
		keys = append(keys, widget.Key{On: "esc", Label: "esc", Brief: "follow", Help: "follow the class", Do: a.follow})
	}
	return keys
}

func (a *answers) Update(msg tea.Msg) { a.update(msg, a.Keys()) }

// Enlarged implements widget.Enlarger.
func (a *answers) Enlarged() bool { return a.enlarged }

func (a *answers) Draw(c draw.Canvas) {
	polls, index := a.current()
	if index < 0 {
		a.drawInvitation(c, strings.Replace(a.join, "ssh", "ssh -t", 1)+" lesson 1", "Answers appear here when someone reaches a question.")
		return
	}
	p := polls[index]
	note := draw.Muted.Textf("step %d of %d", p.Step, p.Steps)
	c = widget.Pad(widget.Pad(widget.Panel(c, p.Lesson, note)))
	if c.Height() > 14 {
		_, c = c.SplitY(1)
	}
	c, foot := c.SplitY(-1)
	ask, _ := c.SplitY(max(2, c.Height()-len(p.Choices)))
	_, chart := c.SplitY(min(ask.Paragraph(0, draw.Bold.Text(p.Ask))+1, ask.Height()))
	drawBars(chart, barsOf(p, chart.Height()/2), a.revealed)
	end := foot.PrintRight(0, draw.Muted.Textf("  %d at this step", p.Here))
	foot.Sub(0, 0, end, 1).PrintFit(0, 0, a.summary(p)...)
}

func (a *answers) summary(p classroom.Poll) draw.Line {
	answered, right := 0, 0
	for _, v := range p.Answers {
		answered += v.Count
		if v.Correct {
			right += v.Count
		}
	}
	if !a.revealed {
		return draw.Line{draw.Plain.Textf("%d answered", answered)}
	}
	line := draw.Line{draw.Plain.Textf("%d of %d right", right, answered)}
	if p.Choices == nil {
		line = append(line, draw.Plain.Text(". The answer is "), (draw.Good | draw.Bold).Text(p.Right))
	}
	return line
}

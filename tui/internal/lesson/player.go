package lesson

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/tui/internal/explore"
	"github.com/planted-explorer/planted/tui/internal/pane"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/lessonfile"
	"github.com/planted-explorer/planted/tui/trialview"
)

// player takes a learner through one lesson.
type player struct {
	env      *widget.Env
	lesson   *lessonfile.Lesson
	explorer *explore.Screen
	leave    func(finished bool)

	index int
	done  bool // the question is answered, or the goal reached
	guess int  // the choice made, or noGuess
	page  int  // of the text, where the window is too small for all of it
	pages int
	zones widget.Zones
}

const noGuess = -1

var orders = map[string]trialview.Order{"found": trialview.Found, "truth": trialview.Truth, "observed": trialview.Shuffled}

func newPlayer(env *widget.Env, l *lessonfile.Lesson, leave func(finished bool)) *player {
	p := &player{env: env, lesson: l, explorer: explore.New(env, l.Steps[0].Setting), leave: leave}
	p.start(0)
	return p
}

func (p *player) step() lessonfile.Step { return p.lesson.Steps[p.index] }

func (p *player) asking() bool { return !p.done && p.step().Ask != "" }

func (p *player) start(index int) {
	p.index, p.guess, p.page = index, noGuess, 0
	step := p.step()
	p.done = step.Ask == "" && step.Goal == nil
	scene := explore.Scene{
		Setting: step.Setting, Free: append([]string{}, step.Move...),
		Look: pane.Look{View: pane.ViewNamed(step.View), Order: orders[step.Order], Snapshot: step.Snapshot, Concealed: p.asking()},
	}
	if len(step.Move) > 0 {
		scene.Focus = step.Move[0]
	}
	p.explorer.Stage(scene)
}

func (p *player) answer(guess int) {
	p.guess, p.done, p.page = guess, true, 0
	p.explorer.Reveal()
}

// watch notices when the graph on screen meets the goal.
func (p *player) watch() {
	goal, result := p.step().Goal, p.explorer.Result()
	if !p.done && goal != nil && result != nil && goal.Met(p.explorer.Setting(), result) {
		p.done, p.page = true, 0
	}
}

// next is all that a lecturer needs to press: it turns the page, gives the
// answer, makes the move, or goes on to the next step.
func (p *player) next() (brief string, do func()) {
	scene := p.explorer.Scene()
	switch {
	case p.page+1 < p.pages:
		return "more", func() { p.page++ }
	case p.asking():
		return "tell me", func() { p.answer(noGuess) }
	case !p.done && scene.Setting.String() != p.step().Solution.String():
		scene.Setting = p.step().Solution
		return "show me", func() { p.explorer.Stage(scene) }
	case p.index+1 < len(p.lesson.Steps):
		return "next", func() { p.start(p.index + 1) }
	}
	return "finish", func() { p.leave(true) }
}

func (p *player) back() {
	if p.page > 0 {
		p.page--
	} else {
		p.start(max(0, p.index-1))
	}
}

func letter(choice int) string { return string(rune('a' + choice)) }

// keys puts the lesson's keys before the explorer's, unless that is busy with a field or a large picture.
func (p *player) keys() widget.Keys {
	if p.explorer.Typing() {
		return p.explorer.Keys()
	}
	var keys widget.Keys
	if choices := p.step().Choices; p.asking() {
		for i := range choices {
			keys = append(keys, widget.Key{On: letter(i), Do: func() { p.answer(i) }})
		}
		keys[0].Label, keys[0].Brief = "a-"+letter(len(choices)-1), "answer"
	}
	brief, next := p.next()
	keys = append(keys,
		widget.Key{On: "n", Label: "n", Brief: brief, Help: "go on: give the answer, make the move, or start the next step", Do: next},
		widget.Key{On: "p", Label: "p", Brief: "back", Help: "go back a step", Do: p.back})
	// The explorer binds esc only while it has something to close.
	return slices.Concat(keys, p.explorer.Keys(), widget.Keys{
		{On: "esc", Label: "esc", Brief: "lessons", Help: "go back to the list", Do: func() { p.leave(false) }},
		{On: "e", Label: "e", Help: "take this setting to the Explore screen", Do: func() { p.env.Send(widget.Explore{Setting: p.explorer.Setting()}) }},
	})
}

func (p *player) update(msg tea.Msg) {
	if p.explorer.Typing() || !p.keys().Handle(msg) && !p.zones.Handle(msg) {
		p.explorer.Update(msg)
	}
}

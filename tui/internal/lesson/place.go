package lesson

import "github.com/planted-explorer/planted/tui/classroom"

// Place implements widget.Reporter.
func (s *Screen) Place() classroom.Place {
	p := s.player
	if p == nil {
		return classroom.Place{}
	}
	step := p.step()
	place := classroom.Place{Lesson: p.lesson.Title, Step: p.index + 1, Steps: len(p.lesson.Steps), Title: step.Title}
	if step.Ask != "" {
		place.Ask, place.Choices, place.Right = step.Ask, step.Choices, step.Choices[step.Answer]
	}
	if p.guess != noGuess {
		place.Answer, place.Correct = step.Choices[p.guess], p.guess == step.Answer
	}
	return place
}

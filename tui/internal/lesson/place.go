package lesson

import (
	"github.com/planted-explorer/planted/tui/classroom"
	"github.com/planted-explorer/planted/tui/homework"
)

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
		place.Answer, place.Correct = p.given, p.outcome == homework.Right
	}
	if step.Number != nil {
		place.Choices = nil
	}
	return place
}

package classroom

import (
	"cmp"
	"slices"
)

// Poll is a question, and what the class has answered.
type Poll struct {
	Place           // with no Answer
	Answers []Votes // one for each choice, or else for each number that was given
	Here    int     // students who are at the question now
}

// Votes counts those who gave one answer.
type Votes struct {
	Answer  string
	Count   int
	Correct bool
}

// mostAnswers bounds the different numbers that a poll keeps.
const mostAnswers = 1000

func (p Place) sameQuestion(other Place) bool {
	return p.Lesson == other.Lesson && p.Step == other.Step && p.Ask == other.Ask
}

func (c *Class) pollOf(place Place) *Poll {
	for _, p := range c.polls {
		if p.sameQuestion(place) {
			return p
		}
	}
	place.Answer, place.Correct = "", false
	p := &Poll{Place: place}
	for _, choice := range place.Choices {
		p.Answers = append(p.Answers, Votes{Answer: choice, Correct: choice == place.Right})
	}
	c.polls = append(c.polls, p)
	return p
}

func (p *Poll) count(place Place) {
	i := slices.IndexFunc(p.Answers, func(v Votes) bool { return v.Answer == place.Answer })
	switch {
	case i >= 0:
		p.Answers[i].Count++
	case len(p.Answers) < mostAnswers:
		p.Answers = append(p.Answers, Votes{place.Answer, 1, place.Correct})
	}
}

// Polls lists the questions that anyone has reached: lessons as they were first opened, and their steps in order.
func (c *Class) Polls() []Poll {
	c.mu.Lock()
	defer c.mu.Unlock()
	polls, opened := make([]Poll, len(c.polls)), map[string]int{}
	for i, p := range slices.Backward(c.polls) {
		opened[p.Lesson] = i
		polls[i] = Poll{Place: p.Place, Answers: slices.Clone(p.Answers)}
		for _, s := range c.seats {
			if p.sameQuestion(s.student.Place) {
				polls[i].Here++
			}
		}
	}
	slices.SortStableFunc(polls, func(a, b Poll) int {
		return cmp.Or(cmp.Compare(opened[a.Lesson], opened[b.Lesson]), cmp.Compare(a.Step, b.Step))
	})
	return polls
}

// Forget drops every answer, so that the questions can be put again.
func (c *Class) Forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.polls = nil
	for _, s := range c.seats {
		clear(s.answered)
		if s.student.Ask != "" {
			c.pollOf(s.student.Place)
		}
	}
}

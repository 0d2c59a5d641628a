package classroom

import (
	"slices"
	"strings"
	"sync"
	"time"
)

// Class is safe for concurrent use. The zero Class is empty.
type Class struct {
	mu    sync.Mutex
	seats []*Seat
	polls []*Poll
	log   []string
}

// Student is one session, as a teacher sees it.
type Student struct {
	Name   string
	Screen string // or the command that is running
	Place
	Active time.Time // when they last pressed a key
}

// Seat is a student's own hold on the class.
type Seat struct {
	class    *Class
	student  Student
	answered map[*Poll]bool
}

// Join gives a student a seat, unless that would make more than most.
func (c *Class) Join(name string, most int) (seat *Seat, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.seats) >= most {
		return nil, false
	}
	seat = &Seat{c, Student{Name: name, Active: time.Now()}, map[*Poll]bool{}}
	c.seats = append(c.seats, seat)
	return seat, true
}

// Leave frees the seat. The student's answers still count.
func (s *Seat) Leave() {
	s.class.mu.Lock()
	defer s.class.mu.Unlock()
	s.class.seats = slices.DeleteFunc(s.class.seats, func(other *Seat) bool { return other == s })
}

// Move says where the student is. Only their first answer to a question counts, since it is a prediction.
func (s *Seat) Move(screen string, place Place) {
	s.class.mu.Lock()
	defer s.class.mu.Unlock()
	fresh := place.Answer != s.student.Answer || !place.sameQuestion(s.student.Place)
	s.student.Screen, s.student.Place = screen, place
	if place.Ask == "" {
		return
	}
	p := s.class.pollOf(place)
	if fresh && place.Answer != "" && !s.answered[p] {
		s.answered[p] = true
		p.count(place)
	}
}

// Touch says that the student has pressed a key.
func (s *Seat) Touch() {
	s.class.mu.Lock()
	defer s.class.mu.Unlock()
	s.student.Active = time.Now()
}

// Idle returns the time since the last Touch, or since joining.
func (s *Seat) Idle() time.Duration {
	s.class.mu.Lock()
	defer s.class.mu.Unlock()
	return time.Since(s.student.Active)
}

// Students lists those who are here, in the order in which they came.
func (c *Class) Students() []Student {
	c.mu.Lock()
	defer c.mu.Unlock()
	students := make([]Student, len(c.seats))
	for i, s := range c.seats {
		students[i] = s.student
	}
	return students
}

const logLines = 1000

// Write adds whole lines to the Log.
func (c *Class) Write(lines []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.log = append(c.log, strings.Split(strings.TrimSuffix(string(lines), "\n"), "\n")...)
	c.log = c.log[max(0, len(c.log)-logLines):]
	return len(lines), nil
}

// Log returns the latest lines that were written.
func (c *Class) Log() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.log)
}

// Package classroom keeps track of a class: who is where, and what they have answered.
package classroom

// Place is where a student is in a lesson. The zero Place is outside any.
type Place struct {
	Lesson      string // its title
	Step, Steps int    // Step counts from 1
	Title       string // of the step

	Ask     string   // empty unless the step has a question
	Choices []string // nil if the answer is a number
	Right   string   // the right choice or number, as text
	Answer  string   // the student's own: one of Choices, or a number; empty if there is none
	Correct bool     // Answer is right
}

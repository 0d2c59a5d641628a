package lessonfile

import (
	"strings"
	"testing"
)

func TestEveryClaimOfEveryLessonIsTrue(t *testing.T) {
	if testing.Short() {
		t.Skip("solves several hundred graphs")
	}
	for _, lesson := range Builtin() {
		t.Run(lesson.Name, func(t *testing.T) {
			findings, err := lesson.Check(t.Context(), 1, func(int, int) {})
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range findings {
				if !f.True {
					t.Errorf("line %d: %s, but %s", f.Line, f.Claim, f.Found)
				}
			}
		})
	}
}

func TestBuiltinLessonsEachAskAndLetTheLearnerMove(t *testing.T) {
	var names []string
	for _, lesson := range Builtin() {
		names = append(names, lesson.Name)
		var asks, goals int
		for _, step := range lesson.Steps {
			if len(step.claims) == 0 {
				t.Errorf("%s: nothing checks the step %q", lesson.Name, step.Title)
			}
			if step.Ask != "" {
				asks++
			}
			if step.Goal != nil {
				goals++
			}
		}
		if asks == 0 || goals == 0 {
			t.Errorf("%s has %d questions and %d goals", lesson.Name, asks, goals)
		}
	}
	// Stored command lines use these names and their numbers, so a new lesson goes last.
	const want = "blocks divergence size unobserved limits weights snapshots certainty experts known-r detection beliefs walls hard"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

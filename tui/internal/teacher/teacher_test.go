package teacher

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/planted-explorer/planted/tui/classroom"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/internal/widget/screentest"
)

var (
	choice = classroom.Place{Lesson: "Blocks", Step: 1, Steps: 2, Title: "Guess", Ask: "Which?", Choices: []string{"Few", "All"}, Right: "All"}
	number = classroom.Place{Lesson: "Blocks", Step: 2, Steps: 2, Title: "Count", Ask: "How many?", Right: "12"}
)

func answered(p classroom.Place, answer string) classroom.Place {
	p.Answer, p.Correct = answer, answer == p.Right
	return p
}

// show seats a student for each answer, and opens one of the teacher's screens.
func show(t *testing.T, screen func(*Desk) widget.Screen, p classroom.Place, answers ...string) (*screentest.Driver, []*classroom.Seat) {
	class, env := &classroom.Class{}, widget.NewEnv(t.Context(), 1)
	var seats []*classroom.Seat
	for i, answer := range answers {
		seat, _ := class.Join(fmt.Sprint("student", i), len(answers))
		seat.Move("Lessons", answered(p, answer))
		seats = append(seats, seat)
	}
	return screentest.New(t, env, screen(NewDesk(env, class, "ssh NAME@host", "SHA256:key")), 80, 22), seats
}

func expect(t *testing.T, d *screentest.Driver, pattern string, want bool) {
	t.Helper()
	if regexp.MustCompile("(?s)"+pattern).MatchString(d.Text()) != want {
		t.Errorf("%q should be there: %v\n%s", pattern, want, d.Text())
	}
}

func TestTheChartCountsFirstAnswersAndKeepsTheRightOneBack(t *testing.T) {
	d, seats := show(t, (*Desk).Answers, choice, "All", "Few", "All", "All", "")
	seats[1].Move("Lessons", answered(choice, "All"))
	seats[0].Leave()
	expect(t, d, `Which\?.*a  Few.* 1  25%.*b  All.* 3  75%.*4 answered +4 at this step`, true)
	expect(t, d, "✓|right|student", false)
	d.Press("space")
	for _, seat := range seats {
		seat.Move("Lessons", number)
	}
	expect(t, d, "✓ All.*3 of 4 right", true)
	d.Press("space")
	expect(t, d, "How many", true)
	expect(t, d, "12", false)
	d.Press("left")
	expect(t, d, "4 answered", true)
	d.Press("X")
	seats[1].Move("Lessons", answered(choice, "Few"))
	d.Press("left")
	expect(t, d, " 1  100%.*1 answered", true)
}

func TestNumbersShareBarsButTheRightOneStandsAlone(t *testing.T) {
	var answers []string
	for i := range 40 {
		answers = append(answers, fmt.Sprint(39-i))
	}
	d, _ := show(t, (*Desk).Answers, number, answers...)
	d.Press("space")
	expect(t, d, `0 to .* to 11 .*✓ 12 .*13 to .* to 39 .*1 of 40 right. The answer is 12`, true)
}

func TestTheRosterShowsWhoIsWhereButNotWhatTheyAnswered(t *testing.T) {
	d, seats := show(t, (*Desk).Roster, choice, "All", "", "Few", "")
	seats[2].Move("Lessons", number)
	seats[3].Move("Sweep", classroom.Place{})
	expect(t, d, `ssh NAME@host.*4 students.*1/2 Guess +2 .*● student0  ○ student1.*2/2 Count +1 .*student2.*Sweep +1 .*student3`, true)
	expect(t, d, "All|Few", false)
}

func TestAHundredStudentsCanAllBeFoundInTheSmallestWindow(t *testing.T) {
	d, _ := show(t, (*Desk).Roster, choice, make([]string, 100)...)
	d.Width, d.Height = 40, 10
	var seen strings.Builder
	for range 60 {
		seen.WriteString(d.Text())
		d.Press("down")
	}
	for i := range 100 {
		if !strings.Contains(seen.String(), fmt.Sprint("student", i, " ")) {
			t.Fatalf("student%d is never in sight", i)
		}
	}
}

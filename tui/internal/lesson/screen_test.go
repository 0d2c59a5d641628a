package lesson

import (
	"strings"
	"testing"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/internal/widget/screentest"
	"github.com/planted-explorer/planted/tui/lessonfile"
)

func open(t *testing.T, width, height int) (*Screen, *screentest.Driver) {
	env := widget.NewEnv(t.Context(), 1)
	s := New(env)
	return s, screentest.New(t, env, s, width, height)
}

func solved(s *Screen, d *screentest.Driver) {
	d.Wait("the verdict", func() bool { return s.player.explorer.Result() != nil })
}

// walk presses the arrow keys, as a learner would, until the step's control reaches its solution.
func walk(t *testing.T, s *Screen, d *screentest.Driver, step lessonfile.Step) {
	t.Helper()
	p, _ := model.Lookup(step.Move[0])
	key := "right"
	if p.Numeric(step.Setting) && p.Value(step.Solution) < p.Value(step.Setting) {
		key = "left"
	}
	for presses := 0; p.Get(s.player.explorer.Setting()) != p.Get(step.Solution); presses++ {
		if d.Press(key); presses > 60 {
			t.Fatalf("%s: the arrows never reach %s = %s", step.Title, p.Name, p.Get(step.Solution))
		}
	}
}

// The claims in the lessons' words are checked in package lessonfile.
func TestEveryLessonPlaysThroughAt80By24(t *testing.T) {
	s, d := open(t, 80, 22)
	for _, l := range lessonfile.Builtin() {
		d.Press("enter")
		for _, step := range l.Steps {
			solved(s, d)
			d.Find(step.Title)
			if s.player.done || s.player.pages > 1 {
				t.Fatalf("%s is over before it began, or does not fit:\n%s", step.Title, d.Text())
			}
			if step.Ask != "" {
				if _, stage, _ := strings.Cut(d.Text(), "╭"); strings.Contains(strings.ToLower(stage), "recovered") {
					t.Errorf("%s gives the verdict away:\n%s", step.Title, d.Text())
				}
				d.Press(letter(step.Answer))
				d.Find("✓ " + step.Choices[step.Answer])
			} else {
				walk(t, s, d, step)
				d.Until("✓ Done.")
			}
			words := strings.Fields(step.Explain)
			d.Find(words[len(words)-1])
			d.Press("n")
		}
	}
	if got := strings.Count(d.Text(), "✓"); got != len(lessonfile.Builtin()) {
		t.Errorf("%d lessons are ticked:\n%s", got, d.Text())
	}
}

func TestOneKeyTakesALecturerThroughInTheSmallestWindow(t *testing.T) {
	s, d := open(t, 40, 10)
	d.Press("enter")
	var seen strings.Builder
	for s.player != nil {
		solved(s, d)
		seen.WriteString(d.Text())
		d.Press("n")
	}
	for _, text := range []string{"Every one", "The answer:", "✓ Done.", "true order."} {
		if !strings.Contains(seen.String(), text) {
			t.Errorf("never showed %q", text)
		}
	}
}

func TestAWrongGuessIsCorrectedAndCanBeTriedAgain(t *testing.T) {
	s, d := open(t, 120, 34)
	d.Click("1  Blocks hidden")
	d.Click("Most")
	d.Find("✗ In fact: Every one.")
	d.Press("p")
	d.Find("a) A third")
	if d.Press("esc"); s.player != nil || s.Command() != "planted lesson blocks" {
		t.Errorf("esc did not go back to the list:\n%s", d.Text())
	}
}

func TestOpensATeachersFile(t *testing.T) {
	_, d := open(t, 80, 22)
	d.Press("o", "screen.go", "enter")
	d.Find("line 1")
	d.Press("esc", "o", "../../lessonfile/testdata/format1.txt", "enter")
	d.Find("Dense graphs › Mirror")
}

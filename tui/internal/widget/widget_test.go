package widget_test

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/tui/draw"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/internal/widget/screentest"
)

func TestAReplacedJobEndsFirstAndIsNeverApplied(t *testing.T) {
	env := widget.NewEnv(t.Context(), 1)
	job, posted := env.NewJob(), make(chan struct{})
	var ran, applied []string // the race detector would see two pieces of work sharing ran
	job.Start(func(ctx context.Context, post widget.Post) error {
		post(func() { applied = append(applied, "old") })
		close(posted)
		<-ctx.Done()
		ran = append(ran, "old")
		return ctx.Err()
	})
	<-posted
	job.Start(func(_ context.Context, post widget.Post) error {
		ran = append(ran, "new")
		post(func() { applied = append(applied, "new") })
		return nil
	})
	sent := screentest.Drain(env)
	if !slices.Equal(ran, []string{"old", "new"}) || !slices.Equal(applied, []string{"new"}) || sent != nil || job.Running() {
		t.Errorf("ran %v, applied %v, sent %v, running %v", ran, applied, sent, job.Running())
	}
}

func TestAJobsErrorIsANoticeAndItsPanicACrash(t *testing.T) {
	env := widget.NewEnv(t.Context(), 1)
	env.NewJob().Start(func(context.Context, widget.Post) error { return errors.New("disk full") })
	if notice, ok := screentest.Drain(env)[0].(widget.Notice); !ok || !strings.Contains(notice.Text, "disk full") {
		t.Errorf("got %v", notice)
	}
	env.NewJob().Start(func(context.Context, widget.Post) error { panic("boom") })
	if crash, ok := screentest.Drain(env)[0].(widget.Crash); !ok || !strings.Contains(crash.Err.Error(), "boom") {
		t.Errorf("got %v", crash)
	}
}

// viewerScreen is a Viewer with its readout below.
type viewerScreen struct{ *widget.Viewer }

func (v viewerScreen) Update(msg tea.Msg) { v.Handle(msg) }
func (v viewerScreen) Typing() bool       { return false }
func (v viewerScreen) Draw(c draw.Canvas) {
	picture, readout := c.SplitY(-1)
	v.Viewer.Draw(picture)
	readout.Print(0, 0, draw.Plain.Text(v.Readout()))
}

// lonePair shows 100 nodes in reverse order, with one edge, between nodes 3 and 90.
func lonePair(t *testing.T) *screentest.Driver {
	env := widget.NewEnv(t.Context(), 1)
	v, order := widget.NewViewer(env), make([]int, 100)
	for place := range order {
		order[place] = 99 - place
	}
	at := func(i, j int) float64 { return map[[2]int]float64{{3, 90}: 1}[[2]int{min(i, j), max(i, j)}] }
	d := screentest.New(t, env, viewerScreen{v}, 60, 28)
	v.Show(draw.Heatmap{Nodes: 100, Order: order, At: at}, func(i, j int) string { return fmt.Sprintf("%d-%d is %v", i, j, at(i, j)) })
	d.Settle()
	return d
}

func TestZoomingOnAPixelReadsOutItsPair(t *testing.T) {
	d := lonePair(t)
	d.Click("▒")
	d.Press("+", "+", "+", "+")
	d.Until("single pairs")
	d.Settle()
	d.Click("█")
	d.Until("90-3 is 1")
	d.Press("right")
	d.Until("90-2 is 0")
	d.Press("esc")
	d.Until("2×2 pairs a pixel")
}

func TestSavingNeverOverwrites(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("planted-1.png", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	d := lonePair(t)
	d.Press("s")
	d.Settle()
	kept, _ := os.ReadFile("planted-1.png")
	saved, _ := os.ReadFile("planted-2.png")
	if _, err := png.DecodeConfig(strings.NewReader(string(saved))); err != nil || string(kept) != "mine" {
		t.Errorf("kept %q, and the new picture: %v", kept, err)
	}
}

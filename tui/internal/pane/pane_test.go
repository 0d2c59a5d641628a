package pane

import (
	"context"
	"sync/atomic"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/internal/widget/screentest"
)

func TestChangingTheSettingRunsOneSolveAtATime(t *testing.T) {
	env := widget.NewEnv(t.Context(), 1)
	p, setting := New(env), model.Default()
	setting.Nodes = 30
	const changes = 5
	var running atomic.Int32
	started := make(chan struct{}, changes+1)
	p.prepare = func(ctx context.Context, s model.Setting) (*trial.Trial, error) {
		if running.Add(1) > 1 {
			t.Error("two solves at once")
		}
		defer running.Add(-1)
		started <- struct{}{}
		if s.Seed < changes { // a slow solve, which is slow to stop too
			<-ctx.Done()
			widget.Sleep(t.Context(), repeatGap+repeatGap/4)
			ctx = t.Context()
		}
		return trial.Prepare(ctx, s)
	}
	p.ToggleTally()
	for setting.Seed = 1; setting.Seed <= changes; setting.Seed++ {
		p.Load(setting)
		p.Show()
		<-started
		env.Deliver(func(tea.Msg) {})
		if p.Result() != nil && p.Result().Graph.Setting().Seed != setting.Seed {
			t.Fatal("a stale result is shown")
		}
	}
	screentest.Drain(env)
	if p.Result() == nil || p.Result().Graph.Setting().Seed != changes {
		t.Error("the result is not that of the last setting")
	}
}

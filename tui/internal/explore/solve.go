package explore

import (
	"context"
	"time"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/solver"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

const (
	repeatGap = 130 * time.Millisecond // changes that come closer than this are a held key
	beat      = 250 * time.Millisecond // how long the last picture stays bright, so that a quick solve does not flicker
	slowSolve = 5 * time.Second        // a solve expected to take longer waits for a key
)

// solve is the work on the current setting's own graph.
type solve struct {
	job      *widget.Job // it also runs the tally, so that only one solve runs at a time
	clock    *widget.Job
	changed  time.Time
	delay    time.Duration
	allowed  bool // it is quick, or the user has asked for it
	unsorted bool // the next picture that is sorted as found should be seen to sort itself

	graph    *sample.Graph // nil until the user has come to rest
	started  time.Time
	progress solver.Progress
	result   *trial.Result
	err      error
}

// cost guesses the time and memory that one graph takes.
func cost(setting model.Setting) (time.Duration, int64) {
	const perLabel = 10 * time.Nanosecond
	n := setting.N()
	solving, bytes := solver.Estimate(n, solver.Program(setting.Program))
	return solving + time.Duration(n*n/2)*time.Duration(setting.Snapshots)*perLabel, bytes
}

// restart drops everything that belonged to the last graph.
func (s *Screen) restart() {
	last, now := s.solve, time.Now()
	expected, _ := cost(s.Setting())
	s.solve = solve{job: last.job, clock: last.clock, changed: now, allowed: expected <= slowSolve, unsorted: last.unsorted}
	if now.Sub(last.changed) < repeatGap {
		s.solve.delay = repeatGap
	}
	s.tally = tally{paused: s.tally.paused}
	s.solve.job.Stop()
	s.caption = ""
	s.viewer.Freeze()
	s.resume()
}

// tick keeps the clock moving until the verdict, and dims a picture that is out of date.
func (s *Screen) tick() {
	if s.caption == "" {
		s.viewer.Dim()
	}
	if s.solve.job.Running() {
		s.solve.clock.After(beat, s.tick)
	}
}

func (s *Screen) allow() {
	s.solve.allowed, s.solve.delay = true, 0
	s.solve.job.Stop()
	s.resume()
}

// resume starts whatever is still to do, unless it is under way.
func (s *Screen) resume() {
	switch {
	case !s.shown || s.solve.err != nil:
	case s.solve.result != nil:
		s.count()
	case !s.solve.job.Running():
		s.startSolve()
	}
}

// rest stops the tally. A solve goes on, so that a glance at another screen does not lose it.
func (s *Screen) rest() {
	if s.solve.result != nil {
		s.solve.job.Stop()
	}
}

func (s *Screen) startSolve() {
	setting, delay, allowed, threads := s.Setting(), s.solve.delay, s.solve.allowed, s.env.Threads
	if !s.solve.clock.Running() {
		s.solve.clock.After(beat, s.tick)
	}
	s.solve.job.Start(func(ctx context.Context, post widget.Post) error {
		if !widget.Sleep(ctx, delay) {
			return nil
		}
		graph := sample.Draw(setting)
		post(func() {
			s.solve.graph, s.solve.started = graph, time.Now()
			// Static is worth its bytes only where it is about to sort itself, or no clusters are on their way.
			if s.scene.Order != Found || s.solve.unsorted || !allowed {
				s.redraw()
			}
		})
		if !allowed {
			return nil
		}
		result, err := trial.Run(ctx, setting, trial.Options{Threads: threads, Progress: func(p solver.Progress) {
			post(func() { s.progressed(p) })
		}})
		post(func() { s.solved(result, err) })
		return nil
	})
}

func (s *Screen) progressed(p solver.Progress) {
	s.solve.progress = p
	if s.view().needsSolution() && !s.viewer.Busy() {
		s.redraw()
	}
}

func (s *Screen) solved(result *trial.Result, err error) {
	s.solve.result, s.solve.err, s.solve.progress = result, err, solver.Progress{}
	s.solve.clock.Stop()
	if err != nil {
		s.viewer.Dim()
	} else {
		s.tally.outcomes, s.tally.spent = []outcome{outcomeOf(result)}, time.Since(s.solve.started)
		expected, _ := cost(s.Setting())
		s.tally.slow = max(s.tally.spent, expected) > slowSolve
		s.redraw()
		s.resume()
	}
}

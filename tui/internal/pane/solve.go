package pane

import (
	"context"
	"time"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/solver"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/trialview"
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
func (p *Pane) restart() {
	last, now := p.solve, time.Now()
	expected, _ := cost(p.setting)
	p.solve = solve{job: last.job, clock: last.clock, changed: now, allowed: expected <= slowSolve, unsorted: last.unsorted}
	if now.Sub(last.changed) < repeatGap {
		p.solve.delay = repeatGap
	}
	p.tally = Tally{paused: p.tally.paused}
	p.solve.job.Stop()
	p.outdate()
	p.resume()
}

// tick keeps the clock moving until the verdict, and dims a picture that is out of date.
func (p *Pane) tick() {
	if p.caption == "" && !p.builder.Running() {
		p.viewer.Dim()
	}
	if p.solve.job.Running() {
		p.solve.clock.After(beat, p.tick)
	}
}

// Waiting reports whether the solve is expected to be so slow that it waits for Allow.
func (p *Pane) Waiting() bool { return !p.solve.allowed }

// Allow starts the solve, however long it may take.
func (p *Pane) Allow() {
	p.solve.allowed, p.solve.delay = true, 0
	p.solve.job.Stop()
	p.resume()
}

// resume starts whatever is still to do, unless it is under way.
func (p *Pane) resume() {
	switch {
	case !p.shown || p.solve.err != nil:
	case p.solve.result != nil:
		p.count()
	case !p.solve.job.Running():
		p.startSolve()
	}
}

// rest stops the tally, but not a solve.
func (p *Pane) rest() {
	if p.solve.result != nil {
		p.solve.job.Stop()
	}
}

func (p *Pane) startSolve() {
	setting, delay, allowed, threads := p.setting, p.solve.delay, p.solve.allowed, p.env.Threads
	if !p.solve.clock.Running() {
		p.solve.clock.After(beat, p.tick)
	}
	p.solve.job.Start(func(ctx context.Context, post widget.Post) error {
		if !widget.Sleep(ctx, delay) {
			return nil
		}
		graph := sample.Draw(setting)
		post(func() {
			p.solve.graph, p.solve.started = graph, time.Now()
			// Static is worth its bytes only where it is about to sort itself, or no clusters are on their way.
			if p.look.Order != trialview.Found || p.solve.unsorted || !allowed {
				p.redraw()
			}
		})
		if !allowed {
			return nil
		}
		result, err := p.run(ctx, setting, trial.Options{Threads: threads, Progress: func(progress solver.Progress) {
			post(func() { p.progressed(progress) })
		}})
		post(func() { p.solved(result, err) })
		return nil
	})
}

func (p *Pane) progressed(progress solver.Progress) {
	p.solve.progress = progress
	if p.view().needsSolution() && !p.builder.Running() && !p.viewer.Busy() {
		p.redraw()
	}
}

func (p *Pane) solved(result *trial.Result, err error) {
	p.solve.result, p.solve.err, p.solve.progress = result, err, solver.Progress{}
	p.solve.clock.Stop()
	if err != nil {
		p.viewer.Dim()
	} else {
		p.tally.Outcomes, p.tally.spent = []Outcome{outcomeOf(result)}, time.Since(p.solve.started)
		expected, _ := cost(p.setting)
		p.tally.slow = max(p.tally.spent, expected) > slowSolve
		p.redraw()
		p.resume()
	}
}

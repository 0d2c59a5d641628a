package pane

import (
	"context"
	"time"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/solver"
	"github.com/planted-explorer/planted/tui/internal/figure"
	"github.com/planted-explorer/planted/tui/internal/widget"
	"github.com/planted-explorer/planted/tui/trialview"
)

const (
	// Beat is how long what is out of date stays bright, so that a quick solve does not flicker.
	Beat = 250 * time.Millisecond
	// SlowSolve is the expected time past which a solve waits for a key.
	SlowSolve = 5 * time.Second

	repeatGap   = 130 * time.Millisecond // changes that come closer than this are a held key
	liveGap     = 80 * time.Millisecond  // between pictures of an answer that is still forming
	livePerNode = 500 * time.Nanosecond  // the same for a graph so large that pictures would slow the method
)

// solve is the work on the current setting's own graph.
type solve struct {
	job      *widget.Job // it also runs the tally, so that only one solve runs at a time
	clock    *widget.Job
	changed  time.Time
	delay    time.Duration
	allowed  bool // it is quick, or the user has asked for it
	unsorted bool // the next picture that is sorted as found should be seen to sort itself

	graph       *sample.Graph // nil until the user has come to rest
	started     time.Time
	progress    solver.Progress
	answer      *solver.Answer // as it stands
	history     figure.History
	provisional *trial.Result // until there is a result
	result      *trial.Result
	err         error

	figures map[View]captioned // those that took a run of their own
}

// restart drops everything that belonged to the last graph.
func (p *Pane) restart() {
	last, now := p.solve, time.Now()
	expected, _ := trial.Cost(p.setting)
	p.solve = solve{
		job: last.job, clock: last.clock, changed: now, unsorted: last.unsorted,
		allowed: expected <= SlowSolve && !p.guest, figures: map[View]captioned{},
	}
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
	if p.caption == "" {
		p.dim()
	}
	if p.solve.job.Running() {
		p.solve.clock.After(Beat, p.tick)
	}
}

// Waiting reports whether the solve waits for Allow, as it does if it is expected to be slow.
func (p *Pane) Waiting() bool { return !p.solve.allowed && p.solve.result == nil }

// Allow starts the solve, however long it may take.
func (p *Pane) Allow() {
	p.solve.allowed, p.solve.delay = true, 0
	p.solve.job.Stop()
	p.resume()
}

// resume starts whatever is still to do, unless it is under way.
func (p *Pane) resume() {
	switch {
	case !p.shown || p.solve.err != nil || p.solve.job.Running():
	case p.solve.result != nil:
		p.count()
	case p.solve.allowed:
		p.startSolve()
	case !p.guest && p.setting.N() <= model.MaxNodes:
		p.startPreview()
	}
	if p.shown && p.caption == "" && !p.solve.clock.Running() {
		p.solve.clock.After(Beat, p.tick)
	}
}

// rest stops the tally, but not a solve.
func (p *Pane) rest() {
	if p.solve.result != nil {
		p.solve.job.Stop()
	}
}

// startPreview shows a graph that is quick to draw and slow to solve.
func (p *Pane) startPreview() {
	setting := p.setting
	p.solve.job.After(p.solve.delay, func() {
		p.solve.graph = sample.Draw(setting)
		p.redraw()
	})
}

func (p *Pane) startSolve() {
	setting, delay := p.setting, p.solve.delay
	options := trial.Options{Threads: p.env.Threads, Explain: p.view().needsExplaining()}
	p.solve.started = time.Now()
	p.solve.job.Start(func(ctx context.Context, post widget.Post) error {
		if !widget.Sleep(ctx, delay) {
			return nil
		}
		small := setting.N() <= model.MaxNodes
		if small { // such a graph stores no labels, so it can be seen long before it is weighed
			graph := sample.Draw(setting)
			post(func() { p.drawn(graph) })
		}
		t, err := p.prepare(ctx, setting)
		if err != nil {
			post(func() { p.Fail(err) })
			return nil
		}
		if !small {
			post(func() { p.drawn(t.Graph) })
		}
		options.Progress = func(progress solver.Progress) { post(func() { p.progressed(progress) }) }
		var history figure.History
		options.Watch = Watch(&history, func(a *solver.Answer, soFar figure.History) {
			post(func() { p.Preview(t.Graph, a, soFar) })
		})
		options.Provisional = func(r *trial.Result) {
			post(func() {
				p.solve.provisional = r
				p.Preview(t.Graph, r.Answer, figure.History{})
			})
		}
		result, err := t.Run(ctx, setting.Program, options)
		if err != nil {
			post(func() { p.Fail(err) })
			return nil
		}
		post(func() { p.Adopt(result, history) })
		return nil
	})
}

// Watch returns a trial's Watch that adds each answer to a history, and passes on as many as an eye can follow.
func Watch(history *figure.History, show func(*solver.Answer, figure.History)) func(*solver.Answer) {
	shown := time.Now()
	return func(a *solver.Answer) {
		*history = history.With(a)
		if time.Since(shown) >= max(liveGap, livePerNode*time.Duration(len(a.Clusters))) {
			show(a, *history)
			shown = time.Now()
		}
	}
}

func (p *Pane) drawn(graph *sample.Graph) {
	p.solve.graph = graph
	// Static is worth its bytes only where it is about to sort itself.
	if p.look.Order != trialview.Found || p.solve.unsorted {
		p.redraw()
	}
}

func (p *Pane) progressed(progress solver.Progress) {
	p.solve.progress = progress
	if progress.Y != nil && p.view().showsSolution() && !p.busy() {
		p.redraw()
	}
}

// Preview shows an answer that is still forming.
func (p *Pane) Preview(graph *sample.Graph, a *solver.Answer, history figure.History) {
	p.solve.graph, p.solve.answer, p.solve.history = graph, a, history
	p.solve.unsorted = false // it sorts itself by sharpening
	if !p.look.Concealed && !p.busy() {
		p.redraw()
	}
}

// Adopt shows the result of the pane's setting, with any history of its beliefs.
func (p *Pane) Adopt(result *trial.Result, history figure.History) {
	s := &p.solve
	s.job.Stop()
	s.clock.Stop()
	s.graph, s.result, s.answer, s.history = result.Graph, result, result.Answer, history.With(result.Answer)
	s.progress = solver.Progress{}
	expected, _ := trial.Cost(p.setting)
	p.tally.Outcomes, p.tally.spent = []Outcome{outcomeOf(result)}, time.Since(s.started)
	p.tally.slow = max(p.tally.spent, expected) > SlowSolve
	p.redraw()
	p.resume()
}

// Fail says that the setting cannot be solved.
func (p *Pane) Fail(err error) {
	p.solve.err = err
	p.outdate()
	p.dim()
}

package pane

import (
	"context"
	"slices"
	"time"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/budget"
	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// TallyGraphs is the size of a full tally.
const TallyGraphs = 100

const (
	tallyTime = 20 * time.Second
	tallyRest = 250 * time.Millisecond // before it starts, in case another key is coming
	tallyBeat = 150 * time.Millisecond // between its updates of the screen
)

// Outcome is how one graph fared.
type Outcome struct {
	Grade    trial.Grade
	Accuracy float64
}

func outcomeOf(r *trial.Result) Outcome { return Outcome{r.Grade(), r.Accuracy} }

// Tally holds the outcomes of the graphs with the setting's seed and those after it.
type Tally struct {
	Outcomes []Outcome
	spent    time.Duration
	paused   bool
	slow     bool // one graph costs so much that the user must ask for more
}

// Count returns how many graphs had a grade.
func (t Tally) Count(grade trial.Grade) int {
	count := 0
	for _, o := range t.Outcomes {
		if o.Grade == grade {
			count++
		}
	}
	return count
}

// Accuracy returns the mean share of nodes placed rightly, or NaN before the first graph.
func (t Tally) Accuracy() float64 {
	sum := 0.0
	for _, o := range t.Outcomes {
		sum += o.Accuracy
	}
	return sum / float64(len(t.Outcomes))
}

func (t Tally) full() bool { return len(t.Outcomes) >= TallyGraphs }

func (t Tally) stopped() bool { return t.slow || t.spent >= tallyTime }

// Tally returns the tally as it stands.
func (p *Pane) Tally() Tally { return p.tally }

// ToggleTally pauses the tally, or goes on with it.
func (p *Pane) ToggleTally() {
	if p.tally.stopped() {
		p.tally.spent, p.tally.slow, p.tally.paused = 0, false, false
	} else {
		p.tally.paused = !p.tally.paused
	}
	p.rest()
	p.resume()
}

// KeepTally says whether further graphs are to be solved, as they are at first.
func (p *Pane) KeepTally(keep bool) {
	p.untallied = !keep
	p.rest()
	p.resume()
}

// count solves further graphs until the tally is full or out of time.
func (p *Pane) count() {
	t, setting, threads := p.tally, p.setting, p.env.Threads
	if p.guest || p.untallied || t.paused || t.full() || t.stopped() {
		return
	}
	t.Outcomes = slices.Clone(t.Outcomes)
	p.solve.job.Start(func(ctx context.Context, post widget.Post) error {
		widget.Sleep(ctx, tallyRest)
		for posted := time.Now(); !t.full() && !t.stopped(); {
			next, began := setting, time.Now()
			next.Seed += uint64(len(t.Outcomes))
			outcome, err := tallyOne(ctx, next, threads)
			if err != nil {
				return err
			}
			t.Outcomes, t.spent = append(t.Outcomes, outcome), t.spent+time.Since(began)
			if t.full() || t.stopped() || time.Since(posted) >= tallyBeat {
				latest := t
				post(func() { p.tally = latest })
				posted = time.Now()
			}
		}
		return nil
	})
}

// tallyOne solves one more graph. On a server it waits for every key's solve, and the class shares its outcome.
func tallyOne(ctx context.Context, s model.Setting, threads int) (Outcome, error) {
	ctx = budget.Background(ctx)
	return budget.Once(ctx, s.String(), 0, func() (Outcome, error) {
		result, err := trial.Run(ctx, s, trial.Options{Threads: threads})
		if err != nil {
			return Outcome{}, err
		}
		return outcomeOf(result), nil
	})
}

// Title names the tally, or says why it is not counting.
func (t Tally) Title() string {
	switch {
	case t.full():
	case t.stopped():
		return "Space: more graphs"
	case t.paused:
		return "Tally paused"
	}
	return "Graphs like it"
}

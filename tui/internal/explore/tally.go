package explore

import (
	"context"
	"slices"
	"time"

	"github.com/planted-explorer/planted/sample/trial"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

const (
	tallyGraphs = 100
	tallyTime   = 20 * time.Second
	tallyRest   = 250 * time.Millisecond // before it starts, in case another key is coming
	tallyBeat   = 150 * time.Millisecond // between its updates of the screen
)

// outcome is how one graph fared.
type outcome int

const (
	exact outcome = iota
	refinedOnly
	wrong
)

func outcomeOf(r *trial.Result) outcome {
	switch {
	case r.Recovered:
		return exact
	case r.RefinedRecovered:
		return refinedOnly
	}
	return wrong
}

// tally holds the outcomes of the graphs with the setting's seed and those after it.
type tally struct {
	outcomes []outcome
	spent    time.Duration
	paused   bool
	slow     bool // one graph costs so much that the user must ask for more
}

func (t *tally) count(kind outcome) int {
	count := 0
	for _, o := range t.outcomes {
		if o == kind {
			count++
		}
	}
	return count
}

func (t *tally) full() bool { return len(t.outcomes) >= tallyGraphs }

func (t *tally) stopped() bool { return t.slow || t.spent >= tallyTime }

// Tally returns how many graphs of the current setting the program has
// recovered, of how many, and whether it has stopped counting.
func (s *Screen) Tally() (recovered, graphs int, done bool) {
	return s.tally.count(exact), len(s.tally.outcomes), s.tally.full() || s.tally.stopped()
}

func (s *Screen) toggleTally() {
	if s.tally.stopped() {
		s.tally.spent, s.tally.slow, s.tally.paused = 0, false, false
	} else {
		s.tally.paused = !s.tally.paused
	}
	s.rest()
	s.resume()
}

// count solves further graphs until the tally is full or out of time.
func (s *Screen) count() {
	t, setting, threads := s.tally, s.Setting(), s.env.Threads
	if t.paused || t.full() || t.stopped() {
		return
	}
	t.outcomes = slices.Clone(t.outcomes)
	s.solve.job.Start(func(ctx context.Context, post widget.Post) error {
		widget.Sleep(ctx, tallyRest)
		for posted := time.Now(); !t.full() && !t.stopped(); {
			next, began := setting, time.Now()
			next.Seed += uint64(len(t.outcomes))
			result, err := trial.Run(ctx, next, trial.Options{Threads: threads})
			if err != nil {
				return err
			}
			t.outcomes, t.spent = append(t.outcomes, outcomeOf(result)), t.spent+time.Since(began)
			if latest := t; t.full() || t.stopped() || time.Since(posted) >= tallyBeat {
				post(func() { s.tally = latest })
				posted = time.Now()
			}
		}
		return nil
	})
}

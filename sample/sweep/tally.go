package sweep

import "math"

// Tally counts the outcomes of trials.
type Tally struct {
	Trials     int
	Recovered  int // by the program alone
	Refined    int // recovered once refined
	Certified  int
	Unfinished int // the solver hit a limit
}

// Rate returns the share of trials that the program recovered, or NaN before the first.
func (t Tally) Rate() float64 { return float64(t.Recovered) / float64(t.Trials) }

// RefinedRate returns the share of trials recovered once refined.
func (t Tally) RefinedRate() float64 { return float64(t.Refined) / float64(t.Trials) }

// Plus returns the two counts pooled.
func (t Tally) Plus(u Tally) Tally {
	return Tally{t.Trials + u.Trials, t.Recovered + u.Recovered, t.Refined + u.Refined, t.Certified + u.Certified, t.Unfinished + u.Unfinished}
}

// Interval returns Wilson's 95% interval for Rate.
func (t Tally) Interval() (low, high float64) { return wilson(float64(t.Recovered), float64(t.Trials)) }

// z95 is the normal quantile of a two-sided 95% interval.
const z95 = 1.959963984540054

func wilson(successes, trials float64) (low, high float64) {
	const z = z95
	lower := func(k float64) float64 {
		if k <= 0 {
			return 0
		}
		return (k + z*z/2 - z*math.Sqrt(max(0, k*(trials-k)/trials)+z*z/4)) / (trials + z*z)
	}
	return lower(successes), 1 - lower(trials-successes)
}

// outcome is the result of one trial. Zero means that it has not run.
type outcome uint8

const (
	recovered outcome = 1 << iota
	refined
	certified
	unfinished
	finished
)

func (o outcome) count(flag outcome) int {
	if o&flag == 0 {
		return 0
	}
	return 1
}

func (t *Tally) add(o outcome) {
	t.Trials++
	t.Recovered += o.count(recovered)
	t.Refined += o.count(refined)
	t.Certified += o.count(certified)
	t.Unfinished += o.count(unfinished)
}

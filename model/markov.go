package model

import (
	"errors"
	"fmt"
	"math"
)

var markov = family{
	kind: Markov, mu: []float64{0.85, 0.85}, nu: []float64{0.5, 0.5},
	words:     markovWords,
	snapshots: 5, maxSnapshots: MaxSnapshots,
	weightings: []Weighting{MLE, Assumed},
	low:        0.001, high: 0.999, stops: probabilityStops[1 : len(probabilityStops)-1],
	check: func(law []float64) error {
		if len(law) != 2 || !(law[0] > 0 && law[0] < 1 && law[1] > 0 && law[1] < 1) {
			return errors.New("the markov model takes p0,p1, the chances that an edge vanishes and appears, each above 0 and below 1")
		}
		return nil
	},
	labeller: func(s Setting) Labeller {
		c := &chains{mu: newChain(s.Mu), nu: newChain(s.Nu), obs: s.Obs, snapshots: s.Snapshots}
		assumedMu, assumedNu := s.AssumedLaws()
		mu, nu := newChain(assumedMu), newChain(assumedNu)
		for from := range c.weight {
			for to := range 2 {
				c.weight[from][to] = logRatio(mu[from][to], nu[from][to])
			}
		}
		return c
	},
}

// chain holds a number for each step [from][to] between no edge (0) and an
// edge (1). The first snapshot is a step from start.
type chain [3][2]float64

const start = 2

// newChain returns the step probabilities of the stationary chain with law p₀, p₁.
func newChain(law []float64) chain {
	vanish, appear := law[0], law[1]
	return chain{{1 - appear, appear}, {vanish, 1 - vanish}, {vanish / (vanish + appear), appear / (vanish + appear)}}
}

func state(previous Label) int {
	if !previous.Observed() {
		return start
	}
	return int(previous)
}

// chains labels a pair with a run of one of two Markov chains.
type chains struct {
	mu, nu, weight chain
	obs            float64
	snapshots      int
}

func (c *chains) Draw(inside bool, previous Label, u float64) Label {
	steps := &c.nu
	if inside {
		steps = &c.mu
	}
	if u < steps[state(previous)][0] {
		return 0
	}
	return 1
}

func (c *chains) Weigh(previous, label Label) float64 {
	if !label.Observed() {
		return 0
	}
	return c.weight[state(previous)][int(label)]
}

func (c *chains) HidesWhole() bool { return true }

// law groups the 2ᵀ sequences by their first label, their number of changes and
// the time spent on each label, which together fix how often each step is taken.
func (c *chains) law() Law {
	logMu, logNu := c.mu.log(), c.nu.log()
	seen := make([]Outcome, 0, c.snapshots*c.snapshots+1)
	for first := range 2 {
		other := 1 - first
		for changes := range c.snapshots {
			runs, otherRuns := changes/2+1, (changes+1)/2
			stays := c.snapshots - 1 - changes
			for otherStays := 0; otherStays <= stays && (otherRuns > 0 || otherStays == 0); otherStays++ {
				var taken chain
				taken[start][first] = 1
				taken[first][other], taken[other][first] = float64(otherRuns), float64(runs-1)
				taken[first][first], taken[other][other] = float64(stays-otherStays), float64(otherStays)
				logCount := logSpreads(stays-otherStays, runs) + logSpreads(otherStays, otherRuns)
				inside, across := taken.dot(&logMu), taken.dot(&logNu)
				seen = append(seen, Outcome{
					math.Exp(logCount + inside), math.Exp(logCount + across),
					inside - across, taken.dot(&c.weight) / float64(c.snapshots),
				})
			}
		}
	}
	return hide(seen, c.obs, 0, 1)
}

func (c *chain) log() (logs chain) {
	for from, row := range c {
		logs[from] = [2]float64{math.Log(row[0]), math.Log(row[1])}
	}
	return logs
}

func (c *chain) dot(other *chain) (sum float64) {
	for from, row := range c {
		sum += row[0]*other[from][0] + row[1]*other[from][1]
	}
	return sum
}

// logSpreads is the log of the number of ways to spread items over bins.
func logSpreads(items, bins int) float64 {
	if items == 0 {
		return 0
	}
	return logFactorial[items+bins-1] - logFactorial[items] - logFactorial[bins-1]
}

var logFactorial = func() (table [MaxSnapshots + 1]float64) {
	for k := range table {
		table[k], _ = math.Lgamma(float64(k + 1))
	}
	return table
}()

var markovWords = familyWords{
	about: "Edges come and go, by one Markov chain inside clusters and another across them.",
	entries: []entryWords{
		{"the chance for an edge to vanish", "vanish", "₀"},
		{"the chance for an edge to appear", "appear", "₁"},
	},
	describe: func(s Setting, labeller Labeller) Description {
		const longChain = 16 // a law has T² outcomes
		mu, nu := newChain(s.Mu), newChain(s.Nu)
		step := func(name string, from, to int) LabelRow {
			return LabelRow{name, mu[from][to], nu[from][to], labeller.Weigh(Label(from), Label(to))}
		}
		d := Description{
			Edges: true, SlowLaw: s.Snapshots > longChain, One: edgeDensity, RowKind: "step",
			Rows: []LabelRow{step("vanish", 1, 0), step("stay on", 1, 1), step("appear", 0, 1), step("stay off", 0, 0)},
		}
		// The chains may differ more in how often an edge changes than in how often it is there.
		changing := func(c chain) float64 { return 2 * c[start][1] * c[1][0] }
		if math.Abs(changing(mu)-changing(nu)) > math.Abs(mu[start][1]-nu[start][1]) {
			d.All = Shading{Title: fmt.Sprintf("Changes over %d snapshots", s.Snapshots), Unit: "rate of change", Of: changeRate}
		}
		return d
	},
}

// changeRate is NaN for an unseen chain, as its labels are.
func changeRate(labels []Label) float64 {
	changes := 0.0
	for t := 1; t < len(labels); t++ {
		changes += math.Abs(float64(labels[t] - labels[t-1]))
	}
	return changes / float64(len(labels)-1)
}

package sweep

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/memory"
)

// Need is the question of how much of one parameter it takes for recovery to
// reach a target rate, all else being equal.
type Need struct {
	ray    ray
	target float64
}

// NewNeed poses the question for obs, size, snapshots, mu or nu.
func NewNeed(s model.Setting, param model.Param, target float64) (*Need, error) {
	if !(target >= 0.01 && target <= 0.999) {
		return nil, fmt.Errorf("--target %v: must be a rate from 0.01 to 0.999", target)
	}
	r, err := newRay(s, param)
	if err != nil {
		return nil, err
	}
	return &Need{r, target}, nil
}

// Setting returns the setting with the parameter at the given value.
func (n *Need) Setting(value float64) model.Setting { return n.ray.at(value) }

// Distance returns how far a value lies from no signal: |μ − ν| for either law, else the value itself.
func (n *Need) Distance(value float64) float64 { return math.Abs(value - n.ray.origin) }

// Forecast returns the forecast's answer, a heuristic that takes no trial. It is
// NaN if no value is enough or the program has no forecast.
func (n *Need) Forecast() float64 {
	if n.ray.setting.Program != model.PSD {
		return math.NaN()
	}
	return n.ray.first(n.forecastReaches)
}

func (n *Need) forecastReaches(s model.Setting) bool { return psdForecast(s) >= n.target }

// Trials returns a number of trials that suits the target: enough to see about
// fifteen graphs fall on its rarer side, and at least 300.
func (n *Need) Trials() int { return max(300, int(math.Round(15/min(n.target, 1-n.target)))) }

// Threshold is a measured answer to a Need.
type Threshold struct {
	// Value reaches the target, and Low and High bound it with 95% credibility.
	// Value is NaN if more likely than not no value is enough. So is a bound
	// beyond the range searched, and then none may be.
	Value, Low, High float64
	Tally            Tally   // of all the trials of the search
	End              float64 // the most helpful value within the search
	AtEnd            Tally   // of the trials at End
}

// Assured reports whether a threshold's interval is closed on the side of more signal. If not, no value may be enough.
func (n *Need) Assured(t Threshold) bool {
	if n.ray.sign < 0 {
		return !math.IsNaN(t.Low)
	}
	return !math.IsNaN(t.High)
}

// Search measures the answer with so many trials for the program, and half as
// many again for refinement. Each round of trials goes where the answer is
// believed to be by then.
func (n *Need) Search(ctx context.Context, trials int, options Options) (program, refinement Threshold, err error) {
	if trials < 2 {
		return program, refinement, fmt.Errorf("%d trials are too few for a search", trials)
	}
	s := search{ray: n.ray, target: n.target, options: options, total: trials + trials/2, run: runTrial}
	guess := n.ray.first(n.forecastReaches)
	if most := s.ray.at(s.ray.value(s.ray.far, math.Floor)); most.N() > n.ray.setting.N() {
		// Graphs grow with the cluster size: go no further than is reasonable.
		reach := float64(max(n.ray.setting.K(), 1000/most.R()))
		if !math.IsNaN(guess) {
			reach = max(reach, 3*guess)
		}
		s.ray.far = min(s.ray.far, math.Log(reach))
	}
	end := s.ray.value(s.ray.far, math.Floor)
	s.capped = 1-psdForecast(s.ray.at(end)) > (1-n.target)/20
	start := s.ray.position(guess)
	if math.IsNaN(guess) {
		start = s.ray.far
	}
	if program, err = s.find(ctx, recovered, start, trials); err != nil {
		return program, refinement, err
	}
	if !math.IsNaN(program.Value) {
		start = s.ray.position(program.Value)
	}
	refinement, err = s.find(ctx, refined, start-0.3, trials/2)
	return program, refinement, err
}

type search struct {
	ray         ray
	target      float64
	capped      bool // by the forecast, even the end of the ray leaves failures that matter
	options     Options
	done, total int
	history     []observation
	run         func(context.Context, model.Setting, int) (outcome, error)
}

type observation struct {
	value float64
	outcome
}

// find looks for the value at which the target share of trials has the given flag.
func (s *search) find(ctx context.Context, success outcome, guess float64, trials int) (Threshold, error) {
	r := s.ray
	doubt := 0.01
	if s.capped {
		doubt = 0.6
	}
	belief := newPosterior(s.target, r.near, r.far, guess, doubt)
	t := Threshold{End: r.value(r.far, math.Floor)}
	// Every trial tells of both the program and refinement, so an earlier search counts too.
	learn := func(observations []observation) {
		tallies := map[float64][2]int{}
		for _, o := range observations {
			counts := tallies[o.value]
			counts[o.count(success)]++
			if tallies[o.value] = counts; o.value == t.End {
				t.AtEnd.add(o.outcome)
			}
		}
		for _, value := range slices.Sorted(maps.Keys(tallies)) {
			belief.observe(r.position(value), tallies[value][1], tallies[value][0])
		}
	}
	learn(s.history)
	// Rounds do not depend on the number of threads, so neither does the answer.
	for size := max(10, trials/20); t.Tally.Trials < trials; {
		values := s.round(belief, min(size, trials-t.Tally.Trials))
		outcomes, first := make([]outcome, len(values)), s.done
		jobs := make([]int, len(values))
		var largest int64
		for i := range jobs {
			jobs[i], largest = i, max(largest, bytesOf(r.at(values[i])))
		}
		threads, err := memory.Parallel(s.options.Threads, largest)
		if err != nil {
			return t, err
		}
		err = runAll(ctx, threads, slices.Values(jobs),
			func(ctx context.Context, i int) (outcome, error) { return s.run(ctx, r.at(values[i]), first+i) },
			func(i int, o outcome) error {
				outcomes[i] = o
				if s.done++; s.options.Progress != nil {
					s.options.Progress(s.done, s.total)
				}
				return nil
			})
		if err != nil {
			return t, err
		}
		for i, o := range outcomes {
			t.Tally.add(o)
			s.history = append(s.history, observation{values[i], o})
		}
		learn(s.history[first:])
		if t.AtEnd.Trials >= 20 && belief.quantiles(s.target)(0.001) > r.far {
			s.total -= trials - t.Tally.Trials
			break
		}
	}
	quantile := belief.quantiles(s.target)
	answer := func(q float64) float64 {
		if quantile(q) > r.far {
			return math.NaN()
		}
		return r.value(quantile(q), math.Ceil)
	}
	t.Value, t.Low, t.High = answer(0.5), answer(0.025), answer(0.975)
	if r.sign < 0 {
		t.Low, t.High = t.High, t.Low
	}
	return t, nil
}

// round spreads trials over the likely values. Every third goes somewhat below
// the target, where it tells how steep the curve is. While a ceiling may keep
// the curve from the target, another third goes to the end of the ray.
func (s *search) round(belief *posterior, size int) []float64 {
	at, below := belief.quantiles(s.target), belief.quantiles(min(s.target, max(math.Pow(s.target, 4), 0.3)))
	values := make([]float64, size)
	for i := range values {
		quantile, round := at, math.Ceil
		if i%3 == 1 {
			quantile, round = below, math.Floor
		}
		values[i] = s.ray.value(quantile(0.15+0.7*(float64(i)+0.5)/float64(size)), round)
		if i%3 == 2 && s.capped && at(0.99) > s.ray.far {
			values[i] = s.ray.value(s.ray.far, math.Floor)
		}
	}
	return values
}

// Remedy is one more change that would let the target be reached.
type Remedy struct {
	Param   model.Param
	Setting model.Setting // with the change made
}

// Remedies returns the single changes that would, by the forecast, reach the
// target with the parameter at the given value.
func (n *Need) Remedies(value float64) []Remedy {
	s := n.ray.at(value)
	var remedies []Remedy
	for _, param := range model.Params() {
		changed := s
		switch name := param.Name; {
		case name == n.ray.param.Name && name != "size":
			continue
		case name == "weights":
			changed.Weights = model.MLE
		case name == "program":
			changed.Program = model.PSD
		default:
			if name == "size" && s.Sizes == nil { // larger clusters, and as many
				changed.Nodes, changed.Size, changed.Clusters = 0, s.K(), s.R()
			}
			r, err := newRay(changed, param)
			if err != nil || n.forecastReaches(s) {
				continue
			}
			enough := r.first(n.forecastReaches)
			if math.IsNaN(enough) {
				continue
			}
			changed = r.at(enough)
		}
		if param.Get(changed) != param.Get(s) && n.forecastReaches(changed) {
			remedies = append(remedies, Remedy{param, changed})
		}
	}
	return remedies
}

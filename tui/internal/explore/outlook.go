package explore

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/theory"
	"github.com/planted-explorer/planted/tui/internal/controls"
	"github.com/planted-explorer/planted/tui/internal/widget"
)

// outlook is what the theory says of the setting. Parts that have yet to catch
// up with it are kept, and drawn as out of date.
type outlook struct {
	job *widget.Job

	facts      facts
	factsFresh bool

	forecast      float64
	regime        theory.Regime
	forecastFresh bool

	along  string          // the control that the ruler follows
	scales map[string]scan // by control
}

// facts are the formulas that need no forecast.
type facts struct {
	predictors model.Predictors
	limits     []theory.Limit
	conditions []theory.Condition
}

func factsOf(setting model.Setting) facts {
	return facts{setting.Law().Predictors(), theory.LimitsOf(setting).Explain(setting), theory.Conditions(setting)}
}

// scan holds the regime at each stop of a slider.
type scan struct {
	key     string // what it was made for
	stops   []float64
	regimes []theory.Regime
}

// consult brings the outlook up to date: what is quick at once, and the rest in the background.
func (s *Screen) consult() {
	o, setting := &s.outlook, s.Setting()
	o.factsFresh, o.forecastFresh = !setting.Describe().SlowLaw, false
	if o.factsFresh {
		o.facts = factsOf(setting)
	}
	s.survey()
}

// survey starts on whatever the outlook lacks, the ruler's scan before those for the other sliders' ticks.
func (s *Screen) survey() {
	o, setting := &s.outlook, s.Setting()
	sliders := slices.DeleteFunc(controls.Of(setting), func(c controls.Control) bool { return !c.Slides(setting) })
	if focus := s.panel.Focused(); focus.Slides(setting) {
		o.along = focus.Name
	}
	first := max(0, slices.IndexFunc(sliders, func(c controls.Control) bool { return c.Name == o.along }))
	o.along = sliders[first].Name
	if !s.shown {
		return
	}
	var steps []func(context.Context) (apply func())
	if !o.factsFresh {
		steps = append(steps, func(context.Context) func() {
			f := factsOf(setting)
			return func() { o.facts, o.factsFresh = f, true }
		})
	}
	if !o.forecastFresh {
		steps = append(steps, func(context.Context) func() {
			forecast, regime := theory.Forecast(setting), theory.RegimeOf(setting)
			return func() { o.forecast, o.regime, o.forecastFresh = forecast, regime, true }
		})
	}
	for _, c := range slices.Concat(sliders[first:], sliders[:first]) {
		base := s.panel.Base(c)
		if key := scanKey(c, base); o.scales[c.Name].key != key && (c.Name == o.along || hasTick(c, setting)) {
			steps = append(steps, func(ctx context.Context) func() {
				result := scanOf(ctx, c, base)
				return func() { o.scales[c.Name] = result }
			})
		}
	}
	o.job.Start(func(ctx context.Context, post widget.Post) error {
		for _, step := range steps {
			if ctx.Err() == nil {
				post(step(ctx))
			}
		}
		return nil
	})
}

// hasTick reports whether the control's track shows where recovery flips.
func hasTick(c controls.Control, setting model.Setting) bool {
	return c.Name != "c" && !c.IsBar(setting)
}

// scanKey is the same for all settings that differ only in the control, or in the seed.
func scanKey(c controls.Control, base model.Setting) string {
	base.Seed = 0
	return c.Param.With(base, c.Param.Stops(base)[0]).String()
}

// scanOf finds the regime at every eighth stop, and bisects wherever neighbours differ.
func scanOf(ctx context.Context, c controls.Control, base model.Setting) scan {
	stops := c.Param.Stops(base)
	regimes := make([]theory.Regime, len(stops))
	probe := func(i int) {
		if ctx.Err() == nil {
			regimes[i] = theory.RegimeOf(c.Param.With(base, stops[i]))
		}
	}
	var fill func(from, to int)
	fill = func(from, to int) {
		if middle := (from + to) / 2; middle > from {
			if regimes[middle] = regimes[from]; regimes[from] != regimes[to] {
				probe(middle)
			}
			fill(from, middle)
			fill(middle, to)
		}
	}
	probe(0)
	tie := tieStop(c, base, stops)
	for from, to := 0, 1; to < len(stops); to++ {
		if to-from == 8 || to == tie || to == len(stops)-1 {
			probe(to)
			fill(from, to)
			from = to
		}
	}
	return scan{scanKey(c, base), stops, regimes}
}

// tieStop returns the stop at which an entry of μ meets that of ν, or −1. The
// signal vanishes there, over a stretch that may be narrower than eight stops.
func tieStop(c controls.Control, base model.Setting, stops []float64) int {
	if !strings.HasSuffix(c.Law(), "mu") && !strings.HasSuffix(c.Law(), "nu") {
		return -1
	}
	twin := controls.Named(strings.NewReplacer("assume-mu", "assume-nu", "assume-nu", "assume-mu", "mu", "nu", "nu", "mu").Replace(c.Name))
	return nearestStop(stops, twin.Param.Value(base))
}

func nearestStop(stops []float64, value float64) int {
	return int(math.Round(controls.Position(stops, value) * float64(len(stops)-1)))
}

// flips returns the shares of the track at which the forecast crosses one half.
func (s scan) flips() []float64 {
	var shares []float64
	for i := 1; i < len(s.regimes); i++ {
		if s.regimes[i] >= theory.Recovers != (s.regimes[i-1] >= theory.Recovers) {
			shares = append(shares, (float64(i)-0.5)/float64(len(s.regimes)-1))
		}
	}
	return shares
}

// ticks returns where recovery flips along a control's track.
func (s *Screen) ticks(c controls.Control) []float64 {
	if s.concealed() || !hasTick(c, s.Setting()) {
		return nil
	}
	return s.outlook.scales[c.Name].flips()
}

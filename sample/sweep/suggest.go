package sweep

import (
	"cmp"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/theory"
)

// Suggest returns an axis of about count round values of a parameter, placed so
// that the threshold nearest to s lies in view, as the forecast sees it. The
// range extends beyond the threshold by margin times its width on either side.
// The thresholds of any other settings are taken in too. A choice gets all its
// names, and a parameter that is no number its value in s.
func Suggest(s model.Setting, param model.Param, count int, margin float64, others ...model.Setting) Axis {
	if choices := param.Choices(s); choices != nil {
		assumed := s.Weights == model.Assumed
		return Axis{param, slices.DeleteFunc(choices, func(name string) bool { return name == string(model.Assumed) && !assumed })}
	}
	if !param.Numeric(s) {
		return Axis{param, []string{param.Get(s)}}
	}
	settings, stops := append([]model.Setting{s}, others...), param.Stops(s)
	for _, s := range settings {
		low, high := param.Range(s)
		// Keep to graphs that solve about as fast as this one.
		stops = slices.DeleteFunc(stops, func(v float64) bool { return v < low || v > high || param.With(s, v).N() > max(600, 2*s.N()) })
	}
	if len(stops) < 2 {
		return Axis{param, []string{param.Get(s)}}
	}
	var ends []int
	for _, s := range settings {
		ends = append(ends, transition(s, param, stops)...)
	}
	first, last := 0, len(stops)-1
	if ends != nil {
		first, last = slices.Min(ends), slices.Max(ends)
	}
	axis := Axis{Param: param}
	if param.Whole() {
		pad := max(int(margin*float64(last-first)), (count-(last-first))/2)
		first, last = max(first-pad, 0), min(last+pad, len(stops)-1)
		count = min(count, last-first+1)
		for i := range count {
			axis.Values = append(axis.Values, decimal(stops[first+i*(last-first)/max(count-1, 1)]))
		}
		return axis
	}
	pad := margin * (stops[last] - stops[first])
	low, high := max(stops[first]-pad, stops[0]), min(stops[last]+pad, stops[len(stops)-1])
	step := roundStep((high - low) / float64(count))
	from := math.Floor(low/step+1e-9) * step
	if from < stops[0] || from == 0 && stops[0] == 0 { // nothing is seen at a rate or a probability of 0
		from += step
	}
	for i := 0.0; from+i*step <= min(high+step/2, stops[len(stops)-1])+step*1e-9; i++ {
		axis.Values = append(axis.Values, decimal(math.Round((from+i*step)*1e9)/1e9+0))
	}
	return axis
}

// transition returns the two stops between which the forecast goes from none to all, if it does.
func transition(s model.Setting, param model.Param, stops []float64) []int {
	known := map[int]float64{}
	forecast := func(i int) float64 {
		if _, ok := known[i]; !ok {
			known[i] = psdForecast(param.With(s, stops[i]))
		}
		return known[i]
	}
	here, _ := slices.BinarySearch(stops, param.Value(s))
	gaps := make([]int, len(stops)-1) // gap i lies between stops i and i+1
	for i := range gaps {
		gaps[i] = i
	}
	distance := func(i int) int { return max(i-here, here-i) }
	slices.SortStableFunc(gaps, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	found := slices.IndexFunc(gaps, func(i int) bool { return forecast(i) < 0.5 != (forecast(i+1) < 0.5) })
	if found < 0 {
		return nil
	}
	hard, easy, up := gaps[found], gaps[found]+1, 1
	if forecast(hard) > forecast(easy) {
		hard, easy, up = easy, hard, -1
	}
	inside := func(i int) bool { return i >= 0 && i < len(stops) }
	// Refinement works down to about the information limit, so go that far.
	information := func(i int) float64 { return theory.LimitsOf(param.With(s, stops[i])).Information }
	for inside(hard-up) && (forecast(hard) > 0.002 || information(hard) > 0.9 && s.Weights == model.MLE) {
		hard -= up
	}
	for inside(easy+up) && forecast(easy) < 0.99 && forecast(easy+up) > 0.5 {
		easy += up
	}
	if s.Program != model.PSD { // the other program needs more signal
		easy = min(max(easy+(easy-hard)/2, 0), len(stops)-1)
	}
	return []int{hard, easy}
}

// psdForecast is the forecast for the psd program, the only one that has one.
func psdForecast(s model.Setting) float64 {
	s.Program = model.PSD
	return theory.Forecast(s)
}

// roundStep returns the round number nearest to step, by ratio.
func roundStep(step float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(step))))
	miss := func(v float64) float64 { return math.Abs(math.Log(v * unit / step)) }
	return unit * slices.MinFunc([]float64{1, 2, 2.5, 3, 4, 5, 10}, func(a, b float64) int { return cmp.Compare(miss(a), miss(b)) })
}

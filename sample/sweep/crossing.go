package sweep

import (
	"cmp"
	"math"
	"slices"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/theory"
)

// Crossing is a place where a measured curve passes a given rate.
type Crossing struct {
	Row   int     // which of Rows
	Rate  float64 // the rate passed
	Value float64 // of the parameter along the row
	// Constants has the critical c there of each condition that applies: the
	// constant with which that theorem would draw its line at this very place.
	Constants []Constant
}

// Constant is one condition's critical c.
type Constant struct {
	Condition theory.Condition
	C         float64
}

// Crossings returns where the program's rate passes each of the given rates
// along one of Rows, as Cross finds them.
func (s *Sweep) Crossings(row int, rates ...float64) []Crossing {
	along, rows := s.Rows()
	points := s.Points()
	if len(s.axes) == 0 || !s.axes[along].Param.Numeric(points[rows[row][0]].Setting) {
		return nil
	}
	param := s.axes[along].Param
	var values []float64
	var tallies []Tally
	for _, i := range rows[row] {
		values, tallies = append(values, param.Value(points[i].Setting)), append(tallies, points[i].Tally)
	}
	var crossings []Crossing
	for _, rate := range rates {
		for _, value := range Cross(values, tallies, rate) {
			crossings = append(crossings, Crossing{row, rate, value, constantsAt(points[rows[row][0]].Setting, param, value)})
		}
	}
	return crossings
}

// constantsAt interpolates between whole numbers where the parameter takes no others.
func constantsAt(s model.Setting, param model.Param, value float64) []Constant {
	below, above := value, value
	if param.Whole() {
		below, above = math.Floor(value), math.Ceil(value)
	}
	upper := theory.Conditions(param.With(s, above))
	var constants []Constant
	for i, c := range theory.Conditions(param.With(s, below)) {
		if c.Applies && upper[i].Applies && !c.Converse {
			constant := Constant{c, c.CriticalC}
			if upper[i].CriticalC != c.CriticalC {
				constant.C += (value - below) * (upper[i].CriticalC - c.CriticalC)
			}
			constants = append(constants, constant)
		}
	}
	return constants
}

// Cross returns the values of x at which the tallies' rate passes the given one.
// It fits a curve that only rises toward the best point (isotonic regression),
// and interpolates it. A curve that rises and falls again, dropping below ½ on
// both sides, has two crossings; any other has at most one.
func Cross(x []float64, tallies []Tally, rate float64) []float64 {
	var curve []knot
	for i, t := range tallies {
		if t.Trials > 0 {
			curve = append(curve, knot{x[i], t.Rate(), float64(t.Trials)})
		}
	}
	if len(curve) < 2 {
		return nil
	}
	slices.SortStableFunc(curve, func(a, b knot) int { return cmp.Compare(a.x, b.x) })
	// A lone lucky trial is no peak: shrink each rate toward 0 as if by one more failure.
	height := func(k knot) float64 { return k.rate * k.trials / (k.trials + 1) }
	peak := slices.Index(curve, slices.MaxFunc(curve, func(a, b knot) int { return cmp.Compare(height(a), height(b)) }))
	backward := slices.Clone(curve)
	slices.Reverse(backward)
	left, right := isotonic(curve[:peak+1]), isotonic(backward[:len(curve)-peak])
	sides := [][]knot{left, right}
	if left[0].rate >= 0.5 || right[0].rate >= 0.5 {
		sides = [][]knot{isotonic(curve)}
		if right[0].rate < left[0].rate {
			sides[0] = isotonic(backward)
		}
	}
	var crossings []float64
	for _, side := range sides {
		if i := slices.IndexFunc(side, func(k knot) bool { return k.rate >= rate }); i > 0 {
			a, b := side[i-1], side[i]
			crossings = append(crossings, a.x+(b.x-a.x)*(rate-a.rate)/(b.rate-a.rate))
		}
	}
	return crossings
}

type knot struct{ x, rate, trials float64 }

// isotonic returns the rising curve nearest to the given one, by pooling adjacent violators.
func isotonic(curve []knot) []knot {
	fitted := slices.Clone(curve)
	var starts []int // of the pools so far; a pool's first knot holds its rate and its trials
	for i := range fitted {
		for starts = append(starts, i); len(starts) > 1; starts = starts[:len(starts)-1] {
			a, b := &fitted[starts[len(starts)-2]], fitted[starts[len(starts)-1]]
			if a.rate <= b.rate {
				break
			}
			a.rate, a.trials = (a.rate*a.trials+b.rate*b.trials)/(a.trials+b.trials), a.trials+b.trials
		}
	}
	end := len(fitted)
	for _, start := range slices.Backward(starts) {
		for i := start; i < end; i++ {
			fitted[i].rate = fitted[start].rate
		}
		end = start
	}
	return fitted
}

package sweep

import (
	"fmt"
	"math"
	"strconv"

	"github.com/planted-explorer/planted/model"
)

// ray is the range of a parameter, from no signal toward the most. A position
// on it is the log of the distance from no signal.
type ray struct {
	setting   model.Setting
	param     model.Param
	origin    float64 // the value with no signal
	sign      float64 // +1 where a greater value helps, else −1
	near, far float64 // the positions of the ends
}

func newRay(s model.Setting, param model.Param) (ray, error) {
	r := ray{setting: s, param: param, sign: 1}
	switch param.Name {
	case "obs", "size", "snapshots", "mu", "nu":
	default:
		return r, fmt.Errorf("cannot search for %s: choose from obs, size, mu, nu, snapshots", param.Name)
	}
	if !param.Numeric(s) {
		return r, fmt.Errorf("cannot search for %s: in the %s model it is not a number that can be raised or lowered", param.Name, s.Model)
	}
	// μ stays on its side of ν, as long as that side has any room.
	low, high := param.Range(s)
	switch param.Name {
	case "mu":
		if r.origin = s.Nu[0]; s.Mu[0] < r.origin || r.origin == high {
			r.sign = -1
		}
	case "nu":
		if r.origin = s.Mu[0]; s.Nu[0] <= r.origin && r.origin > low {
			r.sign = -1
		}
	}
	r.far = math.Log(high - r.origin)
	if r.sign < 0 {
		r.far = math.Log(r.origin - low)
	}
	r.near = r.far - math.Log(1e4)
	if param.Whole() {
		r.near = math.Log(low)
	}
	return r, nil
}

// value returns the parameter at a position: a whole number as round makes it,
// or the distance to three significant digits.
func (r ray) value(x float64, round func(float64) float64) float64 {
	distance := math.Exp(min(max(x, r.near), r.far))
	if r.param.Whole() {
		return round(math.Round(distance*1e6) / 1e6)
	}
	if x < r.far {
		distance, _ = strconv.ParseFloat(strconv.FormatFloat(distance, 'g', 3, 64), 64)
	}
	v, _ := strconv.ParseFloat(decimal(math.Round((r.origin+r.sign*distance)*1e12)/1e12+0), 64)
	return r.param.Value(r.param.With(r.setting, v))
}

func (r ray) position(value float64) float64 { return math.Log(math.Abs(value - r.origin)) }

func (r ray) at(value float64) model.Setting { return r.param.With(r.setting, value) }

// first returns the value nearest to no signal at which enough is true, or NaN.
func (r ray) first(enough func(model.Setting) bool) float64 {
	holds := func(x float64) bool { return enough(r.at(r.value(x, math.Ceil))) }
	low, high := r.near, r.near
	for !holds(high) {
		if high == r.far {
			return math.NaN()
		}
		low, high = high, min(high+0.2, r.far)
	}
	for high-low > 1e-4 {
		if middle := (low + high) / 2; holds(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return r.value(high, math.Ceil)
}

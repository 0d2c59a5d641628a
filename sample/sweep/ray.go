package sweep

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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

// Searchable lists the parameters that a Need can ask about.
func Searchable() []string {
	return []string{"obs", "nodes", "size", "mu", "nu", "snapshots", "column-nodes"}
}

func newRay(s model.Setting, param model.Param) (ray, error) {
	if param.Name == "nodes" && s.Sizes == nil { // larger clusters, and as many
		s.Nodes, s.Size, s.Clusters = s.N(), 0, s.R()
	}
	r := ray{setting: s, param: param, sign: 1}
	if !slices.Contains(Searchable(), param.Name) {
		return r, fmt.Errorf("cannot search for %s: choose from %s", param.Name, strings.Join(Searchable(), ", "))
	}
	if param.Name == "column-nodes" && !s.IsRectangle() {
		return r, errors.New("cannot search for column-nodes in a square graph: add --column-sizes")
	}
	if !param.Numeric(s) {
		return r, fmt.Errorf("cannot search for %s: in the %s model it is not a number that can be raised or lowered", param.Name, s.Model)
	}
	n := float64(s.N())
	unit := map[model.Unit]float64{model.Plain: 1, model.PerNode: 1 / n, model.LogPerNode: math.Log(n) / n}[param.Unit(s)]
	// μ stays on its side of ν, as long as that side has any room.
	low, high := param.Range(s)
	switch param.Name {
	case "mu":
		r.origin = s.Nu[0] / unit
		if s.Scaling.Tied {
			r.origin = 0.5 / unit
		}
		if param.Value(s) < r.origin || r.origin >= high {
			r.sign = -1
		}
	case "nu":
		r.origin = s.Mu[0] / unit
		if param.Value(s) <= r.origin && r.origin > low {
			r.sign = -1
		}
	}
	r.far = math.Log(high - r.origin)
	if r.sign < 0 {
		r.far = math.Log(r.origin - low)
	}
	r.near = min(r.far-math.Log(1e4), math.Log(0.05/n/unit)) // far less than one telling pair a node
	if param.Whole() {
		r.near = math.Log(low)
	}
	if param.Name == "nodes" && strings.Contains(s.String(), model.PerNode.String()) {
		// At the least n a value that scales is a certainty, which says nothing of what more nodes do.
		r.near = min(r.near+math.Log(10), max(math.Log(n), r.near))
	}
	return r, nil
}

// end returns the most helpful value.
func (r ray) end() float64 { return r.value(r.far, math.Floor) }

// affordable shortens a ray along which graphs grow costly, given a guess at the answer, or NaN.
func (r ray) affordable(guess float64) ray {
	const fewNodes = 1000
	last := r.at(r.end())
	if last.AllNodes() <= r.setting.AllNodes() && last.AllNodes() <= model.MaxNodes {
		return r
	}
	reach := math.Abs(r.param.Value(r.setting) - r.origin)
	if last.AllNodes() > r.setting.AllNodes() {
		reach = max(reach, math.Floor(r.end()*fewNodes/float64(last.AllNodes())))
	}
	if !math.IsNaN(guess) {
		reach = max(reach, 3*math.Abs(guess-r.origin))
	}
	r.far = min(r.far, max(math.Log(reach), r.near+1))
	return r
}

// oriented puts the ends of an interval, given in the order of the ray, in rising order.
func (r ray) oriented(t Threshold) Threshold {
	if r.sign < 0 {
		t.Low, t.High = t.High, t.Low
	}
	return t
}

// value returns the parameter at a position: a whole number as round makes it,
// or one rounded at the third significant digit of the distance.
func (r ray) value(x float64, round func(float64) float64) float64 {
	distance := math.Exp(min(max(x, r.near), r.far))
	if r.param.Whole() {
		return round(math.Round(distance*1e6) / 1e6)
	}
	v := r.origin + r.sign*distance
	if x < r.far {
		perUnit := math.Pow10(2 - int(math.Floor(math.Log10(distance))))
		v = math.Round(v*perUnit) / perUnit
	}
	v, _ = strconv.ParseFloat(decimal(math.Round(v*1e15)/1e15+0), 64)
	return r.param.Value(r.param.With(r.setting, v))
}

func (r ray) position(value float64) float64 { return math.Log(math.Abs(value - r.origin)) }

func (r ray) at(value float64) model.Setting { return r.param.With(r.setting, value) }

// first returns the value nearest to no signal at which enough is true, or NaN.
func (r ray) first(enough func(model.Setting) bool) float64 { return r.firstIn(0.2, enough) }

// firstIn is first, for an enough that stays true over at least a stride of the ray.
func (r ray) firstIn(stride float64, enough func(model.Setting) bool) float64 {
	known := map[float64]bool{}
	holds := func(x float64) bool {
		value := r.value(x, math.Ceil)
		if _, found := known[value]; !found {
			known[value] = enough(r.at(value))
		}
		return known[value]
	}
	low, high := r.near, r.near
	for !holds(high) {
		if high == r.far {
			return math.NaN()
		}
		low, high = high, min(high+stride, r.far)
	}
	for high-low > 1e-4 {
		middle := (low + high) / 2
		if holds(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return r.value(high, math.Ceil)
}

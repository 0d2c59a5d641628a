package sweep

import (
	"context"
	"math"
	"slices"
)

// probes is the most values that a bisection tries. Each gets the same graphs,
// so the mean score and the ends of its interval are three smooth curves.
const probes = 12

// probe is the score at one position on a ray.
type probe struct {
	x, value float64
	// surplus is how far the target is passed: by the hopeful end of the interval, by the mean, and by the wary end.
	surplus [3]float64
}

// bisect looks for the value at which a mean over nodes reaches its target.
// The interval runs from where the mean's own first holds the target to where it clears it.
func (s *search) bisect(ctx context.Context, n *Need, guess float64, trials int) (Threshold, error) {
	r, graphs := s.ray, max(2, trials/probes)
	t := Threshold{End: r.end()}
	var curve []probe
	value, more := r.value(guess, math.Ceil), true
	for more && t.Tally.Trials+graphs <= trials {
		outcomes, err := s.try(ctx, slices.Repeat([]float64{value}, graphs), 0)
		if err != nil {
			return t, err
		}
		p := Point{Setting: r.at(value)}
		for _, o := range outcomes {
			p.add(o)
		}
		t.Tally = t.Tally.Plus(p.Tally)
		if value == t.End {
			t.AtEnd = p.Tally
		}
		e, x := p.Score(n.score), r.position(value)
		low, high := n.surplus(e.Low), n.surplus(e.High)
		place := 0
		for place < len(curve) && curve[place].x < x {
			place++
		}
		curve = slices.Insert(curve, place, probe{x, value, [3]float64{max(low, high), n.surplus(e.Mean), min(low, high)}})
		value, more = r.nextProbe(curve)
	}
	t.Low, t.Value, t.High = r.passing(curve, 0), r.passing(curve, 1), r.passing(curve, 2)
	return r.oriented(t), nil
}

// firstPassed returns the index of the first probe at which one of the three curves has reached the target, or len(curve).
func firstPassed(curve []probe, which int) (i int) {
	for i < len(curve) && curve[i].surplus[which] < 0 {
		i++
	}
	return i
}

// nextProbe widens the search until each of the three curves is bracketed, and then halves the widest bracket.
func (r ray) nextProbe(curve []probe) (value float64, found bool) {
	first, last := curve[0].x, curve[len(curve)-1].x
	stride, widest := max(0.15, 2*(last-first)), 0.0
	for _, which := range []int{1, 0, 2} {
		x, width := last+stride, math.Inf(1)
		switch i := firstPassed(curve, which); {
		case i == 0:
			x = first - stride
		case i < len(curve):
			x, width = (curve[i-1].x+curve[i].x)/2, curve[i].x-curve[i-1].x
		}
		next := r.value(x, math.Round)
		if width > widest && !slices.ContainsFunc(curve, func(p probe) bool { return p.value == next }) {
			value, widest = next, width
		}
	}
	return value, widest > 0
}

// passing returns the value at which one of the three curves reaches the target, or NaN.
func (r ray) passing(curve []probe, which int) float64 {
	switch i := firstPassed(curve, which); {
	case i == len(curve):
		return math.NaN()
	case i == 0 && which == 0: // nothing bounds it from below
		return r.value(r.near, math.Ceil)
	case i == 0:
		return curve[0].value
	default:
		a, b := curve[i-1], curve[i]
		return r.value(a.x+(b.x-a.x)*a.surplus[which]/(a.surplus[which]-b.surplus[which]), math.Ceil)
	}
}

package model

import "math"

// family is one model: its defaults, what its laws may hold, and how it draws labels.
type family struct {
	kind                    Kind
	mu, nu, shares          []float64
	snapshots, maxSnapshots int
	weightings              []Weighting
	low, high               float64               // the range of one entry of a law
	stops                   []float64             // where a slider rests within it
	rowLength               func(entries int) int // how many entries in a row of a law sum to 1; nil or 0 if none do
	check                   func(law []float64) error
	labeller                func(Setting) Labeller
	resize                  func(s Setting, count int) Setting // nil unless the number of labels can change
	words                   familyWords
}

var families = []*family{&binary, &labels, &gaussian, &markov, &mixed}

func familyOf(kind Kind) *family {
	for _, f := range families {
		if f.kind == kind {
			return f
		}
	}
	return nil
}

func kinds() []string {
	var all []string
	for _, f := range families {
		all = append(all, string(f.kind))
	}
	return all
}

// Label is what one snapshot shows of a pair: 1 or 0 for an edge or none, the
// numbers from 1 up where there are more labels, and any real in the Gaussian model.
type Label float64

// Unobserved returns the label of a hidden pair.
func Unobserved() Label { return Label(math.NaN()) }

// Observed reports whether l is anything but Unobserved.
func (l Label) Observed() bool { return !math.IsNaN(float64(l)) }

// Labeller draws and weighs the labels of one Setting. In its methods, previous
// is the pair's label one snapshot earlier, and Unobserved at the first.
type Labeller interface {
	// Draw turns u, uniform on (0,1), into an observed label by the inverse
	// distribution function of μ (inside a cluster) or ν.
	Draw(inside bool, previous Label, u float64) Label
	// Weigh returns one snapshot's weight, which is ±Inf for hard evidence.
	// A Weigher makes a pair's weight of these.
	Weigh(previous, label Label) float64
	// HidesWhole reports whether a pair is hidden in all snapshots or in none.
	HidesWhole() bool

	law() Law
}

// Labeller returns the means to draw and weigh the labels of s.
func (s Setting) Labeller() Labeller { return familyOf(s.Model).labeller(s) }

// Law returns the joint law of a pair's label and weight.
func (s Setting) Law() Law {
	law := s.Labeller().law()
	law.noise = s.WeightNoise
	if s.capsHardEvidence() {
		law.hard = s.HardWeight
	}
	return law
}

// WithLabels returns the setting with count labels, or kinds of pair, if its model has a choice: see Description.Parts.
func (s Setting) WithLabels(count int) Setting {
	resize := familyOf(s.Model).resize
	if resize == nil {
		return s
	}
	return resize(s, count).withinSize()
}

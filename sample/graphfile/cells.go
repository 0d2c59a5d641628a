package graphfile

import (
	"errors"
	"math"
	"slices"

	"github.com/planted-explorer/planted/sample"
)

// expectCells prepares for a matrix, whose columns are source, target and weight to --columns.
// It returns the role of the entries.
func (b *builder) expectCells(dense bool) (role, error) {
	b.complete, b.mirrored = dense, dense && !b.twoModes()
	if b.options.Columns == nil {
		return weight, nil
	}
	r, err := toldRoles(b.options.Columns, []string{"source", "target", "weight"}, 3)
	if err != nil {
		return "", err
	}
	r = append(r, ignored)
	if !slices.Equal(r[:2], roles{source, target}) || r[2] == moment {
		return "", errors.New("--columns for a matrix is source,target and then weight, label or -")
	}
	if r[2] == label {
		b.values = sample.Labelled
	}
	return r[2], nil
}

// cell records one entry of a dense matrix as it is spelt.
func (b *builder) cell(i, j int, text string, as role) error {
	value, err := b.numbers.parse(text)
	switch {
	case err == nil:
		b.entry(i, j, value, as)
	case i == j && !b.twoModes():
	case isMissing(text):
		b.entry(i, j, math.NaN(), as)
	default:
		return err
	}
	return nil
}

// entry records one entry of a matrix, where 0 lists nothing. The graph is unweighted while all are 1.
func (b *builder) entry(i, j int, value float64, as role) {
	if value == 0 {
		return
	}
	if value != 1 && !math.IsNaN(value) && (i != j || b.twoModes()) {
		switch as {
		case ignored:
			value = 1
		case weight:
			b.values = sample.Weighted
		}
	}
	if !b.mirrored || !b.repeatMirror(i, j, value) {
		b.link(i, j, 0, value)
	}
}

// repeatMirror counts a cell below the diagonal as a repeat of its mirror, if that is
// alike and at hand. A symmetric matrix then takes half the memory, and needs no sorting.
func (b *builder) repeatMirror(i, j int, value float64) bool {
	l := &b.listings
	b.cursors = extend(b.cursors, i+1)
	if j >= i {
		if b.cursors[i] == 0 {
			b.cursors[i] = l.len() + 1
		}
		return false
	}
	at, mirror := b.cursors[j]-1, placeOf(j, i, 0)
	if at < 0 {
		return false
	}
	for at < l.len() && l.places[at] < mirror && l.places[at].i() == j {
		at++
	}
	b.cursors[j] = at + 1
	if at >= l.len() || l.places[at] != mirror || math.Float64bits(l.value(at)) != math.Float64bits(value) {
		return false
	}
	l.setRepeats(at, 1)
	return true
}

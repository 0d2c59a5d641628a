package weights

import (
	"fmt"
	"math"
)

// Rectangle holds the weights between rows and columns, with the fields of solver.Rectangle.
// As nodes, the rows come first and the columns after them.
type Rectangle struct {
	Rows, Columns int
	W             []float64
	Hard          float64
}

// Row returns row i's weights.
func (r Rectangle) Row(i int) []float64 { return r.W[i*r.Columns:][:r.Columns] }

// Check reports the first fault in the matrix.
func (r Rectangle) Check() error {
	if r.Rows < 1 || r.Columns < 1 || len(r.W) != r.Rows*r.Columns {
		return fmt.Errorf("%d weights do not make a matrix of %d rows and %d columns", len(r.W), r.Rows, r.Columns)
	}
	for e, w := range r.W {
		if !(math.Abs(w) <= MaxWeight) {
			return fmt.Errorf("row %d, column %d is %v: weights must be at most %g in size", e/r.Columns+1, e%r.Columns+1, w, MaxWeight)
		}
	}
	return nil
}

// Weight returns ⟨W,Y⟩ for a bi-clustering: the weight of the entries whose row and column share a cluster.
func (r Rectangle) Weight(clusters []int) float64 {
	total := 0.0
	for i, c := range clusters[:r.Rows] {
		for j, w := range r.Row(i) {
			if clusters[r.Rows+j] == c {
				total += w
			}
		}
	}
	return total
}

// Corner returns the weights between the first rows of d and its other nodes.
func (d Dense) Corner(rows int) Rectangle {
	r := Rectangle{rows, d.N - rows, make([]float64, 0, rows*(d.N-rows)), d.Hard}
	for i := range rows {
		r.W = append(r.W, d.Row(i)[rows:]...)
	}
	return r
}

package linalg

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/solver/internal/kernel"
	"github.com/planted-explorer/planted/solver/internal/parallel"
)

// Matrix is a symmetric matrix in float32 with a zero diagonal. It is sparse, with
// one Background value for every pair that is not listed, or dense if Start is nil.
type Matrix struct {
	N int
	kernel.Rows
	Background float32
}

// NewDense returns a dense matrix of zeros.
func NewDense(n int) *Matrix {
	return &Matrix{N: n, Rows: kernel.Rows{Values: make([]float32, n*Padded(n))}}
}

// IsDense reports whether every pair has an entry of its own.
func (m *Matrix) IsDense() bool { return m.Start == nil }

// Row returns the entries of row i. A dense row is padded with zeros.
func (m *Matrix) Row(i int) []float32 {
	if m.IsDense() {
		return m.Values[i*Padded(m.N):][:Padded(m.N)]
	}
	return m.Values[m.Start[i]:m.Start[i+1]]
}

// ChunkRows is a number of rows that is worth a task of its own.
func (m *Matrix) ChunkRows() int { return max(1, m.N/(1+len(m.Values)>>15)) }

// EachRow calls visit, from any goroutine, with the entries of each row off the diagonal, in one piece or two.
func (m *Matrix) EachRow(crew *parallel.Crew, visit func(i int, values []float32)) {
	crew.Chunks(m.N, m.ChunkRows(), func(_, from, to int) {
		for i := from; i < to; i++ {
			row := m.Row(i)
			if m.IsDense() {
				visit(i, row[:i])
				row = row[i+1 : m.N]
			}
			visit(i, row)
		}
	})
}

// Unlisted returns the number of pairs in row i that have the background value.
func (m *Matrix) Unlisted(i int) int {
	if m.IsDense() {
		return 0
	}
	return m.N - 1 - len(m.Row(i))
}

// Shift adds a constant to every pair.
func (m *Matrix) Shift(crew *parallel.Crew, by float32) {
	if !m.IsDense() {
		m.Background += by
	}
	m.EachRow(crew, func(_ int, values []float32) {
		for e := range values {
			values[e] += by
		}
	})
}

// Centre subtracts the mean of all pairs. It returns each row's sum of squares
// afterwards, and the largest entry in size.
func (m *Matrix) Centre(crew *parallel.Crew) (squares []float64, largest float32) {
	sums := make([]float64, m.N)
	m.EachRow(crew, func(i int, values []float32) {
		sum := float64(m.Background) * float64(m.Unlisted(i))
		for _, v := range values {
			sum += float64(v)
		}
		sums[i] += sum
	})
	m.Shift(crew, float32(-floats.Sum(sums)/float64(m.N)/float64(max(1, m.N-1))))
	clear(sums)
	sizes := make([]float32, m.N)
	m.EachRow(crew, func(i int, values []float32) {
		sum, size := float64(m.Background)*float64(m.Background)*float64(m.Unlisted(i)), sizes[i]
		for _, v := range values {
			sum += float64(v) * float64(v)
			if v*v > size {
				size = v * v
			}
		}
		sums[i] += sum
		sizes[i] = size
	})
	largest = float32(math.Sqrt(float64(slices.Max(sizes))))
	if !m.IsDense() {
		largest = max(largest, m.Background, -m.Background)
	}
	return sums, largest
}

// Sparsified returns the entries of a dense matrix that are not 0.
func (m *Matrix) Sparsified() *Matrix {
	s := &Matrix{N: m.N, Rows: kernel.Rows{Start: make([]uint32, 1, m.N+1)}}
	s.Other, s.Values = make([]uint32, 0, m.N*m.N), make([]float32, 0, m.N*m.N)
	for i := range m.N {
		for j, v := range m.Row(i) {
			if v != 0 {
				s.Other, s.Values = append(s.Other, uint32(j)), append(s.Values, v)
			}
		}
		s.Start = append(s.Start, uint32(len(s.Other)))
	}
	return s
}

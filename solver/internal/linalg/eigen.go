package linalg

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/solver/internal/kernel"
)

// Eigen returns the eigenvalues of the symmetric n×n matrix a, in no order, and
// writes the matching eigenvectors to the rows of vectors, unless that is nil. It reads
// and destroys the upper triangle of a.
//
// It is the textbook method, Householder then implicit QL, arranged so that every
// inner loop runs along a row. That makes it several times faster than gonum's.
func Eigen(ctx context.Context, a, vectors []float64, n int) []float64 {
	values, off := make([]float64, n), make([]float64, n)
	work := make([]float64, n)
	for k := 0; k < n && ctx.Err() == nil; k++ {
		values[k] = a[k*n+k]
		if k < n-1 {
			off[k] = reflect(a, n, k, work[k+1:])
		}
	}
	clear(vectors)
	for k := n - 1; k >= 0 && vectors != nil && ctx.Err() == nil; k-- {
		vectors[k*n+k] = 1
		u := a[k*n+k+1 : (k+1)*n]
		for i := k + 1; i < n; i++ {
			row := vectors[i*n+k+1 : (i+1)*n]
			floats.AddScaled(row, -floats.Dot(row, u), u)
		}
	}
	diagonalise(ctx, values, off, vectors)
	return values
}

// reflect applies, on both sides, the reflection I − uuᵀ that clears row k past
// its first off-diagonal entry. It returns that entry and leaves u in the row.
func reflect(a []float64, n, k int, p []float64) float64 {
	u := a[k*n+k+1 : (k+1)*n]
	norm := math.Copysign(math.Sqrt(floats.Dot(u, u)), u[0])
	if math.Abs(norm) < 1e-140 {
		clear(u)
		return 0
	}
	u[0] += norm
	floats.Scale(1/math.Sqrt(norm*u[0]), u)
	rest := func(i int) []float64 { return a[(k+1+i)*(n+1) : (k+2+i)*n] }
	clear(p)
	for i := range u {
		row := rest(i)
		p[i] += floats.Dot(row, u[i:])
		floats.AddScaled(p[i+1:], u[i], row[1:])
	}
	floats.AddScaled(p, -floats.Dot(p, u)/2, u)
	for i := range u {
		floats.AddScaled(rest(i), -u[i], p[i:])
		floats.AddScaled(rest(i), -p[i], u[i:])
	}
	return -norm
}

// diagonalise turns the tridiagonal matrix with diagonal d and off-diagonal e
// into its eigenvalues, applying each rotation to the rows of vectors.
func diagonalise(ctx context.Context, d, e, vectors []float64) {
	n := len(d)
	tiny := 0x1p-52 * (floats.Norm(d, math.Inf(1)) + floats.Norm(e, math.Inf(1)))
	for l := 0; l < n && ctx.Err() == nil; {
		m := l
		for m < n-1 && math.Abs(e[m]) > tiny {
			m++
		}
		if m == l {
			l++
			continue
		}
		g := (d[l+1] - d[l]) / (2 * e[l])
		g = d[m] - d[l] + e[l]/(g+math.Copysign(math.Hypot(g, 1), g)) // Wilkinson's shift
		s, c, p := 1.0, 1.0, 0.0
		for i := m - 1; i >= l; i-- {
			f, b := s*e[i], c*e[i]
			r := math.Sqrt(f*f + g*g)
			e[i+1] = r
			if r == 0 {
				s, c = 0, 1
			} else {
				s, c = f/r, g/r
			}
			g = d[i+1] - p
			r = (d[i]-g)*s + 2*c*b
			p = s * r
			d[i+1] = g + p
			g = c*r - b
			if vectors != nil {
				kernel.Best.Rotate(vectors[i*n:(i+1)*n], vectors[(i+1)*n:(i+2)*n], c, s)
			}
		}
		d[l] -= p
		e[l], e[m] = g, 0
	}
}

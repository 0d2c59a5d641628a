package solver

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func spectrum(p Problem) []float64 {
	var e mat.EigenSym
	e.Factorize(mat.NewSymDense(p.N, p.W), false)
	return e.Values(nil)
}

func TestEigenMatchesGonum(t *testing.T) {
	repeated := fill(12, func(i, j int) float64 { return float64(max(0, 1-(i/4-j/4))) })
	for _, p := range []Problem{noisy(1, 1, 0, 1), noisy(2, 1, 0, 1), noisy(3, 1, 0, 1), noisy(41, 3, 1, 1), repeated, {N: 3, W: make([]float64, 9)}} {
		vectors := make([]float64, len(p.W))
		values := eigen(t.Context(), slices.Clone(p.W), vectors, p.N)
		v := mat.NewDense(p.N, p.N, vectors)
		var rebuilt mat.Dense
		rebuilt.Product(v.T(), mat.NewDiagDense(p.N, values), v)
		if !floats.EqualApprox(rebuilt.RawMatrix().Data, p.W, 1e-11) || !floats.EqualApprox(slices.Sorted(slices.Values(values)), spectrum(p), 1e-11) {
			t.Errorf("n = %d: eigenvalues %v, want %v", p.N, values, spectrum(p))
		}
	}
}

func TestDefiniteTurnsAtTheLeastEigenvalue(t *testing.T) {
	for _, n := range []int{2, 7, 8, 33, 130, 395} {
		p := noisy(n, 2, 0.2, 5)
		edge := -spectrum(p)[0]
		f, rows := &factoriser{ctx: t.Context(), n: n, crew: &crew{threads: 2}}, func(i int, row []float64) { copy(row, p.row(i)) }
		_, below := f.definite(edge*(1-1e-9), rows)
		proved, above := f.definite(edge*(1+1e-9), rows)
		if below || !above || math.Abs(proved/edge-1) > 1e-8 {
			t.Errorf("n = %d: definite just below %v, just above %v; proved %v, want %v", n, below, above, proved, edge)
		}
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "task 5" {
			t.Errorf("recovered %v", cause)
		}
	}()
	(&crew{threads: 3}).each(8, func(i int) {
		if i == 5 {
			panic("task 5")
		}
	})
}

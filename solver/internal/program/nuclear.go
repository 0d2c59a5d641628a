package program

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/solver/internal/linalg"
	"github.com/planted-explorer/planted/solver/internal/search"
)

const maxNuclearSteps = 5000

// splitting is ADMM for the nuclear program, whose optimum has too high a rank
// for a factor to help. X stays in the nuclear ball and Y in the box, and the
// multiplier ρQ draws them together.
type splitting struct {
	*job
	unit            float64 // the size of a typical weight
	rho             float64
	x, y, q         []float64
	work, vectors   []float64
	values          []float64 // X's eigenvalues
	cut             float64   // by how much the projection shrank them
	apart, moved    float64   // ‖X − Y‖ and the length of Y's last step
	objective, loss float64   // ⟨W,X⟩, and the part of it owed to leaving the box
	violation       float64
	unsettled       bool
}

func (j *job) solveNuclear() *Result {
	matrix := func() []float64 { return make([]float64, len(j.W)) }
	s := &splitting{job: j, x: matrix(), y: matrix(), q: matrix(), work: matrix(), vectors: matrix()}
	s.unit = j.rows.Positive / float64(len(j.W))
	s.rho = 4 * s.unit
	nextProof := 0
	for step := 1; ; step++ {
		s.projectOnBall()
		if j.ctx.Err() != nil {
			return nil
		}
		s.projectOnBox()
		slack := j.slack(s.objective)
		boxPart := s.boxPart()
		distance := max(math.Abs(boxPart+float64(j.N)*s.rho*s.cut-s.objective)/slack, 2*s.loss/slack, s.violation/math.Sqrt(j.Tol))
		j.report(step, max(float64(step)/maxNuclearSteps, 1-math.Log(max(distance, 1))/-math.Log(j.Tol)), s.solution)

		last := step == maxNuclearSteps
		if last || distance < 1 && !s.unsettled && step >= nextProof {
			norm := max(0, s.objective+0.99*slack-boxPart) / float64(j.N)
			proved, ok := s.spectralBound(norm)
			if ok || last {
				r := &Result{Converged: true, Y: s.solution(), Objective: s.objective, Violation: s.violation, Iterations: step}
				if last {
					from := max(norm, slack/float64(j.N))
					r.Converged = false
					proved = max(j.factoriser.LeastShift(from, s.dualRows(1)), j.factoriser.LeastShift(from, s.dualRows(-1)))
				}
				r.UpperBound, r.Rounded = min(boxPart+float64(j.N)*proved, j.rows.Positive), search.RoundAtHalf(r.Y, j.N)
				return r
			}
			nextProof = step + 1 + step/50
		}
		s.balance(step)
	}
}

// projectOnBall sets X to the matrix of nuclear norm at most n nearest to Y − Q + W/ρ.
func (s *splitting) projectOnBall() {
	n := s.N
	floats.AddScaled(floats.SubTo(s.work, s.y, s.q), 1/s.rho, s.W)
	s.values = linalg.Eigen(s.ctx, s.work, s.vectors, n)
	sizes := make([]float64, n)
	for k, value := range s.values {
		sizes[k] = math.Abs(value)
	}
	slices.Sort(sizes)
	s.cut = 0
	for count, sum := 1, 0.0; count <= n; count++ {
		sum += sizes[n-count]
		s.cut = max(s.cut, (sum-float64(n))/float64(count))
	}
	for k, value := range s.values {
		s.values[k] = math.Copysign(max(0, math.Abs(value)-s.cut), value)
	}
	for i := 0; i < n && s.ctx.Err() == nil; i++ {
		row := s.work[i*n : i*n+i+1]
		clear(row)
		for k, value := range s.values {
			if value != 0 {
				floats.AddScaled(row, value*s.vectors[k*n+i], s.vectors[k*n:][:i+1])
			}
		}
		for j, x := range row {
			s.work[j*n+i] = x
		}
	}
	s.x, s.work = s.work, s.x
}

// projectOnBox updates Y and Q, and measures the step. The previous X is in work.
func (s *splitting) projectOnBox() {
	const overshoot = 1.6 // over-relaxation, which saves about a third of the steps
	var apart, moved, loss, violation float64
	var near int
	s.unsettled = false
	for e, x := range s.x {
		target := overshoot*x + (1-overshoot)*s.y[e] + s.q[e]
		y := min(max(target, 0), 1)
		apart, moved = apart+(x-y)*(x-y), moved+(y-s.y[e])*(y-s.y[e])
		s.y[e], s.q[e] = y, target-y
		loss += s.q[e] * (x - y)
		violation = max(violation, -x, x-1)
		if math.Abs(x-0.5) < nearHalf {
			near++
			s.unsettled = s.unsettled || mayCross(x, 10*(x-s.work[e]))
		}
	}
	s.unsettled = s.unsettled && near <= 2*plentyAtHalf*s.N
	s.apart, s.moved, s.violation = math.Sqrt(apart), math.Sqrt(moved), violation
	s.objective, s.loss = floats.Dot(s.W, s.x), s.rho*math.Abs(loss)
}

// balance moves ρ so that neither residual lags far behind the other. It does so
// ever more rarely, since ADMM converges only once ρ stays put.
func (s *splitting) balance(step int) {
	if step%(1+step/20) != 0 {
		return
	}
	primal, dual := s.apart*floats.Norm(s.q, 2), s.moved*floats.Norm(s.y, 2)
	factor := 1.0
	if primal > 1.5*dual {
		factor = 1.5
	} else if primal < 0.06*dual {
		factor = 1 / 1.5
	}
	rho := s.rho * factor
	if rho > 1e-3*s.unit && rho < 1e5*s.unit {
		s.rho = rho
		floats.Scale(1/factor, s.q)
	}
}

// For any symmetric N the optimum is at most n‖W − N‖₂ + Σ max(N, 0), and N = ρQ
// makes that tight. boxPart is the second term.
func (s *splitting) boxPart() float64 {
	sum := 0.0
	for _, q := range s.q {
		sum += max(q, 0)
	}
	return s.rho * sum
}

// dualRows returns the rows of ±(W − N).
func (s *splitting) dualRows(sign float64) func(int, []float64) {
	return func(i int, z []float64) {
		for j := range z {
			z[j] = sign * (s.W[i*s.N+j] - s.rho*s.q[i*s.N+j])
		}
	}
}

// spectralBound tries to prove that ‖W − N‖₂ is at most about norm.
func (s *splitting) spectralBound(norm float64) (proved float64, ok bool) {
	above, ok := s.factoriser.Definite(norm, s.dualRows(-1))
	if !ok {
		return 0, false
	}
	below, ok := s.factoriser.Definite(norm, s.dualRows(1))
	return max(above, below), ok
}

// solution returns a copy of X.
func (s *splitting) solution() search.Solution {
	order := search.Singletons(s.N)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.values[b], s.values[a]) })
	leading := linalg.NewPoints(s.N, 64)
	for c, k := range order[:min(s.N, leading.Width)] {
		length := math.Sqrt(max(0, s.values[k]))
		for i := range s.N {
			leading.Row(i)[c] = float32(length * s.vectors[k*s.N+i])
		}
	}
	return full{slices.Clone(s.x), leading}
}

// full is Y entry by entry, with its leading eigenvectors.
type full struct {
	y       []float64
	leading *linalg.Points
}

func (f full) At(i, j int) float64       { return f.y[i*f.leading.N+j] }
func (f full) Embedding() *linalg.Points { return f.leading }

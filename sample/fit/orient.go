package fit

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/planted-explorer/planted/sample"
)

// "Observed minus expected" assumes that a larger value speaks for the same
// cluster. That is wrong for a graph with more links across clusters than
// inside, for chains that differ only in how they flicker, and for labels in no
// order. But a weight f that tells μ from ν, the right way round, gives the
// matrix f(labels) a positive eigenvalue that stands out of the noise. So orient
// looks, by a heuristic, for the f whose largest eigenvalue is largest.

// statistics holds the pairs' statistics, centred and turned into uncorrelated
// components of unit variance. Each component is a symmetric matrix.
type statistics struct {
	n, k     int
	ends     [][2]uint32
	listed   []float64 // k for each listed pair, less unlisted
	unlisted []float64
	mean     []float64
	basis    *mat.Dense // the coefficients of each component, as a column
	weights  *mat.Dense // its pseudo-inverse, from coefficients to components
	degree   float64    // observed pairs for each node
}

// orient returns coefficients and a constant that are a plainly better start
// than natural, or else natural and 0. Only the first size statistics are used.
func orient(ctx context.Context, g graph, f family, size int, natural []float64) (coefficients []float64, constant float64) {
	s := whiten(g, f, size)
	if s.k == 0 {
		return natural, 0
	}
	// The leading eigenvector of the sum of the components' squares needs no f.
	random := rand.New(rand.NewPCG(1, 1))
	noise := make([]float64, s.n)
	for i := range noise {
		noise[i] = random.NormFloat64()
	}
	v := noise
	for step := 0; step < 15 && ctx.Err() == nil; step++ {
		next := make([]float64, s.n)
		for _, product := range s.times(s.times(s.copies(v))) {
			floats.Add(next, product)
		}
		v = unit(next)
	}
	learnt, height := s.climb(ctx, v, nil)

	var given mat.VecDense
	given.MulVec(s.weights, mat.NewVecDense(size, natural[:size]))
	_, naturalHeight := s.climb(ctx, unit(floats.AddTo(make([]float64, s.n), v, unit(noise))), unit(given.RawVector().Data))
	// Noise alone reaches 2√degree. Words have no natural order to give way to.
	if g.Categories == nil && !(height > 1.1*naturalHeight && height > 2*math.Sqrt(s.degree)) {
		return natural, 0
	}
	coefficients = make([]float64, len(natural))
	mat.NewVecDense(size, coefficients[:size]).MulVec(s.basis, mat.NewVecDense(s.k, learnt))
	return coefficients, -floats.Dot(coefficients[:size], s.mean)
}

// climb raises vᵀF v over unit v by power iteration, where F mixes the
// components by fixed or, if that is nil, by whichever unit vector is best for v.
func (s statistics) climb(ctx context.Context, v, fixed []float64) (mix []float64, height float64) {
	for step := 0; step < 30 && ctx.Err() == nil; step++ {
		products, heights := s.times(s.copies(v)), make([]float64, s.k)
		for c, product := range products {
			heights[c] = floats.Dot(v, product)
		}
		if mix = fixed; mix == nil {
			mix = unit(heights)
		}
		height = floats.Dot(mix, heights)
		// The shift keeps a negative eigenvalue from winning.
		next := floats.ScaleTo(make([]float64, s.n), max(math.Sqrt(s.degree), math.Abs(height)), v)
		for c, product := range products {
			floats.AddScaled(next, mix[c], product)
		}
		v = unit(next)
	}
	if mix == nil {
		mix = make([]float64, s.k)
	}
	return mix, height
}

func unit(v []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(v)), 1/max(floats.Norm(v, 2), 1e-300), v)
}

func (s statistics) copies(v []float64) [][]float64 {
	all := make([][]float64, s.k)
	for c := range all {
		all[c] = v
	}
	return all
}

// times multiplies each component's matrix by a vector of its own.
func (s statistics) times(vectors [][]float64) [][]float64 {
	products := make([][]float64, s.k)
	for c, v := range vectors {
		product, sum := make([]float64, s.n), floats.Sum(v)
		for i := range product {
			product[i] = s.unlisted[c] * (sum - v[i])
		}
		listed := s.listed[c*len(s.ends):]
		for p, ends := range s.ends {
			product[ends[0]] += listed[p] * v[ends[1]]
			product[ends[1]] += listed[p] * v[ends[0]]
		}
		products[c] = product
	}
	return products
}

// whiten gathers the statistics among every so-many-th node, enough to keep the work small.
func whiten(g graph, f family, size int) statistics {
	const budget = 4 << 20 // numbers held
	stride := int(math.Ceil(math.Sqrt(float64(g.CountPairs()*size) / budget)))
	s := statistics{n: (g.Nodes() + stride - 1) / stride, mean: make([]float64, size)}
	var rows [][]float64 // nil for an unobserved pair; the last is that of all unlisted pairs
	var counts []float64
	add := func(links []sample.Link, count float64) {
		x := make([]float64, f.size())
		if f.describe(x, 0, 0, links); !g.observed(links) {
			count = 0
		}
		rows, counts = append(rows, x[:size]), append(counts, count)
	}
	for links := range g.ByPair() {
		if i, j := int(links[0].I), int(links[0].J); i%stride == 0 && j%stride == 0 {
			s.ends = append(s.ends, [2]uint32{uint32(i / stride), uint32(j / stride)})
			add(links, 1)
		}
	}
	add(nil, float64(s.n*(s.n-1)/2-len(s.ends)))
	observed := floats.Sum(counts)
	if observed == 0 {
		return s
	}
	s.degree = 2 * observed / float64(s.n)

	covariance := mat.NewSymDense(size, nil)
	for p, x := range rows {
		floats.AddScaled(s.mean, counts[p]/observed, x)
	}
	for p, x := range rows {
		floats.Sub(x, s.mean)
		covariance.SymRankOne(covariance, counts[p]/observed, mat.NewVecDense(size, x))
	}
	s.decompose(covariance)
	for c := range s.k {
		column := mat.Col(nil, c, s.basis)
		component := func(p int) float64 { return min(counts[p], 1) * floats.Dot(column, rows[p]) }
		s.unlisted = append(s.unlisted, component(len(s.ends)))
		for p := range s.ends {
			s.listed = append(s.listed, component(p)-s.unlisted[c])
		}
	}
	return s
}

// decompose keeps the directions in which the statistics vary most.
func (s *statistics) decompose(covariance *mat.SymDense) {
	const most = 12
	var eigen mat.EigenSym
	if trace := covariance.Trace(); !(trace > 1e-18*floats.Dot(s.mean, s.mean)) || math.IsInf(trace, 0) || !eigen.Factorize(covariance, true) {
		return
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	variances, size := eigen.Values(nil), len(s.mean) // rising
	for s.k < min(size, most) && variances[size-1-s.k] > 1e-9*variances[size-1] {
		s.k++
	}
	s.basis, s.weights = mat.NewDense(size, s.k, nil), mat.NewDense(s.k, size, nil)
	for c := range s.k {
		deviation := math.Sqrt(variances[size-1-c])
		for l := range size {
			s.basis.Set(l, c, vectors.At(l, size-1-c)/deviation)
			s.weights.Set(c, l, vectors.At(l, size-1-c)*deviation)
		}
	}
}

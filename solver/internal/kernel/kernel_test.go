package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"
)

const guard = 12345

// bench hands out random vectors at odd addresses between guard values, and
// afterwards lists all that they hold.
type bench struct {
	rng     *rand.Rand
	singles [][]float32
	doubles [][]float64
	results []float64
}

func guarded[T float32 | float64](rng *rand.Rand, all *[][]T, n int) []T {
	margin := 17 + rng.IntN(16)
	whole := make([]T, n+2*margin)
	for e := range whole {
		whole[e] = guard
		if e >= margin && e < margin+n {
			whole[e] = T(rng.Float64()*2 - 1)
		}
	}
	*all = append(*all, whole)
	return whole[margin : margin+n]
}

func (b *bench) single(n int) []float32 { return guarded(b.rng, &b.singles, n) }
func (b *bench) double(n int) []float64 { return guarded(b.rng, &b.doubles, n) }

func (b *bench) keep(results ...float32) {
	for _, r := range results {
		b.results = append(b.results, float64(r))
	}
}

func (b *bench) contents() []float64 {
	for _, v := range b.singles {
		b.keep(v...)
	}
	for _, v := range b.doubles {
		b.results = append(b.results, v...)
	}
	return b.results
}

// calls runs each kernel on p panels of the given rank.
var calls = map[string]func(s Set, b *bench, p, rank int){
	"Gradient": func(s Set, b *bench, p, rank int) {
		size := p * (rank + 1) * Lanes
		s.Gradient(b.single(p*Tile), b.single(p*Tile), b.single(size), b.single(size), rank, 0.3)
	},
	"Gram": func(s Set, b *bench, p, rank int) { s.Gram(b.single(p*Tile), b.single(p*(rank+1)*Lanes), rank) },
	"Ascend": func(s Set, b *bench, p, _ int) {
		b.keep(s.Ascend(b.single(p*Lanes), b.single(p*Lanes), b.single(p*Lanes), 0.7))
	},
	"Dot": func(s Set, b *bench, p, _ int) { b.keep(s.Dot(b.single(p*Lanes), b.single(p*Lanes))) },
	"AddDot": func(s Set, b *bench, p, _ int) {
		b.keep(s.AddDot(b.single(p*Lanes), b.single(p*Lanes), b.single(p*Lanes), -1.5))
	},
	"Combine": func(s Set, b *bench, p, _ int) {
		s.Combine(b.single(p*Lanes), b.single(p*Lanes), b.single(p*Lanes), 2, -3)
	},
	"Multiply": func(s Set, b *bench, p, _ int) {
		s.Multiply(b.single(p*Lanes), b.single(p*Lanes), b.single(p*Lanes), 2)
	},
	"NodeDots": func(s Set, b *bench, p, rank int) {
		size := p * (rank + 1) * Lanes
		s.NodeDots(b.single(p*Lanes), b.single(size), b.single(size), rank+1)
	},
	"NodeCombine": func(s Set, b *bench, p, rank int) {
		size := p * (rank + 1) * Lanes
		s.NodeCombine(b.single(p*Lanes), b.single(p*Lanes), b.single(size), b.single(size), b.single(size), rank+1)
	},
	"Downdate": func(s Set, b *bench, p, _ int) {
		s.Downdate(b.double((p-1)*Block), b.double((p-1)*Block), (*[Block * Block]float64)(b.double(Block*Block)))
	},
	"Reduce": func(s Set, b *bench, p, rank int) {
		n := p + rank - 4
		b.results = append(b.results, s.Reduce(b.double(n), b.double(n), b.double(n), b.double(n), b.double(n)))
	},
	"Turn": func(s Set, b *bench, p, _ int) {
		rotations := make([]Rotation, p-1)
		for i := range rotations {
			rotations[i] = Rotation{math.Cos(float64(i + 1)), math.Sin(float64(i + 1))}
		}
		s.Turn(b.sheaf(p), rotations)
	},
	"Reflect": func(s Set, b *bench, p, _ int) { s.Reflect(b.sheaf(p), b.double(p-1)) },
}

func (b *bench) sheaf(rows int) []SheafRow {
	return unsafe.Slice((*SheafRow)(b.double(rows*Sheaf)), rows)
}

func TestVectorKernelsMatchTheirTwins(t *testing.T) {
	if len(vectorSets()) == 0 {
		t.Skip("this build has no vector kernels")
	}
	for _, set := range vectorSets() {
		for name, call := range calls {
			for p := 1; p <= 7; p++ {
				for _, rank := range []int{4, 8, 12, 28} {
					run := func(s Set) []float64 {
						b := &bench{rng: rand.New(rand.NewPCG(uint64(p), uint64(rank)))}
						call(s, b, p, rank)
						return b.contents()
					}
					got, want := run(set), run(portable)
					for e := range want {
						if !(math.Abs(got[e]-want[e]) <= 5e-5) {
							t.Fatalf("%s %s, %d panels of rank %d: entry %d is %v, want %v", set.Name, name, p, rank, e, got[e], want[e])
						}
					}
				}
			}
		}
	}
}

func TestGradientMatchesItsFormula(t *testing.T) {
	const panels, rank, sigma = 3, 8, 0.3
	b := &bench{rng: rand.New(rand.NewPCG(1, 1))}
	w, lambda, v := b.single(panels*Tile), b.single(panels*Tile), b.single(panels*(rank+1)*Lanes)
	at := func(node, column int) int { return (node/Lanes*(rank+1)+column)*Lanes + node%Lanes }
	want := make([]float64, len(v))
	for i := (panels - 1) * Lanes; i < panels*Lanes; i++ {
		for j := range panels * Lanes {
			var y float32
			for c := range rank {
				y += v[at(i, c)] * v[at(j, c)]
			}
			e := j/Lanes*Tile + i%Lanes*Lanes + j%Lanes
			m := w[e] + max(0, lambda[e]-sigma*y)
			for c := range rank {
				want[at(j, c)] += float64(m * v[at(i, c)])
				if j/Lanes < panels-1 {
					want[at(i, c)] += float64(m * v[at(j, c)])
				}
			}
		}
	}
	for _, set := range Available() {
		g := make([]float32, len(v))
		set.Gradient(w, lambda, v, g, rank, sigma)
		for e := range g {
			if math.Abs(float64(g[e])-want[e]) > 5e-5 {
				t.Fatalf("%s: entry %d is %v, want %v", set.Name, e, g[e], want[e])
			}
		}
	}
}

// BenchmarkGradient times a strip of an n = 512 problem on one core.
func BenchmarkGradient(b *testing.B) {
	const panels = 32
	for _, set := range Available() {
		for _, rank := range []int{8, 16, 64} {
			b.Run(fmt.Sprintf("%s/rank=%d", set.Name, rank), func(b *testing.B) {
				w, lambda := make([]float32, panels*Tile), make([]float32, panels*Tile)
				v, g := make([]float32, panels*(rank+1)*Lanes), make([]float32, panels*(rank+1)*Lanes)
				for b.Loop() {
					set.Gradient(w, lambda, v, g, rank, 1)
				}
				b.ReportMetric(float64(b.N)*(3*panels-1)*2*Tile*float64(rank)/float64(b.Elapsed()), "GFLOP/s")
			})
		}
	}
}

//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

func vectorSets() []Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := Set{
		Name: "avx2", Gradient: gradientAVX2, Gram: gramAVX2, Ascend: ascendAVX2,
		Dot: dotAVX2, AddDot: addDotAVX2, Combine: combineAVX2, Multiply: multiplyAVX2, NodeDots: nodeDotsAVX2, NodeCombine: nodeCombineAVX2,
		Downdate: downdateAVX2, Reduce: reduceAVX2, Turn: turnAVX2, Reflect: reflectAVX2,
		Recur: recurAVX2, Propagate: propagateAVX2, Gather: gatherAVX2,
	}
	if !cpu.X86.HasAVX512F {
		return []Set{avx2}
	}
	// The other kernels wait on memory, so wider registers gain them nothing.
	avx512 := avx2
	avx512.Name, avx512.Gradient, avx512.Gram, avx512.Downdate = "avx512", gradientAVX512, gramAVX512, downdateAVX512
	return []Set{avx512, avx2}
}

func propagateAVX2(m *Messages, nodes []uint32, moved []float32) float32 {
	if m.Width != len(Quad{}) {
		return propagateGo(m, nodes, moved)
	}
	change := propagateQuadsAVX2(m, nodes, (*Quad)(moved), BeliefFloor)
	return change[0] + change[1] + change[2] + change[3]
}

//go:noescape
func recurAVX2(r *Recurrence, from, to int) (sum Quad)

//go:noescape
func propagateQuadsAVX2(m *Messages, nodes []uint32, moved *Quad, floor float32) (change Quad)

//go:noescape
func gatherAVX2(products []Gathered, row, beliefs, own []float32)

//go:noescape
func gradientAVX512(w, lambda, v, g []float32, rank int, sigma float32)

//go:noescape
func gramAVX512(y, v []float32, rank int)

//go:noescape
func downdateAVX512(a, b []float64, c *[Block * Block]float64)

//go:noescape
func gradientAVX2(w, lambda, v, g []float32, rank int, sigma float32)

//go:noescape
func gramAVX2(y, v []float32, rank int)

//go:noescape
func downdateAVX2(a, b []float64, c *[Block * Block]float64)

//go:noescape
func ascendAVX2(lambda, w, y []float32, sigma float32) float32

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func addDotAVX2(y, x, z []float32, alpha float32) float32

//go:noescape
func combineAVX2(dst, a, b []float32, alpha, beta float32)

//go:noescape
func multiplyAVX2(dst, a, b []float32, alpha float32)

//go:noescape
func nodeDotsAVX2(out, a, b []float32, height int)

//go:noescape
func nodeCombineAVX2(alpha, beta, dst, a, b []float32, height int)

//go:noescape
func reduceAVX2(row, u, w, next, product []float64) (dot float64)

//go:noescape
func turnAVX2(rows []SheafRow, rotations []Rotation)

//go:noescape
func reflectAVX2(rows []SheafRow, u []float64)

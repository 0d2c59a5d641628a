package kernel

var portable = Set{
	Name: "go", Gradient: gradientGo, Gram: gramGo, Ascend: ascendGo,
	Dot: dotGo, AddDot: addDotGo, Combine: combineGo, Multiply: multiplyGo, NodeDots: nodeDotsGo, NodeCombine: nodeCombineGo,
	Downdate: downdateGo, Reduce: reduceGo, Turn: turnGo, Reflect: reflectGo,
	Recur: recurGo, Propagate: propagateGo, Gather: gatherGo,
}

// addRows adds Σ_t a[t·step]·rows[t] to the first Lanes entries of out, eight
// at a time so that the sums stay in registers.
func addRows(out, a []float32, step int, rows []float32) {
	for half := 0; half < Lanes; half += 8 {
		o := (*[8]float32)(out[half:])
		s0, s1, s2, s3, s4, s5, s6, s7 := o[0], o[1], o[2], o[3], o[4], o[5], o[6], o[7]
		for t, at := 0, half; at+8 <= len(rows); t, at = t+step, at+Lanes {
			x, r := a[t], (*[8]float32)(rows[at:at+8])
			s0, s1, s2, s3 = s0+x*r[0], s1+x*r[1], s2+x*r[2], s3+x*r[3]
			s4, s5, s6, s7 = s4+x*r[4], s5+x*r[5], s6+x*r[6], s7+x*r[7]
		}
		o[0], o[1], o[2], o[3], o[4], o[5], o[6], o[7] = s0, s1, s2, s3, s4, s5, s6, s7
	}
}

func gramTile(y, vi, vj []float32, rank int) {
	clear(y[:Tile])
	for i := range Lanes {
		addRows(y[i*Lanes:], vi[i:], Lanes, vj[:rank*Lanes])
	}
}

func gramGo(y, v []float32, rank int) {
	last, stride := len(y)/Tile-1, (rank+1)*Lanes
	for j := 0; j <= last; j++ {
		gramTile(y[j*Tile:], v[last*stride:], v[j*stride:], rank)
	}
}

func gradientGo(w, lambda, v, g []float32, rank int, sigma float32) {
	last, stride := len(w)/Tile-1, (rank+1)*Lanes
	vi, gi := v[last*stride:], g[last*stride:]
	var m, mirror [Tile]float32
	for j := 0; j <= last; j++ {
		vj, gj := v[j*stride:], g[j*stride:]
		gramTile(m[:], vi, vj, rank)
		for e, y := range m {
			m[e] = w[j*Tile+e] + max(0, lambda[j*Tile+e]-sigma*y)
			mirror[e%Lanes*Lanes+e/Lanes] = m[e]
		}
		for c := 0; c < rank*Lanes; c += Lanes {
			addRows(gj[c:], vi[c:], 1, m[:])
			if j < last {
				addRows(gi[c:], vj[c:], 1, mirror[:])
			}
		}
	}
}

func ascendGo(lambda, w, y []float32, sigma float32) float32 {
	for e := range lambda {
		lambda[e] = max(0, lambda[e]-sigma*y[e])
	}
	return dotGo(w[:len(lambda)], y)
}

func dotGo(a, b []float32) float32 {
	var sum float64
	for e := 0; e < len(a); e += 4 {
		x, y := (*[4]float32)(a[e:]), (*[4]float32)(b[e:])
		sum += float64(x[0]*y[0] + x[1]*y[1] + (x[2]*y[2] + x[3]*y[3]))
	}
	return float32(sum)
}

func addDotGo(y, x, z []float32, alpha float32) float32 {
	combineGo(y, y, x, 1, alpha)
	return dotGo(y, z)
}

func combineGo(dst, a, b []float32, alpha, beta float32) {
	a, b = a[:len(dst)], b[:len(dst)]
	for e := range dst {
		dst[e] = alpha*a[e] + beta*b[e]
	}
}

func multiplyGo(dst, a, b []float32, alpha float32) {
	a, b = a[:len(dst)], b[:len(dst)]
	for e := range dst {
		dst[e] = alpha * a[e] * b[e]
	}
}

func nodeDotsGo(out, a, b []float32, height int) {
	clear(out)
	for row := range len(out) / Lanes * height {
		o := (*[Lanes]float32)(out[row/height*Lanes:])
		x, y := (*[Lanes]float32)(a[row*Lanes:]), (*[Lanes]float32)(b[row*Lanes:])
		for l := range o {
			o[l] += x[l] * y[l]
		}
	}
}

func nodeCombineGo(alpha, beta, dst, a, b []float32, height int) {
	for row := range len(alpha) / Lanes * height {
		p, q := (*[Lanes]float32)(alpha[row/height*Lanes:]), (*[Lanes]float32)(beta[row/height*Lanes:])
		d, x, y := (*[Lanes]float32)(dst[row*Lanes:]), (*[Lanes]float32)(a[row*Lanes:]), (*[Lanes]float32)(b[row*Lanes:])
		for l := range d {
			d[l] = p[l]*x[l] + q[l]*y[l]
		}
	}
}

func downdateGo(a, b []float64, c *[Block * Block]float64) {
	for j := range Block {
		o := (*[Block]float64)(c[j*Block:])
		s0, s1, s2, s3, s4, s5, s6, s7 := o[0], o[1], o[2], o[3], o[4], o[5], o[6], o[7]
		for at := 0; at+Block <= len(a); at += Block {
			x, r := b[at+j], (*[Block]float64)(a[at:at+Block])
			s0, s1, s2, s3 = s0-x*r[0], s1-x*r[1], s2-x*r[2], s3-x*r[3]
			s4, s5, s6, s7 = s4-x*r[4], s5-x*r[5], s6-x*r[6], s7-x*r[7]
		}
		*o = [Block]float64{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}

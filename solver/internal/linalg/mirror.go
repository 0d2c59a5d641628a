package linalg

// Symmetric sets the lower triangle of dst to that of abᵀ, which the caller knows to be symmetric, and returns it.
func (m *Multiplier) Symmetric(dst, a, b *Bands) *Bands { return m.multiply(dst, a, b, true) }

// Mirror writes the symmetric matrix that has b's lower triangle to full, row after row.
func (b *Bands) Mirror(full []float64) {
	n := b.Rows
	for top := 0; top < n; top += block {
		band := b.band(top / block)
		for j := range min(top+block, n) {
			for i := max(top, j); i < min(top+block, n); i++ {
				x := band[j*block+i-top]
				full[i*n+j], full[j*n+i] = x, x
			}
		}
	}
}

package kernel

// Sheaf is the number of eigenvectors that are worked out together. Their entries for one node are a SheafRow.
const Sheaf = 16

// SheafRow holds one entry of each of Sheaf vectors.
type SheafRow = [Sheaf]float64

// Rotation is the cosine and sine of a turn in the plane of two neighbouring rows.
type Rotation struct{ Cos, Sin float64 }

func reduceGo(row, u, w, next, product []float64) (dot float64) {
	u, w, next, product = u[:len(row)], w[:len(row)], next[:len(row)], product[:len(row)]
	u0, w0, next0 := u[0], w[0], next[0]
	for j := range row {
		a := row[j] - u0*w[j] - w0*u[j]
		row[j] = a
		product[j] += next0 * a
		dot += next[j] * a
	}
	return dot
}

func turnGo(rows []SheafRow, rotations []Rotation) {
	for i, r := range rotations {
		x, y := &rows[i], &rows[i+1]
		for l := range x {
			x[l], y[l] = r.Cos*x[l]+r.Sin*y[l], r.Cos*y[l]-r.Sin*x[l]
		}
	}
}

func reflectGo(rows []SheafRow, u []float64) {
	var dots SheafRow
	for i, share := range u {
		for l, x := range &rows[i] {
			dots[l] += share * x
		}
	}
	for i, share := range u {
		row := &rows[i]
		for l, dot := range &dots {
			row[l] -= share * dot
		}
	}
}

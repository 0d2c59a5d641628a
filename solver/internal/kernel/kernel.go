// Package kernel holds the solver's inner loops. Each has a pure Go version and,
// on amd64, vector versions chosen at start-up; the noasm build tag removes those.
//
// An n×k factor V is stored in panels of Lanes nodes. A panel holds one row of
// Lanes numbers for each of the k columns, and one spare row that the tile
// kernels skip. A symmetric matrix is stored as its lower triangle of Lanes×Lanes
// tiles; the tiles beside one panel, ending with the diagonal one, are a strip.
package kernel

const (
	// Lanes is the number of nodes in a panel. Float32 vectors hold a multiple of it.
	Lanes = 16
	// Tile is the number of entries in a tile.
	Tile = Lanes * Lanes
	// RankStep divides every factor's number of columns.
	RankStep = 4
	// Block is the side of the float64 tiles of Downdate.
	Block = 8
)

// Set is one implementation of every kernel. The functions trust their callers
// for the lengths of all but the first slice.
type Set struct {
	Name string

	// Gradient adds (W + max(0, Λ − σVVᵀ))·V to g, for one strip and its mirror image.
	Gradient func(w, lambda, v, g []float32, rank int, sigma float32)
	// Gram writes one strip of VVᵀ to y.
	Gram func(y, v []float32, rank int)
	// Ascend sets Λ to max(0, Λ − σy), and returns ⟨w,y⟩.
	Ascend func(lambda, w, y []float32, sigma float32) float32

	// Dot returns ⟨a,b⟩.
	Dot func(a, b []float32) float32
	// AddDot adds αx to y and returns ⟨y,z⟩.
	AddDot func(y, x, z []float32, alpha float32) float32
	// Combine sets dst to αa + βb.
	Combine func(dst, a, b []float32, alpha, beta float32)
	// Multiply sets dst to αab, entry by entry.
	Multiply func(dst, a, b []float32, alpha float32)
	// NodeDots sets out[i] to the product of node i's rows in a and b, whose panels have the given height.
	NodeDots func(out, a, b []float32, height int)
	// NodeCombine sets node i's row of dst to α[i]·a + β[i]·b.
	NodeCombine func(alpha, beta, dst, a, b []float32, height int)

	// Downdate subtracts Σ_t b[t][j]·a[t][i] from c[j][i]; rows have Block entries.
	Downdate func(a, b []float64, c *[Block * Block]float64)
	// Reduce subtracts u₀w + w₀u from a row, adds next₀ times the new row to product, and returns ⟨row,next⟩.
	Reduce func(row, u, w, next, product []float64) float64
	// Turn applies rotation i to rows x = i and y = i+1, for each i in turn: they become cx + sy and cy − sx.
	Turn func(rows []SheafRow, rotations []Rotation)
	// Reflect multiplies the first len(u) rows by I − uuᵀ.
	Reflect func(rows []SheafRow, u []float64)

	// Recur takes a step of a recurrence in the rows from one up to another, and returns the sum of their new y.
	Recur func(r *Recurrence, from, to int) Quad
	// Propagate updates the beliefs and messages of some nodes, one after another. It adds
	// the changes in each cluster's beliefs to moved, and returns the sum of their sizes.
	Propagate func(m *Messages, nodes []uint32, moved []float32) float32
	// Gather multiplies each cluster's product by the factors 1 + c·m that a dense row of c sends
	// to a node whose beliefs are own. m is the sender's belief over 1 + c·own, normalised.
	Gather func(products []Gathered, row, beliefs, own []float32)
}

// Best is the fastest set that this processor runs.
var Best = Available()[0]

// Available lists the sets that this processor runs, fastest first.
func Available() []Set { return append(vectorSets(), portable) }

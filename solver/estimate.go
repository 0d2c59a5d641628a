package solver

import "time"

// Estimate guesses the time and memory, W included, of a hard solve on n nodes.
func Estimate(n int, program Program) (duration time.Duration, bytes int64) {
	size := float64(n)
	if program == Nuclear {
		return time.Duration(70 * size * size * size), int64(70 * size * size)
	}
	return time.Duration(400 * size * size), int64(18*size*size + 4000*size)
}

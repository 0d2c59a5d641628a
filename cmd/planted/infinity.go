package main

import (
	"math"
)

// A file of weights holds finite numbers, which any solver can read. Weights of one
// size that is this many times all the others together stand for ±∞.
const decisive = 1e4

// softSum adds up the sizes of the weights that are smaller than hard, until the sum passes enough.
func softSum(weights []float64, hard, enough float64) (sum float64) {
	for _, w := range weights {
		if sum > enough {
			break
		}
		if math.Abs(w) < hard {
			sum += math.Abs(w)
		}
	}
	return sum
}

// makeDecisive raises the weights ±hard to a power of ten that nothing can outvote.
func makeDecisive(weights []float64, hard float64) {
	soft := softSum(weights, hard, math.Inf(1))
	if soft == 0 {
		return
	}
	size := math.Pow10(int(math.Floor(math.Log10(decisive*soft))) + 1)
	for e, w := range weights {
		if math.Abs(w) >= hard {
			weights[e] = math.Copysign(size, w)
		}
	}
}

// decisiveSize returns the size of the weights that stand for ±∞, or 0 if none do.
func decisiveSize(weights []float64) float64 {
	largest := 0.0
	for _, w := range weights {
		if math.Abs(w) > largest {
			largest = math.Abs(w)
		}
	}
	soft := softSum(weights, largest, largest/decisive)
	if soft > 0 && largest >= decisive*soft {
		return largest
	}
	return 0
}

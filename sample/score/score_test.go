package score_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/planted-explorer/planted/sample/score"
)

func Example() {
	truth := []int{0, 0, 0, 1, 1, 1}
	found := []int{7, 7, 4, 4, 4, 4}
	fmt.Printf("ARI %.2f, misplaced %v\n", score.ARI(found, truth), score.Misplaced(found, truth))
	// Output: ARI 0.32, misplaced [2]
}

// The values are scikit-learn's Rand index, adjusted Rand index and
// normalised mutual information (arithmetic mean).
func TestScoresMatchReference(t *testing.T) {
	for _, c := range []struct {
		name           string
		found, truth   []int
		rand, ari, nmi float64
	}{
		{"identical", []int{5, 5, 2, 2}, []int{0, 0, 1, 1}, 1, 1, 1},
		{"both one cluster", []int{1, 1, 1}, []int{0, 0, 0}, 1, 1, 1},
		{"both singletons", []int{2, 1, 0}, []int{0, 1, 2}, 1, 1, 1},
		{"one node", []int{3}, []int{0}, 1, 1, 1},
		{"one cluster", []int{0, 0, 0, 0}, []int{0, 0, 1, 1}, 1.0 / 3, 0, 0},
		{"singletons", []int{0, 1, 2, 3}, []int{0, 0, 1, 1}, 2.0 / 3, 0, 2.0 / 3},
		{"singletons against one cluster", []int{0, 1, 2, 3}, []int{0, 0, 0, 0}, 0, 0, 0},
		{"crossed", []int{0, 1, 0, 1}, []int{0, 0, 1, 1}, 1.0 / 3, -0.5, 0},
		{"partial", []int{0, 0, 1, 1, 2, 2}, []int{0, 0, 0, 1, 1, 1}, 2.0 / 3, 0.24242424, 0.51580374},
	} {
		got := [3]float64{score.PairAccuracy(c.found, c.truth), score.ARI(c.found, c.truth), score.NMI(c.found, c.truth)}
		for i, want := range [3]float64{c.rand, c.ari, c.nmi} {
			if !(math.Abs(got[i]-want) < 1e-8) {
				t.Errorf("%s: got %v, want %v %v %v", c.name, got, c.rand, c.ari, c.nmi)
			}
		}
	}
}

// mostAgreeing tries every one-to-one naming of the found clusters from c up.
func mostAgreeing(found, truth []int, c, clusters int, taken uint) int {
	if c == clusters {
		return 0
	}
	best := mostAgreeing(found, truth, c+1, clusters, taken)
	for name := range clusters {
		if taken>>name&1 == 1 {
			continue
		}
		agree := mostAgreeing(found, truth, c+1, clusters, taken|1<<name)
		for i := range found {
			if found[i] == c && truth[i] == name {
				agree++
			}
		}
		best = max(best, agree)
	}
	return best
}

func TestMisplacedIsTheFewest(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		n, a, b := 1+rng.IntN(30), 1+rng.IntN(5), 1+rng.IntN(5)
		found, truth := make([]int, n), make([]int, n)
		for i := range n {
			found[i], truth[i] = rng.IntN(a), rng.IntN(b)
		}
		if got, want := len(score.Misplaced(found, truth)), n-mostAgreeing(found, truth, 0, 5, 0); got != want {
			t.Fatalf("%v against %v: %d misplaced, want %d", found, truth, got, want)
		}
		if !score.Same(score.Align(found, truth), found) {
			t.Fatalf("Align changed the partition %v", found)
		}
	}
}

package draw

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// sparseHeatmap has two blocks, with mean degrees of 6 inside them and 1 across.
func sparseHeatmap(n int, background float64) Heatmap {
	r, lists := rand.New(rand.NewPCG(1, 2)), make([][]uint32, n)
	for range n * 7 / 2 {
		i, j := r.IntN(n), r.IntN(n/2)
		if (i >= n/2) == (r.IntN(7) > 0) {
			j += n / 2
		}
		if i != j && !slices.Contains(lists[i], uint32(j)) {
			lists[i], lists[j] = append(lists[i], uint32(j)), append(lists[j], uint32(i))
		}
	}
	for _, list := range lists {
		slices.Sort(list)
	}
	return Heatmap{Nodes: n, Listed: func(i int) []uint32 { return lists[i] }, At: func(i, j int) float64 {
		if slices.Contains(lists[i], uint32(j)) {
			return 1 + float64((i+j)%2)
		}
		return background
	}}
}

func TestListedPairsGiveTheMeanOfEveryPair(t *testing.T) {
	const side = 4
	for _, background := range []float64{0, -0.01, math.NaN()} {
		for _, window := range []Window{{Span: 400}, {Row: 40, Column: 120, Span: 200}} {
			h := sparseHeatmap(400, background)
			h.Window, h.Order = window, identity(400)
			p, err := h.Sample(t.Context(), side)
			if err != nil {
				t.Fatal(err)
			}
			for k, got := range p.means {
				want := h.mean(h.down().under(k/side, side), h.across().under(k%side, side))
				if !(math.Abs(got-want) < 1e-9) {
					t.Errorf("background %v, window %v, pixel %d: got %v, want %v", background, window, k, got, want)
				}
			}
		}
	}
}

func TestBlocksShowInAVerySparseGraph(t *testing.T) {
	const side = 20
	p, _ := sparseHeatmap(40_000, 0).Sample(t.Context(), side)
	for k, level := range p.levels {
		if inside := (k/side < side/2) == (k%side < side/2); inside != (level > 0.45) {
			t.Fatalf("pixel %d has level %v", k, level)
		}
	}
}

func TestPicturesSideBySideShareAScale(t *testing.T) {
	picture := func(scale float64) *Picture {
		p, _ := Heatmap{Nodes: 4, At: func(i, j int) float64 { return scale * float64((i+j)%2) }}.Sample(t.Context(), 4)
		return p
	}
	faint, strong := picture(1), picture(4)
	if got := [2]float64{faint.Beside(strong).levels[1], strong.Beside(faint).levels[1]}; got != [2]float64{0.25, 1} {
		t.Errorf("levels %v", got)
	}
}

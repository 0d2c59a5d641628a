package graphfile

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestReadRectangleKeepsEveryEntry(t *testing.T) {
	for text, columns := range map[string]int{"1,2,3\n4,5,6\n": 3, "1;2;\r\n3;4;\r\n5;6;": 2, "1 2 3 4 5 6": 6, "1\n2\n3\n4\n5\n6\n": 1} {
		rows, got, w, err := ReadRectangle(strings.NewReader(text))
		if err != nil || got != columns || rows != 6/columns || !slices.Equal(w, []float64{1, 2, 3, 4, 5, 6}) {
			t.Errorf("%q: %d × %d, %v, %v", text, rows, got, w, err)
		}
	}
	for text, want := range map[string]string{
		"1,2,3\n4,5\n": "row 2 has 2 entries", "a,b\n1,2\n": "row 1, column 1", "1,2,3\n4,,6\n": "row 2, column 2", "1,2\n3,inf\n": "row 2, column 2",
	} {
		if _, _, _, err := ReadRectangle(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func BenchmarkReadRectangle(b *testing.B) {
	var text strings.Builder
	rng := rand.New(rand.NewPCG(1, 1))
	if err := WriteRectangle(&text, 200, 300, func(int, int) float64 { return rng.NormFloat64() }); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, _, _, err := ReadRectangle(strings.NewReader(text.String())); err != nil {
			b.Fatal(err)
		}
	}
}

package graphfile

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

// edgeText lists random edges, each in a format that takes two nodes and perhaps a weight.
func edgeText(header, format string) []byte {
	const n, edges = 200_000, 1_600_000
	random, text := rand.New(rand.NewPCG(1, 2)), []byte(header)
	for range edges {
		text = fmt.Appendf(text, format, random.IntN(n), random.IntN(n), 1+9*random.Float64())
	}
	return text
}

// matrixText is a symmetric matrix whose entries come from numbers that are uniform in (0, 1).
func matrixText(n, digits int, entry func(float64) float64) []byte {
	var text []byte
	for i := range n {
		for j := range n {
			u := math.Mod(math.Abs(1e4*math.Sin(float64(i*j+i+j+1))), 1)
			text = append(strconv.AppendFloat(text, entry(u), 'f', digits, 64), ',')
		}
		text[len(text)-1] = '\n'
	}
	return text
}

func linked(u float64) float64 { return math.Floor(u + 0.3) }

func benchmarkText(b *testing.B, text []byte, read func(*bytes.Reader) error) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if err := read(bytes.NewReader(text)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, c := range []struct {
		name string
		text func() []byte
	}{
		{"edges", func() []byte { return edgeText("source,target\n", "%[1]d,%[2]d\n") }},
		{"named", func() []byte { return edgeText("source,target\n", "user%[1]d,user%[2]d\n") }},
		{"weighted", func() []byte { return edgeText("source,target,weight\n", "%d,%d,%.4f\n") }},
		{"headless", func() []byte { return edgeText("", "%d %d %.4f\n") }},
		{"networkx", func() []byte { return edgeText("", "%d %d {'weight': %.4f}\n") }},
		{"drawn", func() []byte {
			text, _ := written(b, draw(b, "nodes=1000 snapshots=3"))
			return []byte(text)
		}},
		{"links", func() []byte { return matrixText(3000, 0, linked) }},
		{"matrix", func() []byte { return matrixText(2000, 6, math.Log) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			benchmarkText(b, c.text(), func(r *bytes.Reader) error {
				_, err := Read(b.Context(), r, Options{})
				return err
			})
		})
	}
}

func BenchmarkReadWeights(b *testing.B) {
	for _, digits := range []int{0, 6, -1} {
		b.Run(fmt.Sprint("digits=", digits), func(b *testing.B) {
			benchmarkText(b, matrixText(1500, digits, math.Log), func(r *bytes.Reader) error {
				_, _, err := ReadWeights(r)
				return err
			})
		})
	}
}

package main

import (
	"strings"
	"testing"
)

// Edges inside clusters flicker faster, and are no more common: only the markov fit can tell.
func TestAStudyOfContactsOnADrawnChain(t *testing.T) {
	sampleHere(t, "--model markov --mu 0.95,0.95 -n 24 -r 2 -T 7 --obs 1")
	const command = "figure workplace --data graph.csv --truth truth.csv --trials 1 --json"
	if _, stderr, status := planted(t, strings.Fields(command)...); status != 2 || !strings.Contains(stderr, "at --bin 1d") {
		t.Errorf("one snapshot gave status %d: %s", status, stderr)
	}
	stdout, stderr, status := planted(t, strings.Fields(command+" --bin 1")...)
	if status != 0 {
		t.Fatal(stderr)
	}
	points := decode[struct {
		Points []struct {
			Axis, Method string
			X            int
			PairAccuracy float64 `json:"pair_accuracy"`
		}
	}](t, stdout).Points
	// The markov fit needs two snapshots, and 24 nodes have fewer than 500 pairs.
	if len(points) != 5*5-1+6*5-3 {
		t.Errorf("%d points", len(points))
	}
	for _, p := range points {
		if p.Axis == "training pairs" && p.X >= 50 && (p.PairAccuracy == 1) != (p.Method == "markov") {
			t.Errorf("%+v", p)
		}
	}
}

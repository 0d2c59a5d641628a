package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// family gives the flags for a knob from 0 to 1. Turning it up helps recovery.
type family func(knob float64) string

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// between goes from one number to another evenly in the logarithm.
func between(from, to, share float64) float64 { return from * math.Pow(to/from, share) }

// drawFamily turns either the share of pairs observed or the laws.
func drawFamily(r *rand.Rand, mostNodes int) family {
	sizes := drawSizes(r, mostNodes)
	laws := pick(r, binary, binary, binary, binary, labels, labels, gaussian, markov)(r)
	if r.IntN(3) == 0 {
		fixed := laws(0.5 + r.Float64()/2)
		return func(knob float64) string {
			return fmt.Sprintf("%s %s --obs %.3g", sizes, fixed, between(0.02, 1, knob))
		}
	}
	obs := pick(r, 1, 1, 1, 0.95, 0.8, 0.5)
	return func(knob float64) string { return fmt.Sprintf("%s %s --obs %v", sizes, laws(knob), obs) }
}

func drawSizes(r *rand.Rand, mostNodes int) string {
	nodes := between(float64(mostNodes)/8, float64(mostNodes), r.Float64())
	switch r.IntN(4) {
	case 0: // many tiny clusters
		size := pick(r, 1, 2, 2, 2, 3, 3, 4, 5, 6, 8)
		return fmt.Sprint("--size ", size, " --clusters ", max(int(nodes)/size, 1+4/size, 2))
	case 1: // some tiny ones beside large ones
		large := pick(r, 1, 2, 2, 3)
		sizes := strings.Repeat(fmt.Sprint(max(int(nodes)/large, 3), ","), large)
		for range 1 + r.IntN(3) {
			sizes += fmt.Sprint(pick(r, 1, 1, 2, 2, 3, 4, 6), ",")
		}
		return "--sizes " + strings.TrimSuffix(sizes, ",")
	}
	clusters := pick(r, 2, 2, 3, 3, 4, 6)
	return fmt.Sprint("--size ", max(int(nodes)/clusters, 2), " --clusters ", clusters)
}

// slip is the chance that hard or nearly hard evidence errs.
func slip(r *rand.Rand) float64 {
	return pick(r, 0, 0, 0, 0, 1e-6, 1e-4, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.3)
}

// rising runs from nearly 0 to nearly 1, evenly in the odds.
func rising(knob float64) float64 {
	odds := between(0.005, 3000, knob)
	return odds / (1 + odds)
}

func extras(r *rand.Rand, weightings ...string) string {
	return pick(r, "", "", "", "", "", " --snapshots 2", " --snapshots 5") +
		pick(r, "", "", "", "", "", " --weights "+pick(r, weightings...))
}

func binary(r *rand.Rand) family {
	hard, dense, mirrored := slip(r), r.IntN(2) == 0, r.IntN(8) == 0
	rest := extras(r, "linear", "uniform", "no-partial")
	return func(knob float64) string {
		mu, nu := hard+(1-hard)*rising(knob), hard
		if dense {
			mu, nu = 1-nu, 1-mu
		}
		if mirrored {
			mu, nu = 1-mu, 1-nu
		}
		return fmt.Sprintf("--mu %.6g --nu %.6g%s", mu, nu, rest)
	}
}

// labels has a label that is hard inside clusters, one that is hard across, and two soft ones.
func labels(r *rand.Rand) family {
	hard, inside, across := slip(r), pick(r, 0, 0.1, 1, 1), pick(r, 0, 0.1, 1, 1)
	if inside+across == 0 {
		inside = 1
	}
	softMu, softNu, rest := r.Float64(), r.Float64(), extras(r, "linear", "uniform")
	law := func(first, soft, last float64) string {
		first, last = math.Round(first*1e6)/1e6, math.Round(last*1e6)/1e6
		second := math.Round((1-first-last)*soft*1e6) / 1e6
		return fmt.Sprintf("%.6f,%.6f,%.6f,%.6f", first, second, math.Abs(1-first-second-last), last)
	}
	return func(knob float64) string {
		mu, nu := inside*rising(knob)*(1-hard), across*rising(knob)*(1-hard)
		return "--mu " + law(mu, softMu, hard*nu) + " --nu " + law(hard*mu, softNu, nu) + rest
	}
}

func gaussian(*rand.Rand) family {
	return func(knob float64) string { return fmt.Sprintf("--model gaussian --mu %.3g", between(0.7, 10, knob)) }
}

func markov(r *rand.Rand) family {
	hard, snapshots, kind := max(slip(r), 0.001), pick(r, 2, 5, 20, 100), r.IntN(3)
	return func(knob float64) string {
		p := hard + (0.9-hard)*rising(knob)
		mu, nu := [2]float64{hard, hard}, [2]float64{p, p}
		switch kind {
		case 1:
			mu, nu = nu, mu
		case 2:
			mu, nu = [2]float64{0.3, p}, [2]float64{0.3, hard}
		}
		return fmt.Sprintf("--model markov --mu %.3g,%.3g --nu %.3g,%.3g --snapshots %d", mu[0], mu[1], nu[0], nu[1], snapshots)
	}
}

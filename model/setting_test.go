package model_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/planted-explorer/planted/model"
)

func parseArgs(args []string) (model.Setting, error) {
	flags := map[string]string{}
	for pair := range slices.Chunk(args, 2) {
		flags[strings.TrimPrefix(pair[0], "--")] = pair[1]
	}
	return model.Parse(flags)
}

func ExampleParse() {
	s, err := model.Parse(map[string]string{"mu": "0.32", "nu": "0.02", "nodes": "200", "size": "60"})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(s.PartitionWords())
	fmt.Printf("D(μ‖ν) = %.3f\n", s.Law().Predictors().KLMuNu)
	// Output:
	// 3 clusters of 60, 70, 70
	// D(μ‖ν) = 0.511
}

func TestAnyTwoCountsFixTheThird(t *testing.T) {
	for line, want := range map[string][]int{
		"":                                   {80, 80, 80},
		"--nodes 100":                        {33, 33, 34},
		"--size 100":                         {100, 140},
		"--clusters 4":                       {60, 60, 60, 60},
		"--size 40 --clusters 2":             {40, 40},
		"--nodes 200 --size 45":              {45, 51, 52, 52},
		"--nodes 11 --clusters 4":            {2, 3, 3, 3},
		"--nodes 200 --size 60 --clusters 3": {60, 70, 70},
		"--nodes 11 --size 2 --clusters 4":   {2, 3, 3, 3},
		"--sizes 60,25":                      {60, 25},
		"--sizes 60,25 --nodes 85":           {60, 25},
	} {
		s, err := parseArgs(strings.Fields(line))
		if err != nil || !slices.Equal(s.Partition(), want) || s.K() != slices.Min(want) || s.R() != len(want) {
			t.Errorf("%q: %v, %v; want %v", line, s.Partition(), err, want)
		}
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"--mu 1.5":                                 `--mu "1.5": must be a number from 0 to 1`,
		"--nu NaN":                                 `--nu "NaN": must be a number from 0 to 1`,
		"--mu 0.5,x --nu 0.5,0.5":                  "entry 2 must be a number",
		"--mu 0.5,0.4 --nu 0.5,0.5":                "--mu 0.5,0.4: the probabilities sum to 0.9",
		"--mu 0.5,0.5 --nu 0.2,0.3,0.5":            "--nu has 3 entries but --mu has 2",
		"--mu 0.5,0.5":                             "--nu is missing",
		"--model binary --mu 0.5,0.5":              "one edge probability",
		"--model markov --mu 0,0.5":                "above 0 and below 1",
		"--model gaussian --snapshots 2":           "exactly 1 snapshot",
		"--model gaussian --weights no-partial":    "choose from mle, assumed",
		"--model poisson":                          "choose from binary, labels, gaussian, markov",
		"--nodes 10001":                            "past 10000 nodes a setting must be sparse",
		"--size 121":                               "n/2 = 120",
		"--size 5000 --clusters 3":                 "make 15000 nodes",
		"--nodes 200 --size 30 --clusters 3":       "disagree",
		"--sizes 60":                               "two or more clusters",
		"--sizes 60,25 --nodes 100":                "fixes --nodes 85",
		"--obs -0.1":                               "from 0 to 1",
		"--weights assumed":                        "needs --assume-mu",
		"--weights linear --assume-mu 0.5":         "go with --weights assumed",
		"--model mixed --mu .9,.6,.5":              "--nu is missing",
		"--shares 0.2,0.3,0.5":                     "--shares has 3 entries but --mu has 2",
		"--shares 0.2,0.3":                         "sum to 0.5",
		"--model binary --shares 0.5,0.5":          "only --model mixed",
		"--model mixed --mu rest,0.5":              "rest belongs in a list",
		"--model markov --mu .5,.5,.5,.5":          "or 9 or 16 numbers",
		"--model markov --mu 0,1,0,0,0,1,1,0,0":    "periodic",
		"--model markov --mu 1,0,0,0,1,0,.3,.3,.4": "more than one stationary law",
		"--model markov --mu 1,0,0,0,.9,0,1,0,0":   "in row 2, the probabilities sum to 0.9",
		"--weights union":                          "with the binary model, choose from",
		"--hard-weight 0":                          "from 0.001 to 1e+06, or inf",
		"--weight-noise -1":                        "from 0 to 1000",
		"--nodes 20000 --mu 9/n --nu 2/n --method bp --weight-noise 1": "--weight-noise gives every absent edge",
		"--c 0":     "--c",
		"--seed -1": "--seed",
	} {
		if _, err := parseArgs(strings.Fields(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

// Sliders clamp and never refuse, and the command line recreates wherever they lead.
func TestEveryStepStaysValidAndCanBeCopied(t *testing.T) {
	params := model.Params()
	for _, name := range []string{"mu.1", "mu.2", "nu.2", "nu.5", "assume-mu.1", "mu.9", "nu.16", "shares.1", "shares.3"} {
		p, err := model.Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		params = append(params, p)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for walk := range 60 {
		s, err := parseArgs(strings.Fields([]string{"", "--size 40 --clusters 12", "--sizes 60,25,1", "--size 7"}[walk%4]))
		for step := 0; err == nil && step < 150; step++ {
			p := params[rng.IntN(len(params))]
			before := s
			s = p.Step(s, (rng.IntN(7)-3)*(1+30*rng.IntN(2)))
			if rng.IntN(10) == 0 {
				s = s.WithLabels(rng.IntN(14))
			}
			var again model.Setting
			if again, err = parseArgs(s.Args()); err != nil || s.Validate() != nil || again.String() != s.String() || !slices.Equal(again.Partition(), s.Partition()) {
				t.Fatalf("%s from %q gave %q, which reads as %q: %v, %v", p.Name, before, s, again, err, s.Validate())
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

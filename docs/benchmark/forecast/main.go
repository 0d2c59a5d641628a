// Forecast searches for the settings where the forecast of exact recovery is furthest off.
//
// It draws awkward families of settings, each with one knob. It finds where the forecast
// passes ½ and where the solver does, measures the rate at both, and prints them as CSV.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/model/theory"
	"github.com/planted-explorer/planted/sample/sweep"
)

func main() {
	seed := flag.Uint64("seed", 1, "the first family")
	families := flag.Uint64("families", 100, "how many to try")
	nodes := flag.Int("nodes", 80, "the most nodes in a graph")
	flag.Parse()
	fmt.Println("forecast,graphs,flags,rate")
	for number := *seed; number < *seed+*families; number++ {
		at := drawFamily(rand.New(rand.NewPCG(number, 0)), *nodes)
		knobs := []float64{
			halfway(12, func(knob float64) float64 { return theory.Forecast(parse(at(knob))) }),
			halfway(6, func(knob float64) float64 { return measure(at(knob), 5) }),
		}
		if math.Abs(knobs[0]-knobs[1]) < 0.02 {
			knobs = knobs[:1]
		}
		for _, knob := range knobs {
			flags := fmt.Sprint(at(knob), " --seed ", 1000*number)
			forecast, graphs := theory.Forecast(parse(flags)), 50
			rate := measure(flags, graphs)
			if math.Abs(rate-forecast) > 0.15 { // look closer, at fresh graphs as well
				graphs = 200
				rate = measure(flags, graphs)
			}
			fmt.Printf("%.3f,%d,%q,%v\n", forecast, graphs, flags, rate)
		}
	}
}

// halfway bisects for the knob, from 0 to 1, at which a rising rate passes ½. It returns an end if there is none.
func halfway(steps int, rate func(knob float64) float64) float64 {
	low, high := 0.0, 1.0
	for range steps {
		middle := (low + high) / 2
		if rate(middle) < 0.5 {
			low = middle
		} else {
			high = middle
		}
	}
	if high == 1 {
		return 1
	}
	return (low + high) / 2
}

func measure(flags string, graphs int) float64 {
	s, err := sweep.List([]model.Setting{parse(flags)}, graphs)
	if err == nil {
		err = s.Run(context.Background(), sweep.Options{Threads: 1})
	}
	if err != nil {
		log.Fatal(flags, ": ", err)
	}
	return s.Points()[0].Rate()
}

func parse(line string) model.Setting {
	flags := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(line), 2) {
		flags[strings.TrimPrefix(pair[0], "--")] = pair[1]
	}
	s, err := model.Parse(flags)
	if err != nil {
		log.Fatal(line, ": ", err)
	}
	return s
}

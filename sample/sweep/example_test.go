package sweep_test

import (
	"context"
	"fmt"
	"log"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/sweep"
)

func Example() {
	base, err := model.Parse(map[string]string{"nodes": "40", "clusters": "2", "obs": "1"})
	if err != nil {
		log.Fatal(err)
	}
	axis, err := sweep.ParseAxis("mu=0.2,0.95")
	if err != nil {
		log.Fatal(err)
	}
	s, err := sweep.Grid(base, []sweep.Axis{axis}, 5)
	if err != nil {
		log.Fatal(err)
	}
	if err := s.Run(context.Background(), sweep.Options{}); err != nil {
		log.Fatal(err)
	}
	for _, p := range s.Points() {
		fmt.Printf("μ = %s: %d of %d recovered\n", p.Values[0], p.Recovered, p.Trials)
	}
	// Output:
	// μ = 0.2: 0 of 5 recovered
	// μ = 0.95: 5 of 5 recovered
}

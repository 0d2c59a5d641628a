package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/planted-explorer/planted/solver"
)

func Example() {
	problem := solver.Problem{N: 4, W: []float64{
		0, 2, -1, 0.5,
		2, 0, -1, -1,
		-1, -1, 0, 3,
		0.5, -1, 3, 0,
	}}
	result, err := solver.Solve(context.Background(), problem, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Clusters, result.Weight, result.Certified)
	// Output: [0 0 1 1] 10 true
}

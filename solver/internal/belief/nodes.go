package belief

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/planted-explorer/planted/solver/internal/kernel"
	"github.com/planted-explorer/planted/solver/internal/linalg"
)

// nodes keeps beliefs alone, for a dense graph whose messages would take n²r numbers.
// It takes what node i once told j to have been i's whole belief, and divides that
// out of j's. To second order in the weights this is the Onsager term of the TAP equations.
type nodes struct {
	pairs    *linalg.Matrix // eʷ − 1
	sides    sides
	panels   []float32 // for each panel of nodes, a row of their beliefs in each cluster
	products []kernel.Gathered
}

func newNodes(evidence *linalg.Matrix, sides sides) *nodes {
	r := len(sides.rest)
	panels := slices.Repeat([]float32{1}, linalg.Padded(evidence.N)*r)
	return &nodes{evidence, sides, panels, make([]kernel.Gathered, r)}
}

func (e *nodes) belief(i, k int) *float32 {
	const lanes = kernel.PanelNodes
	return &e.panels[(i/lanes*len(e.products)+k)*lanes+i%lanes]
}

func (e *nodes) start(beliefs []float32) {
	r := len(e.products)
	for at, b := range beliefs {
		*e.belief(at/r, at%r) = max(b, kernel.BeliefFloor)
	}
}

func (e *nodes) sweep(ctx context.Context) (change float64) {
	own, logs := make([]float32, len(e.products)), make([]float64, len(e.products))
	for i := 0; i < e.pairs.N && ctx.Err() == nil; i++ {
		for k := range own {
			own[k] = *e.belief(i, k)
			e.products[k] = kernel.Gathered{Mantissa: [kernel.PanelNodes]float32{1, 1, 1, 1, 1, 1, 1, 1}}
		}
		kernel.Best.Gather(e.products, e.pairs.Row(i), e.panels, own)
		for k := range logs {
			mantissa, exponent := e.sides.prior(i)[k], 0
			for lane, m := range e.products[k].Mantissa {
				mantissa *= float64(m)
				exponent += int(e.products[k].Exponent[lane])
			}
			logs[k] = math.Log(mantissa) + math.Ln2*float64(exponent)
		}
		total := floats.LogSumExp(logs)
		for k, before := range own {
			now := max(float32(math.Exp(max(logs[k]-total, -50))), kernel.BeliefFloor)
			change += math.Abs(float64(now - before))
			*e.belief(i, k) = now
		}
	}
	return change
}

func (e *nodes) beliefs() []float32 {
	r := len(e.products)
	rows := make([]float32, e.pairs.N*r)
	for at := range rows {
		rows[at] = *e.belief(at/r, at%r)
	}
	return rows
}

package belief

import (
	"context"
	"math"
	"slices"

	"github.com/planted-explorer/planted/solver/internal/kernel"
	"github.com/planted-explorer/planted/solver/internal/linalg"
	"github.com/planted-explorer/planted/solver/internal/parallel"
)

// maxMessages is the most numbers that a dense graph's messages may take.
const maxMessages = 1 << 20

// edges keeps a message for every listed pair. The other pairs act as a mean field:
// cluster k costs the background weight times the sum of all beliefs in k.
//
// Nodes are updated in blocks, with the field held still. Within a block, the nodes
// with no earlier neighbour in it are independent, and are shared among threads; the rest
// follow in order. That gives the result of one thread, whatever their number.
type edges struct {
	kernel.Messages
	crew       *parallel.Crew
	sides      sides
	background float64
	totals     []float64 // the sum of all beliefs in each cluster
	blocks     []block
}

type block struct {
	first       int
	free, bound []uint32
}

const (
	largestBlock = 8192
	taskNodes    = 512
)

func newEdges(evidence *linalg.Matrix, sides sides, crew *parallel.Crew) *edges {
	n, width := evidence.N, max(len(sides.rest), len(kernel.Quad{}))
	e := &edges{crew: crew, sides: sides, background: float64(evidence.Background), totals: make([]float64, len(sides.rest))}
	e.Messages = kernel.Messages{
		Rows: evidence.Rows, Width: width, Prior: make([]float32, width),
		Beliefs: make([]float32, n*width), Sent: make([]float32, len(evidence.Values)*width),
	}
	// A block must be too small to move the field by much, and have few pairs within it.
	size := int(max(1, min(largestBlock, 0.25/math.Abs(e.background), float64(n)/16)))
	if sides.rows > 0 { // a block has one prior
		size = 1
	}
	order := make([]uint32, n)
	e.blocks = make([]block, (n+size-1)/size)
	crew.Chunks(n, size*(1+largestBlock/size), func(_, from, to int) {
		for ; from < to; from += size {
			e.blocks[from/size] = e.divide(order[from:min(from+size, to)], uint32(from))
		}
	})
	return e
}

// divide fills order with the nodes from first on, the free ones ahead.
func (e *edges) divide(order []uint32, first uint32) block {
	free, bound := 0, len(order)
	for i := first; free < bound; i++ {
		follows := len(order) < 2*taskNodes // too few to share
		for _, j := range e.Other[e.Start[i]:e.Start[i+1]] {
			follows = follows || j-first < i-first
		}
		if follows {
			bound--
			order[bound] = i
		} else {
			order[free] = i
			free++
		}
	}
	slices.Reverse(order[free:])
	return block{int(first), order[:free], order[free:]}
}

func (e *edges) start(beliefs []float32) {
	r := len(e.totals)
	clear(e.totals)
	for i := range len(beliefs) / r {
		for k, b := range beliefs[i*r:][:r] {
			e.Beliefs[i*e.Width+k] = max(b, kernel.BeliefFloor)
			e.totals[k] += float64(b)
		}
	}
	// An earlier neighbour will have heard from a node by the time of its update, and a later one will not.
	e.crew.Chunks(len(beliefs)/r, largestBlock, func(_, from, to int) {
		for i := from; i < to; i++ {
			belief := e.Beliefs[i*e.Width:][:e.Width]
			for entry := int(e.Start[i]); entry < int(e.Start[i+1]); entry++ {
				earlier := float32((e.Other[entry] - uint32(i)) >> 31)
				c, sent := earlier*e.Values[entry], e.Sent[entry*e.Width:][:len(belief)]
				for k, b := range belief {
					sent[k] = 1 + c*b
				}
			}
		}
	})
}

func (e *edges) sweep(ctx context.Context) (change float64) {
	const tasks = largestBlock/taskNodes + 1
	const apart = 32 // numbers between two tasks' sums, which must not share a cache line
	stride := e.Width + apart
	moved, changes := make([]float32, tasks*stride), make([]float32, tasks)
	update := func(task int, nodes []uint32) {
		changes[task] = kernel.Best.Propagate(&e.Messages, nodes, moved[task*stride:][:e.Width])
	}
	for _, b := range e.blocks {
		if ctx.Err() != nil {
			break
		}
		e.setPrior(e.sides.prior(b.first))
		e.crew.Chunks(len(b.free), taskNodes, func(task, from, to int) { update(task, b.free[from:to]) })
		last := (len(b.free) + taskNodes - 1) / taskNodes
		update(last, b.bound)
		for task := range last + 1 {
			change += float64(changes[task])
			for k := range e.totals {
				e.totals[k] += float64(moved[task*stride+k])
				moved[task*stride+k] = 0
			}
		}
	}
	return change
}

// setPrior joins the clusters' shares and the mean field.
func (e *edges) setPrior(shares []float64) {
	top := math.Inf(-1)
	for _, total := range e.totals {
		top = max(top, e.background*total)
	}
	sum := 0.0
	for k, total := range e.totals {
		odds := shares[k] * math.Exp(e.background*total-top)
		e.Prior[k] = float32(odds)
		sum += odds
	}
	for k := range e.totals {
		e.Prior[k] = max(e.Prior[k]/float32(sum), kernel.BeliefFloor)
	}
}

func (e *edges) beliefs() []float32 {
	r := len(e.totals)
	rows := make([]float32, 0, len(e.Beliefs)/e.Width*r)
	for row := range slices.Chunk(e.Beliefs, e.Width) {
		rows = append(rows, row[:r]...)
	}
	return rows
}

package solver

import "time"

// Shape is the size of a task.
type Shape struct {
	Nodes, Clusters int
	Rows            int // for penalised, how many of the nodes are rows
	Sparse          bool
	Listed          float64 // the number of listed pairs, if Sparse
}

// entries is the number of weights that are held.
func (s Shape) entries() float64 {
	if s.Sparse {
		return 2 * s.Listed
	}
	return float64(s.Nodes) * float64(s.Nodes)
}

// Cost guesses the time and memory, the weights included, of a hard task for a method that Run knows.
func Cost(method string, s Shape) (duration time.Duration, bytes int64) {
	m, known := methods[method]
	if !known {
		return 0, 0
	}
	nanoseconds, memory := m.cost(s)
	const most = 1 << 60
	return time.Duration(min(nanoseconds, most)), int64(min(memory+8*s.entries(), most))
}

// Estimate guesses the time and memory, W included, of a hard solve on n nodes.
func Estimate(n int, program Program) (duration time.Duration, bytes int64) {
	if program != Nuclear {
		program = PSD
	}
	return Cost(string(program), Shape{Nodes: n})
}

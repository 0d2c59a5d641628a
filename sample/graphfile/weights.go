package graphfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/planted-explorer/planted/sample/memory"
)

// ReadWeights reads a bare square matrix of finite numbers, and returns it row
// after row with a zero diagonal. Mirror entries that differ only by rounding
// are averaged.
func ReadWeights(r io.Reader) (n int, w []float64, err error) {
	t, err := openTable(context.Background(), r, glance)
	if err != nil {
		return 0, nil, err
	}
	t.skipTitles()
	if len(t.ahead) == 0 {
		return 0, nil, errors.New("no numbers: the weights must be a square matrix, one row to a line")
	}
	// A separator may end every row. The last entry of all may be an empty diagonal.
	n = len(t.ahead[0].filled())
	if n > maxWeights {
		return 0, nil, errorAt(t.ahead[0].line, "%d columns, but at most 10,000 nodes can be solved", n)
	}
	if err := memory.Check(8 * int64(n) * int64(n)); err != nil {
		return 0, nil, err
	}
	style := t.numberStyle(t.ahead, 0)
	t.lines.reuseBlocks()

	w = make([]float64, n*n)
	i := 0
	err = t.each(func(r row) error {
		if i == n {
			return errorAt(r.line, "more than %d rows in a matrix of %[1]d columns: it must be square, with no header; the penalised program takes a rectangle", n)
		}
		if len(r.filled()) > n || len(r.fields) < n {
			return errorAt(r.line, "row %d has %d entries, but row 1 has %d: the matrix must be square", i+1, len(r.filled()), n)
		}
		var seen [32]int // the last column, from 1, whose text had each hash: most rows repeat a few numbers
		for j, text := range r.fields[:n] {
			if i == j {
				continue
			}
			last := &seen[0]
			if text != "" {
				last = &seen[(7*len(text)+int(text[len(text)-1])+3*int(text[len(text)/2]))%len(seen)]
			}
			if *last > 0 && r.fields[*last-1] == text {
				w[i*n+j] = w[i*n+*last-1]
				continue
			}
			*last = j + 1
			var err error
			if w[i*n+j], err = style.parse(text); err != nil {
				return errorAt(r.line, "row %d, column %d: %w; the weights must be a bare matrix of finite numbers", i+1, j+1, err)
			}
		}
		i++
		return nil
	})
	if err == nil && i < n {
		err = fmt.Errorf("%d columns but only %s: the matrix must be square, but for the penalised program", n, count(i, "row"))
	}
	if err == nil {
		err = symmetrise(n, w)
	}
	if err != nil {
		return 0, nil, err
	}
	return n, w, nil
}

// numberStyle learns how the numbers in some rows are written, past their first skip fields.
func (t *table) numberStyle(rows []row, skip int) numbers {
	style := numbers{semicolon: t.separator == ';'}
	for _, r := range rows {
		style.learn(r.fields[skip:])
	}
	return style
}

func symmetrise(n int, w []float64) error {
	const rounding, tile = 1e-6, 64 // single precision; a tile and its mirror stay in the cache
	noise := sync.OnceValue(func() float64 { return 1e-12 * max(slices.Max(w), -slices.Min(w)) })
	for top := 0; top < n; top += tile {
		for j := top + 1; j < n; j++ {
			for i := top; i < min(top+tile, j); i++ {
				a, b := w[i*n+j], w[j*n+i]
				if a == b {
					continue
				}
				if math.Abs(a-b) > rounding*max(math.Abs(a), math.Abs(b))+noise() {
					return fmt.Errorf("row %d, column %d holds %v, but row %[2]d, column %[1]d holds %[4]v: the matrix must be symmetric", i+1, j+1, a, b)
				}
				w[i*n+j], w[j*n+i] = a/2+b/2, a/2+b/2
			}
		}
	}
	return nil
}

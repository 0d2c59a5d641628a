package graphfile

import (
	"bufio"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/memory"
)

// ReadRectangle reads a bare matrix of finite numbers, of any shape, and returns it row after row.
func ReadRectangle(r io.Reader) (rows, columns int, w []float64, err error) {
	t, err := openTable(context.Background(), r, glance)
	if err != nil {
		return 0, 0, nil, err
	}
	t.skipTitles()
	if len(t.ahead) == 0 || len(t.ahead[0].filled()) == 0 {
		return 0, 0, nil, errors.New("no numbers: the weights must be a matrix, one row to a line")
	}
	columns = len(t.ahead[0].filled()) // a separator may end every row
	style := t.numberStyle(t.ahead, 0)
	err = t.each(func(r row) error {
		rows++
		switch {
		case max(rows, columns) > model.MaxNodes:
			return errorAt(r.line, "more than 10,000 rows or columns, which is the most that can be solved")
		case len(r.filled()) != columns:
			return errorAt(r.line, "row %d has %d entries, but row 1 has %d", rows, len(r.filled()), columns)
		case len(w)+columns > cap(w):
			if err := memory.Check(16 * int64(len(w))); err != nil {
				return err
			}
			w = slices.Grow(w, max(len(w), columns))
		}
		for j, text := range r.fields[:columns] {
			weight, err := style.parse(text)
			if err != nil {
				return errorAt(r.line, "row %d, column %d: %w; the weights must be a bare matrix of finite numbers", rows, j+1, err)
			}
			w = append(w, weight)
		}
		return nil
	})
	if err != nil {
		return 0, 0, nil, err
	}
	return rows, columns, w, nil
}

// WriteRectangle writes a bare comma-separated matrix, each entry in the fewest digits that read back exactly.
func WriteRectangle(w io.Writer, rows, columns int, at func(i, j int) float64) error {
	out := bufio.NewWriterSize(w, 1<<16)
	var text []byte
	for i := range rows {
		text = text[:0]
		for j := range columns {
			text = append(strconv.AppendFloat(text, at(i, j), 'g', -1, 64), ',')
		}
		text[len(text)-1] = '\n'
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return out.Flush()
}

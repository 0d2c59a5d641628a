package graphfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"

	"github.com/planted-explorer/planted/sample/memory"
)

// array is a NumPy array of two dimensions.
type array struct {
	rows, columns int
	at            func(i, j int) float64
	// spell appends an entry as text, since a large id is not exact as a float64.
	spell func(text []byte, i, j int) []byte
}

// readNumPy reads a square array as a matrix, and a narrow one as an edge list.
func readNumPy(b *builder, r *bufio.Reader) error {
	const widestList = 4
	a, err := readArray(r)
	if err != nil {
		return err
	}
	told := b.told.name
	narrow := a.columns <= widestList && a.rows != a.columns
	if told == "edges" || told != "matrix" && (narrow || b.options.Columns != nil && a.columns <= widestGuess) {
		b.note("from a NumPy array")
		return b.readDelimited(a.text(), ',')
	}
	if a.rows != a.columns && !b.options.Bipartite {
		return fmt.Errorf("the array is %d × %d: a matrix must be square unless you pass --bipartite, and an edge list has a row for each pair", a.rows, a.columns)
	}
	b.format = "NumPy matrix"
	if err := b.declareSides(a.rows, a.columns, 0); err != nil {
		return err
	}
	as, err := b.expectCells(true)
	if err != nil {
		return err
	}
	for i := range a.rows {
		for j := range a.columns {
			switch v := a.at(i, j); {
			case i == j && !b.twoModes() && (math.IsNaN(v) || math.IsInf(v, 0)):
			case math.IsInf(v, 0):
				return fmt.Errorf("the entry [%d, %d] is not a finite number: an unobserved pair is NaN", i, j)
			default:
				b.entry(i, j, v, as)
			}
		}
	}
	return nil
}

// text returns the array as CSV, which it writes a row at a time.
func (a array) text() io.Reader { return &arrayText{array: a} }

type arrayText struct {
	array
	next    int // row
	pending bytes.Buffer
}

func (t *arrayText) Read(p []byte) (int, error) {
	for t.pending.Len() < len(p) && t.next < t.rows {
		text := t.pending.AvailableBuffer()
		for j := range t.columns {
			text = append(t.spell(text, t.next, j), ',')
		}
		text[len(text)-1] = '\n'
		t.pending.Write(text)
		t.next++
	}
	return t.pending.Read(p)
}

func readArray(r *bufio.Reader) (a array, err error) {
	defer damaged("NumPy array", &err)
	// From version 2 the header's length has four bytes, and the library would allocate all it says.
	if start, _ := r.Peek(12); len(start) == 12 && start[6] > 1 && binary.LittleEndian.Uint32(start[8:]) > maxLine {
		return a, errors.New("this NumPy array has a header of more than 1 MiB")
	}
	file, err := npy.NewReader(r)
	if err != nil {
		return a, fmt.Errorf("this NumPy array is damaged: %s", quote(err.Error()))
	}
	shape := file.Header.Descr.Shape
	if len(shape) != 2 || shape[0] < 1 || shape[1] < 1 {
		return a, fmt.Errorf("the array has the shape %v, but a matrix or an edge list has rows and columns", shape)
	}
	kind := strings.Trim(file.Header.Descr.Type, `'"<>|=`)
	read, known := arrayReaders[kind]
	if !known {
		return a, fmt.Errorf("the array's type is %s: save it with .astype(float)", quote(kind))
	}
	size := float64(shape[0]) * float64(shape[1]) * float64(kind[1]-'0')
	if size > maxBytes {
		return a, errors.New("the array holds more than 1 GiB: save its pairs as an edge list")
	}
	if err := memory.Check(int64(size)); err != nil {
		return a, err
	}
	return read(file)
}

var arrayReaders = map[string]func(*npy.Reader) (array, error){
	"f4": readNumbers[float32], "f8": readNumbers[float64],
	"i1": readNumbers[int8], "i2": readNumbers[int16], "i4": readNumbers[int32], "i8": readNumbers[int64],
	"u1": readNumbers[uint8], "u2": readNumbers[uint16], "u4": readNumbers[uint32], "u8": readNumbers[uint64],
	"b1": func(file *npy.Reader) (array, error) {
		return readEntries(file, func(v bool) float64 {
			if v {
				return 1
			}
			return 0
		})
	},
}

func readNumbers[T float32 | float64 | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](file *npy.Reader) (array, error) {
	return readEntries(file, func(v T) float64 { return float64(v) })
}

func readEntries[T any](file *npy.Reader, number func(T) float64) (array, error) {
	var entries []T
	switch err := file.Read(&entries); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return array{}, errors.New("this NumPy array is cut short")
	case err != nil:
		return array{}, err
	}
	a := array{rows: file.Header.Descr.Shape[0], columns: file.Header.Descr.Shape[1]}
	down, across := a.columns, 1
	if file.Header.Descr.Fortran {
		down, across = 1, a.rows
	}
	a.at = func(i, j int) float64 { return number(entries[i*down+j*across]) }
	a.spell = func(text []byte, i, j int) []byte {
		if v := a.at(i, j); v == math.Trunc(v) && math.Abs(v) < 1<<53 {
			return strconv.AppendInt(text, int64(v), 10)
		}
		return fmt.Append(text, entries[i*down+j*across])
	}
	return a, nil
}

package graphfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// readMarket reads a Matrix Market file, sparse or dense. Its nodes are numbered from 1.
func readMarket(b *builder, text *bufio.Reader) error {
	b.format, b.numbers.mark = "Matrix Market file", '.'
	t := &table{lines: newLines(text), separator: blanks}
	size, ok := t.scan(nil)
	if !ok || len(t.preamble) == 0 {
		return cmp.Or(t.lines.err, errors.New("no line gives the matrix's size"))
	}
	banner := strings.Fields(strings.ToLower(t.preamble[0]))
	has := func(word string) bool { return slices.Contains(banner, word) }
	if !has("general") && !has("symmetric") || has("complex") || has("coordinate") == has("array") {
		return errorAt(1, "only real, integer and pattern matrices, general or symmetric, hold a graph")
	}
	n, err := strconv.Atoi(size.at(0))
	if err != nil || n < 1 || size.at(1) != size.at(0) {
		return errorAt(size.line, "the size is %s, but a graph's matrix is square", quote(strings.Join(size.fields, " ")))
	}
	if err := b.declareNumbered(n, 1); err != nil {
		return errorAt(size.line, "%w", err)
	}

	promised, visit := n*n, b.denseEntries(n, has("symmetric"))
	switch {
	case has("coordinate"):
		if promised, err = strconv.Atoi(size.at(2)); err != nil {
			return errorAt(size.line, "the size line must give rows, columns and entries")
		}
		visit = func(r row) error { return b.sparseEntry(r, has("pattern")) }
	case has("symmetric"):
		promised = n * (n + 1) / 2
	}
	b.mirrored = has("array")
	entries := 0
	err = t.each(func(r row) error {
		if entries++; entries > promised {
			return errorAt(r.line, "more entries than the %d that line %d promises", promised, size.line)
		}
		if err := visit(r); err != nil {
			return errorAt(r.line, "%w", err)
		}
		return nil
	})
	if err == nil && entries < promised {
		return fmt.Errorf("the file is cut short: line %d promises %d entries, and %d follow", size.line, promised, entries)
	}
	return err
}

// denseEntries returns a reader of entries that come column after column.
func (b *builder) denseEntries(n int, lowerOnly bool) func(row) error {
	i, j := 0, 0
	return func(r row) error {
		if len(r.fields) != 1 {
			return errors.New("a dense matrix has one number to a line")
		}
		err := b.cell(i, j, r.fields[0])
		if err == nil && lowerOnly && i != j {
			err = b.cell(j, i, r.fields[0])
		}
		if i++; i == n {
			if i, j = 0, j+1; lowerOnly {
				i = j
			}
		}
		return err
	}
}

func (b *builder) sparseEntry(r row, pattern bool) error {
	i, j, err := b.numberedPair(r.at(0), r.at(1))
	value := 1.0
	if err == nil && !pattern {
		value, err = b.numbers.parse(r.at(2))
	}
	if err == nil && value != 0 {
		b.weigh(i, j, value)
	}
	return err
}

// numberedPair finds two nodes of a format that numbers them from 1.
func (b *builder) numberedPair(first, second string) (i, j int, err error) {
	if i, err = b.numbered(first); err == nil {
		j, err = b.numbered(second)
	}
	return i, j, err
}

func (b *builder) numbered(text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 || number > len(b.ids) {
		return 0, fmt.Errorf("%s is not a node: they are numbered from 1 to %d", quote(text), len(b.ids))
	}
	return number - 1, nil
}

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
	n, _ := strconv.Atoi(size.at(0))
	columns, _ := strconv.Atoi(size.at(1))
	if n < 1 || columns < 1 || columns != n && (!b.options.Bipartite || has("symmetric")) {
		return errorAt(size.line, "the size is %s, but a graph's matrix is square unless you pass --bipartite", quote(strings.Join(size.fields, " ")))
	}
	if b.options.Bipartite && has("symmetric") {
		return errorAt(1, "--bipartite: the rows and columns of a symmetric matrix are the same nodes")
	}
	if err := b.declareSides(n, columns, 1); err != nil {
		return errorAt(size.line, "%w", err)
	}
	as, err := b.expectCells(has("array"))
	if err != nil {
		return err
	}

	promised, visit := n*columns, b.denseEntries(n, has("symmetric"), as)
	switch pattern := has("pattern"); {
	case has("coordinate"):
		if promised, err = strconv.Atoi(size.at(2)); err != nil {
			return errorAt(size.line, "the size line must give rows, columns and entries")
		}
		visit = func(r row) error { return b.sparseEntry(r, pattern, as) }
	case has("symmetric"):
		promised = n * (n + 1) / 2
	}
	entries := 0
	err = t.each(func(r row) error {
		entries++
		if entries > promised {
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
func (b *builder) denseEntries(n int, lowerOnly bool, as role) func(row) error {
	i, j := 0, 0
	return func(r row) error {
		if len(r.fields) != 1 {
			return errors.New("a dense matrix has one number to a line")
		}
		err := b.cell(i, j, r.fields[0], as)
		if err == nil && lowerOnly && i != j {
			err = b.cell(j, i, r.fields[0], as)
		}
		i++
		if i == n {
			i, j = 0, j+1
			if lowerOnly {
				i = j
			}
		}
		return err
	}
}

func (b *builder) sparseEntry(r row, pattern bool, as role) error {
	i, err := b.sources.numbered(r.at(0))
	if err != nil {
		return err
	}
	j, err := b.targets.numbered(r.at(1))
	value := 1.0
	if err == nil && !pattern {
		value, err = b.numbers.parse(r.at(2))
	}
	if err == nil {
		b.entry(i, j, value, as)
	}
	return err
}
